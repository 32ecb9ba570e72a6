"""The choice of a move by simple rules: take a win, block one, or else prefer certain pegs."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from velha_gui.authoring.check.findings import Task
from velha_gui.classroom.marking.checks.blame import Blame, Topic
from velha_gui.classroom.marking.checks.check import LUCK, Check, failed, passed, unknown
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.tasks import duty_in
from velha_gui.classroom.marking.playing.trial_game import TrialGame, Turn
from velha_gui.language import N_, Phrase
from velha_gui.validation import words_from
from velha_protocol import Game, Move
from velha_protocol.rules import pegs

Place = Literal["centre", "corners", "sides"]


class Choice(NamedTuple):
    """A turn at which only some of the legal moves were right."""

    game: TrialGame
    turn: Turn
    right: list[Move]

    @property
    def is_missed(self) -> bool:
        return self.turn.move not in self.right

    @property
    def luck(self) -> float:
        return len(self.right) / len(self.turn.position.legal_moves())

    def evidence(self, exam: Exam, words: str, **fields: str | int) -> Evidence:
        wanted, played = (
            exam.seat.name_of(self.turn.position, move) for move in (self.right[0], self.turn.move)
        )
        text = Phrase(words, {"wanted": wanted, "played": played, **fields})
        return self.game.evidence(text, self.turn)


class _Urgent(Check, frozen=True):
    task: ClassVar[Task]
    miss: ClassVar[str]

    @property
    def topics(self) -> set[Topic]:
        return {self.task}

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        choices = [
            Choice(game, turn, list(duty.lines))
            for game, turn in _turns(exam)
            if (duty := duty_in(turn.position)) and duty.task == self.task
            if not all(map(blame.is_blind_to, duty.lines.values()))
        ]
        return _verdict(exam, choices, self.miss, blame.breakdowns(self.task))


class Wins(_Urgent, frozen=True):
    title = N_("It takes a win")
    task = "win"
    miss = N_("It can win at once with {wanted}, but plays {played}.")


class Blocks(_Urgent, frozen=True):
    title = N_("It blocks the opponent's win")
    task = "block"
    miss = N_("It must block at {wanted}, but plays {played}.")


class Preference(Check, frozen=True):
    title = N_("It prefers certain pegs")

    order: Annotated[tuple[Place, ...], Meta(min_length=1), words_from(Place)] = (
        "centre",
        "corners",
    )

    def require_fit(self, game: Game) -> None:
        if empty := [place for place in self.order if not _pegs_at(place, game)]:
            raise ValueError(f"{game} has no {empty[0]}")

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        groups, choices = [_pegs_at(place, exam.game) for place in self.order], []
        for game, turn in _turns(exam):
            legal = turn.position.legal_moves()
            free = ([move for move in legal if move in group] for group in groups)
            if not duty_in(turn.position) and (right := next(filter(None, free), None)):
                choices.append(Choice(game, turn, right))
        words = N_("There is no win or block, and {wanted} is free, but it plays {played}.")
        return _verdict(exam, choices, words, [])


def _turns(exam: Exam) -> Iterator[tuple[TrialGame, Turn]]:
    games = (game for game in exam.plain_games if game.terms.depth == exam.depth)
    return ((game, turn) for game in games for turn in game.turns)


def _verdict(exam: Exam, choices: list[Choice], miss: str, others: Iterable[Evidence]) -> Finding:
    choices = [each for each in choices if each.luck < 1]
    misses = (each.evidence(exam, miss) for each in choices if each.is_missed)
    if finding := failed([*misses, *others]):
        return finding
    count = len({each.turn.position.fen() for each in choices})
    if math.prod(each.luck for each in choices) > LUCK:
        words = N_("Too few games reached a position that tries this. Positions: {count}.")
        return unknown(Phrase(words, {"count": count}))
    return passed(Phrase("It was right in every position tried: {count}.", {"count": count}))


def _pegs_at(place: Place, game: Game) -> set[Move]:
    def place_of(peg: Move) -> Place | None:
        axes = [
            (at, size) for at, size in zip(peg, (game.width, game.length), strict=True) if size > 1
        ]
        if all(abs(2 * at - size - 1) <= 1 for at, size in axes):
            return "centre"
        ends = [at in (1, size) for at, size in axes]
        return "corners" if all(ends) else "sides" if any(ends) else None

    return {peg for peg in pegs(game) if place_of(peg) == place}
