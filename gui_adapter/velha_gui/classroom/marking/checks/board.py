"""Whether the program shows the board after each of its moves, with that move on it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, permutations, product

from velha_gui.classroom.marking.checks.blame import Blame, Topic
from velha_gui.classroom.marking.checks.check import Check, failed, passed, unknown
from velha_gui.classroom.marking.marks import Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.speech import growing_glyphs
from velha_gui.classroom.marking.playing.trial_game import TrialGame, Turn
from velha_gui.console.picture import beads_after, cells_in_order
from velha_gui.console.screen import Glyph, Row
from velha_gui.language import N_, Phrase
from velha_protocol import Game, Move

_Reading = Callable[[Sequence[Row], Game, Sequence[Move]], bool]
"""Says whether the rows show the board after these moves."""

_MAX_GAMES = 16
_CANDIDATES = 4
_SAMPLE = 12
_TELLING_BEADS = 4
"""With fewer beads, almost any order of the cells fits."""
_UNDERSTOOD = 0.3
_AXES = [
    " ".join(map("".join, zip(signs, order, strict=True)))
    for order in permutations("zyx")
    for signs in product(("", "-"), repeat=3)
]
_NOT_SHOWN = N_("After its move {move}, it does not show the board as it then stands.")


class Board(Check, frozen=True):
    title = N_("It shows the board after its move")
    needs_console = True

    @property
    def topics(self) -> set[Topic]:
        return {"board"}

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        if finding := failed(blame.breakdowns("board")):
            return finding
        count = 0
        for color in exam.colors:  # its marks may change with its colour
            games = [game for game in exam.plain_games if game.terms.color is color][:_MAX_GAMES]
            turns = [(game, turn) for game in games for turn in game.ordinary_turns()]
            if not any(len(turn.position.moves) >= _TELLING_BEADS - 1 for _, turn in turns):
                continue
            glyphs = growing_glyphs(games)[:_CANDIDATES]
            picture = exam.dialect.picture_of(exam.game) if exam.dialect else None
            readings: list[_Reading] = [picture.shows] if picture else []
            if not (readings and all(_is_shown(turn, readings) for _, turn in turns)):
                readings += _readings_by_marks(glyphs, [turn for _, turn in turns])
            game, turn = max(turns, key=lambda each: len(each[1].position.moves))
            marks = sum(glyph in glyphs for row in turn.output.rows for glyph in row)
            if not readings and glyphs[1:] and marks > len(turn.position.moves):
                words = N_("It seems to draw a board, but we cannot read the drawing.")
                return unknown(game.evidence(Phrase(words), turn))
            if finding := failed(
                game.evidence(
                    Phrase(_NOT_SHOWN, {"move": exam.seat.name_of(turn.position, turn.move)}), turn
                )
                for game, turn in turns
                if not _is_shown(turn, readings)
            ):
                return finding
            count += len(turns)
        if not count:
            return unknown(Phrase("No game went on for long enough to try this."))
        return passed(
            Phrase("It showed the right board after each move: {count}.", {"count": count})
        )


def _is_shown(turn: Turn, readings: list[_Reading]) -> bool:
    played = [*turn.position.moves, turn.move]
    return any(shows(turn.output.rows, turn.position.game, played) for shows in readings)


def _readings_by_marks(glyphs: list[Glyph], turns: list[Turn]) -> list[_Reading]:
    """For a drawing of any shape: two marks, and an order of the cells in which it has the beads.

    A drawing that is one move behind counts as understood too.
    """
    telling = [turn for turn in turns if len(turn.position.moves) >= _TELLING_BEADS]
    sample = telling[:: len(telling) // _SAMPLE + 1]
    if not sample:
        return []
    game = sample[0].position.game
    orders = {tuple(cells_in_order(axes, game)): axes for axes in _AXES}.values()
    best: tuple[int, int] = (0, 0)
    readings: list[_Reading] = []
    for marks in permutations(glyphs, 2):
        drawn = [(turn, _drawn(turn.output.rows, marks)) for turn in sample]
        for axes in orders:
            fits = [
                (
                    _beads(axes, game, [*turn.position.moves, turn.move]) in text,
                    _beads(axes, game, turn.position.moves) in text,
                )
                for turn, text in drawn
            ]
            score = sum(map(any, fits)), sum(now for now, _ in fits)
            if score >= best and score[0] > _UNDERSTOOD * len(sample):
                readings = [*readings * (score == best), partial(_has_beads, marks, axes)]
                best = score
    return readings


def _has_beads(
    marks: tuple[Glyph, ...], axes: str, rows: Sequence[Row], game: Game, played: Sequence[Move]
) -> bool:
    return _beads(axes, game, played) in _drawn(rows, marks)


def _beads(axes: str, game: Game, played: Sequence[Move]) -> str:
    """0 for each of White's beads and 1 for each of Black's, in this order of the cells."""
    beads = beads_after(played)
    return "".join(str(beads[cell]) for cell in cells_in_order(axes, game) if cell in beads)


def _drawn(rows: Sequence[Row], marks: tuple[Glyph, ...]) -> str:
    """The same for the marks on the screen. Those in a word, or in a label as `x=1`, are none."""
    found = []
    for row in rows:
        for _, group in groupby(row, lambda glyph: bool(re.match(r"[\w=]", glyph.text))):
            word = list(group)
            if all(glyph in marks or not re.match(r"[^\W_]|=", glyph.text) for glyph in word):
                found += [str(marks.index(glyph)) for glyph in word if glyph in marks]
    return "".join(found)
