"""Whether the program plays on other terms: with either colour, and on other sizes of board."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Annotated

from msgspec import Meta

from velha_gui.authoring.check.directions import DirectionTests
from velha_gui.classroom.marking.checks.blame import Blame, Topic, broken_off
from velha_gui.classroom.marking.checks.check import Check, failed, passed, unknown
from velha_gui.classroom.marking.checks.start import answer_for_the_other_color, doubt_about
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.console_seat import ConsoleSeat
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.opponents import Follower, first_moves, losing_move
from velha_gui.classroom.marking.playing.seat import Opponent
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_gui.console.output import Output
from velha_gui.entrants.faults import Fault
from velha_gui.language import N_, Phrase
from velha_gui.results.text.notes import ONLY_COLOR
from velha_protocol import Color, Game, Move
from velha_protocol.rules import MAX_SIZE

_GAME_SECONDS = 0.7
_FIRST_TURNS = 3
_GROWN = 1.15


class Colours(Check, frozen=True):
    title = N_("It plays White and Black")

    @property
    def topics(self) -> set[Topic]:
        return {"colours"}

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        if len(exam.colors) == 1:
            return failed(blame.breakdowns("colours")) or _judge_one_color(exam)
        if {game.terms.color for game in exam.plain_games if game.turns[1:]} != set(Color):
            return unknown(Phrase("No game went on for long enough to try this."))
        return passed(Phrase("It played games with each colour."))


def _judge_one_color(exam: Exam) -> Finding:
    [color] = exam.colors
    has_drawn_lots = isinstance(exam.seat, ConsoleSeat) and exam.seat.has_drawn_lots
    if has_drawn_lots and not exam.play(first_moves(), color.other).breakdown:
        return passed(Phrase("It played games with each colour."))
    if answer := answer_for_the_other_color(exam):
        words = N_('It plays its other colour after the answer "{answer}".')
        return passed(Phrase(words, {"answer": answer}))
    if doubt := doubt_about("colour", exam):
        return unknown(doubt)
    game = next(game for game in exam.plain_games if game.terms.color is color)
    only = game.evidence(Phrase(ONLY_COLOR[color.value]), next(iter(game.turns), None))
    return Finding("fail", [only, Evidence(Phrase("No answer that it offers changes this."))])


class Sizes(Check, frozen=True):
    title = N_("It plays on a board of any size")

    sizes: Annotated[
        tuple[Annotated[int, Meta(ge=2, le=MAX_SIZE)], ...],
        Meta(min_length=1, extra={"needs": f"a list of numbers from 2 to {MAX_SIZE}"}),
    ] = (3, 5, 6)

    def require_fit(self, game: Game) -> None:
        if not is_cube(game):
            raise ValueError(f"only a cube has other sizes, and {game} is none")

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        finding = self._judge_read(exam, blame) if _is_readable(exam) else _judge_unread(exam)
        if finding.verdict == "fail" and (doubt := doubt_about("size", exam)):
            return unknown(doubt)
        return finding

    def _judge_read(self, exam: Exam, blame: Blame) -> Finding:
        doubts: list[Evidence] = []
        for board in (Game(n, n, n, n) for n in dict.fromkeys(self.sizes)):
            if board == exam.game:
                continue
            for game in _games_on(board, exam):
                is_late = game.breakdown and game.breakdown.fault is Fault.TIME
                if is_late and board.k > exam.game.k:
                    doubts.append(_too_slow(game))
                    break
                if _seems_to_play(game, exam):
                    doubts.append(_unread(game))
                    break
                if fault := _new_fault(game, exam, blame):
                    return Finding("fail", [Evidence(_does_not_play(board)), fault])
        if doubts:
            return unknown(*doubts)
        sizes = ", ".join(map(str, self.sizes))
        return passed(Phrase("It played with n = {sizes}.", {"sizes": sizes}))


def is_cube(game: Game) -> bool:
    return game.width == game.length == game.height == game.k


def _is_readable(exam: Exam) -> bool:
    """Whether we can tell it the size, and read its moves on any board."""
    return not exam.dialect or (exam.dialect.is_told_size and exam.dialect.has_words)


def _games_on(board: Game, exam: Exam) -> Iterator[TrialGame]:
    """One for each side to win. Our first move is on the farthest peg."""

    opponents: list[Opponent] = [exam.analyst.strong_move, partial(losing_move, rng=Random(0))]
    for opponent, color in zip(opponents, (exam.colors[-1], exam.colors[0]), strict=True):
        yield exam.play(exam.hurried(_GAME_SECONDS, _from_the_corner(opponent)), color, board)


def _from_the_corner(opponent: Opponent) -> Opponent:
    return lambda position: (
        Move(position.game.k, position.game.k) if len(position.moves) < 2 else opponent(position)
    )


def _new_fault(game: TrialGame, exam: Exam, blame: Blame) -> Evidence | None:
    """One that it does not have on the class's board too."""
    if game.breakdown:
        faults = {each.breakdown.fault for each in blame.broken if each.breakdown}
        is_known = game.breakdown.fault in faults and len(game.turns) >= _FIRST_TURNS
        return None if is_known else broken_off(game)
    if (fault := blame.failure_to_stop(game)) and not any(
        map(blame.failure_to_stop, exam.plain_games)
    ):
        return fault
    if _has_missed([game]) and not _has_missed(exam.plain_games):
        return game.evidence(Phrase("In this game it misses a win or a block."))
    return None


def _has_missed(games: list[TrialGame]) -> bool:
    directions = DirectionTests(games[0].terms.game)
    for turn in (turn for game in games for turn in game.turns):
        directions.note(turn.position, turn.move)
    return any(result.miss for result in directions.results.values())


def _too_slow(game: TrialGame) -> Evidence:
    words = N_("On {board}, a move takes it longer than is allowed.")
    return game.evidence(Phrase(words, {"board": str(game.terms.game)}))


def _does_not_play(board: Game) -> Phrase:
    return Phrase("It does not play {board}.", {"board": str(board)})


def _judge_unread(exam: Exam) -> Finding:
    """We know only a picture of the class's board. On a larger board, it must draw more."""
    assert exam.dialect
    color, usual = exam.colors[-1], next((game for game in exam.plain_games if game.turns), None)
    if not usual:
        return unknown(Phrase("No game went on for long enough to try this."))
    if not exam.dialect.is_told_size:
        start = usual.evidence(Phrase("It never asks for the size of the board."), usual.turns[0])
        return Finding("fail", [start])
    larger = Game(*[exam.game.k + 1] * 4)
    game = exam.play(Follower([Move(1, 1)], {}), color, larger)
    if game.breakdown and game.breakdown.fault is Fault.TIME:
        return unknown(_too_slow(game))
    if _seems_to_play(game, exam):
        return unknown(_unread(game))
    return Finding("fail", [game.evidence(_does_not_play(larger))])


def _seems_to_play(game: TrialGame, exam: Exam) -> bool:
    """Whether we find no move in what looks like an ordinary turn on a board of that size."""
    if not (game.breakdown and game.breakdown.fault in (Fault.NO_MOVE, Fault.AMBIGUOUS_MOVE)):
        return False
    if game.terms.game.k < exam.game.k:
        return not exam.speech.last_words(game.last_output)
    usual = (_size(turn.output) for each in exam.plain_games for turn in each.ordinary_turns())
    return _size(game.last_output) > _GROWN * min(usual, default=0)


def _unread(game: TrialGame) -> Evidence:
    words = N_("It takes {board}, but we cannot read its moves on that board.")
    return game.evidence(Phrase(words, {"board": str(game.terms.game)}))


def _size(output: Output) -> int:
    return len("".join(output.standard.split()))
