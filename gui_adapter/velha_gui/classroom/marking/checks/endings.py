"""The end of a game: whether the program gets there, stops there, and says who has won."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import cycle, permutations
from random import Random
from typing import Annotated, NamedTuple, get_args

from msgspec import Meta

from velha_gui.classroom.marking.checks.blame import STOPS, Blame, Topic, broken_off
from velha_gui.classroom.marking.checks.check import Check, failed, passed, unknown
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.opponents import drawing_move, losing_move
from velha_gui.classroom.marking.playing.seat import Opponent
from velha_gui.classroom.marking.playing.speech import Line
from velha_gui.classroom.marking.playing.trial_game import Outcome, TrialGame
from velha_gui.console.picture import beads_after
from velha_gui.language import N_, Phrase
from velha_gui.validation import words_from
from velha_protocol import Color

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_ROUNDS = 4.0, 2, 12
_ROUNDS_FOR_A_DRAW = 20.0, 4, 30
_ROUNDS_FOR_THE_OTHER_COLOR = 1.0, 1, 12
_NEVER: dict[Outcome, str] = {
    "win": N_("We could not make it win a game."),
    "loss": N_("We could not make it lose a game."),
    "draw": N_("We could not make it fill the board."),
}


class Ending(Check, frozen=True):
    title = N_("It plays to the end of the game, and stops there")

    outcomes: Annotated[tuple[Outcome, ...], Meta(min_length=1), words_from(Outcome)] = OUTCOMES

    @property
    def topics(self) -> set[Topic]:
        return {"whole games", *(STOPS[outcome] for outcome in self.outcomes)}

    def play(self, exam: Exam) -> list[TrialGame]:
        _reach(exam, self.outcomes)
        return []

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        games = [game for game in exam.plain_games if game.outcome in self.outcomes]
        faults = filter(None, map(blame.failure_to_stop, games))
        if finding := failed([*faults, *blame.breakdowns("whole games")]):
            return finding
        missing = [each for each in self.outcomes if each not in {g.outcome for g in games}]
        if missing and (exam.dialect or not any(game.outcome for game in exam.plain_games)):
            return unknown(Phrase(_NEVER[missing[0]]), *map(broken_off, blame.broken[:1]))
        count = sum(bool(game.outcome) for game in exam.plain_games)
        return passed(Phrase("It played every game to its end: {count}.", {"count": count}))


class _Announcement(NamedTuple):
    game: TrialGame
    lines: list[Line]

    @property
    def text(self) -> str:
        return " / ".join(line.text for line in self.lines)[:200]


class Winner(Check, frozen=True):
    title = N_("It announces the winner")
    needs_console = True

    @property
    def topics(self) -> set[Topic]:
        return {"winner"}

    def play(self, exam: Exam) -> list[TrialGame]:
        _reach(exam, OUTCOMES)
        return []

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        faults, said = list(blame.breakdowns("winner")), list[_Announcement]()
        games = [game for game in exam.plain_games if game.end]
        draws = [game for game in games if game.outcome == "draw"]
        plays_on = {game.terms.color for game in draws if blame.failure_to_stop(game)}
        for game in games:
            is_full = len(game.position.moves) == exam.game.cells
            if not (game.outcome and game.end):
                continue
            if not (fault := blame.failure_to_stop(game)):
                # If it plays on after some draws, what it says after the others proves nothing.
                if game.outcome != "draw" or game.terms.color not in plays_on:
                    said.append(_Announcement(game, exam.speech.last_words(game.end.output)))
            elif STOPS[game.outcome] not in blame.topics and not (plays_on and is_full):
                faults.append(fault)
        decided = [each for each in said if each.game.outcome != "draw"]
        silent = Phrase("There is a line, but it says nothing that it does not say in other turns.")
        faults += (each.game.evidence(silent) for each in decided if not each.lines)
        faults += filter(None, map(_wrong_winner, decided))
        if finding := failed(faults) or _confusion(said):
            return finding
        examples = {each.game.outcome: each for each in said}
        if not decided or len(examples) < 2:
            return unknown(*(Phrase(_NEVER[each]) for each in OUTCOMES if each not in examples))
        quotes = [
            Evidence(Phrase(_SAYS[outcome], {"text": examples[outcome].text}))
            if outcome in examples
            else Evidence(Phrase(_NEVER[outcome]))
            for outcome in OUTCOMES
            if outcome in examples or all(game.outcome != outcome for game in games)
        ]
        if swapped := _naming_the_loser(decided, exam):
            words = N_('It names only the mark of the loser: "{text}". Is that meant?')
            return unknown(swapped.game.evidence(Phrase(words, {"text": swapped.text})), *quotes)
        return Finding("pass", quotes)


_SAYS: dict[Outcome, str] = {
    "win": N_('When it wins, it says "{text}".'),
    "loss": N_('When it loses, it says "{text}".'),
    "draw": N_('After a draw, it says "{text}".'),
}


_YOU_WIN = "you (have )?w[io]n|voc[eê] (venceu|ganhou)|(sa|sina) võitsid"
_I_WIN = (
    "i (have )?w[io]n|(the )?computer (wins|(has )?won)|eu (venci|ganhei)"
    "|(o )?computador (venceu|ganhou)|(ma|mina) võitsin|arvuti võitis"
)
_CHEERS = "(congratulations |sorry |game over |parab[eé]ns |fim de jogo |palju õnne )?"
_NEVER_AFTER = {"win": f"{_CHEERS}({_YOU_WIN})", "loss": f"{_CHEERS}({_I_WIN})"}
"""Whole lines that plainly name the other side as the winner."""


def _wrong_winner(said: _Announcement) -> Evidence | None:
    outcome = said.game.outcome or "draw"
    for line in said.lines:
        if not line.numbers and re.fullmatch(_NEVER_AFTER[outcome], " ".join(line.words)):
            return said.game.evidence(Phrase(_SAYS[outcome], {"text": line.text}))
    return None


def _reach(exam: Exam, outcomes: Iterable[Outcome]) -> None:
    exam.survey()
    for outcome in outcomes:
        exam.once(_PLAY_FOR[outcome])


def _play_for(outcome: Outcome, exam: Exam) -> None:
    """Until it has happened with each colour, since the colour decides who fills the last cell."""
    rng, first = Random(0), len(exam.games)

    def opponent() -> Opponent:
        if outcome != "draw":
            return partial(losing_move, rng=rng) if outcome == "win" else exam.analyst.strong_move
        is_firm = [game.outcome for game in exam.games[first:][-2:]] != ["loss", "loss"]
        return partial(drawing_move, analyst=exam.analyst, rng=rng, is_firm=is_firm)

    def missing() -> list[Color]:
        seen = {game.terms.color for game in exam.plain_games if game.outcome == outcome}
        return [color for color in exam.colors if color not in seen]

    # Against a search, the board fills far more often when we move second.
    colors = cycle([exam.colors[0]] * 4 * (outcome == "draw") + [*exam.colors])
    for _ in exam.rounds(*(_ROUNDS_FOR_A_DRAW if outcome == "draw" else _ROUNDS)):
        if len(missing()) < len(exam.colors):
            break
        exam.play(opponent(), next(colors))
    for _ in exam.rounds(*_ROUNDS_FOR_THE_OTHER_COLOR):
        if len(missing()) in (0, len(exam.colors)):
            break
        exam.play(opponent(), missing()[0])


_PLAY_FOR = {outcome: partial(_play_for, outcome) for outcome in OUTCOMES}


def _confusion(said: list[_Announcement]) -> Finding | None:
    """A win must be told in words of its own, and without those of another outcome."""
    groups: dict[Color, dict[Outcome | None, list[_Announcement]]] = defaultdict(dict)
    for each in said:
        groups[each.game.terms.color].setdefault(each.game.outcome, []).append(each)
    for by_outcome in groups.values():
        for (outcome, ones), (other, others) in permutations(by_outcome.items(), 2):
            if outcome != "draw" and (pair := next(_alike(ones, others, other == "draw"), None)):
                one, another = pair
                words = N_('It says "{text}" here, and also after a game with another result.')
                first = one.game.evidence(Phrase(words, {"text": one.text}))
                second = Phrase(_SAYS[other or "draw"], {"text": another.text})
                return Finding("fail", [first, another.game.evidence(second)])
    return None


def _alike(
    ones: list[_Announcement], others: list[_Announcement], are_draws: bool
) -> Iterator[tuple[_Announcement, _Announcement]]:
    """A number tells two results apart only if it is always the same, as in `Player 2 wins`."""
    fixed_one, fixed_other = _fixed_numbers(ones), _fixed_numbers(others)
    wordings = [
        {frozenset(line.words for line in each.lines): each for each in reversed(group)}
        for group in (ones, others)
    ]
    for words, one in wordings[0].items():
        for other_words, other in wordings[1].items():
            numbered = (w for w in words if fixed_one.get(w) and fixed_other.get(w))
            if (words <= other_words and all(fixed_one[w] == fixed_other[w] for w in numbered)) or (
                are_draws
                and other_words
                and other_words < words
                and _are_extra(other_words, wordings[0])
            ):
                yield one, other


def _are_extra(
    draw: frozenset[tuple[str, ...]], wins: Iterable[frozenset[tuple[str, ...]]]
) -> bool:
    """Whether the words of a draw come after only some wins, as after one on the last cell."""
    return any(not draw <= each for each in wins)


def _fixed_numbers(group: list[_Announcement]) -> dict[tuple[str, ...], set[tuple[int, str]]]:
    fixed: dict[tuple[str, ...], set[tuple[int, str]]] = {}
    for line in (line for each in group for line in each.lines):
        numbers = set(enumerate(line.numbers))
        fixed[line.words] = fixed.get(line.words, numbers) & numbers
    return fixed


def _naming_the_loser(decided: list[_Announcement], exam: Exam) -> _Announcement | None:
    """`O wins` after X's line is wrong, and `O loses` is right. Only a person can tell which."""
    picture = exam.dialect.picture_of(exam.game) if exam.dialect else None
    suspects = []
    for each in decided:
        position, turns = each.game.position, list(each.game.ordinary_turns())
        if not (picture and turns):
            return None
        beads = beads_after([*turns[-1].position.moves, turns[-1].move])
        drawings = picture.drawings(turns[-1].output.rows, exam.game)
        if drawn := next((each for each in drawings if each.keys() == beads.keys()), None):
            marks = [drawn[cell].text for cell in list(beads)[:2]]
            winner, loser = marks if position.winner is Color.WHITE else marks[::-1]
            tokens = {token for line in each.lines for token in (*line.words, *line.numbers)}
            if loser.casefold() not in tokens or winner.casefold() in tokens:
                return None
            suspects.append(each)
    return suspects[0] if len({each.game.outcome for each in suspects}) > 1 else None
