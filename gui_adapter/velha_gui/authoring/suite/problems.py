"""Positions to give to an engine, each with what is known of its answer."""

import dataclasses
import enum
import random
from dataclasses import dataclass

from velha_protocol import Game, Limit, Move, Score


class Verdict(enum.StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PROVED = "proved"
    """The engine gave a proof, and the file has nothing to compare it with."""
    OPEN = "open"
    """The engine proved nothing, or less than was asked."""
    FAILED = "failed"
    """The engine crashed, hung, or gave no legal move."""


@dataclass(frozen=True)
class Problem:
    line_number: int
    game: Game
    moves: tuple[Move, ...]
    group: int | None = None
    """The file's `beads` column, by which the totals are grouped."""
    plies: int | None = None
    """The side to move wins in exactly this many plies."""
    score: Score | None = None
    """The true score: a `mate` where the distance is known, else the bare outcome."""
    best: tuple[Move, ...] = ()
    """Every right move; empty if the file does not name them."""

    def limit(self, budget: Limit) -> Limit:
        """Ask for as much as the file knows, within the user's budget."""
        if self.plies:
            return dataclasses.replace(budget, plies=self.plies)
        exact = self.score is not None and self.score.kind == "mate"
        return dataclasses.replace(budget, solve="exact" if exact else "outcome")

    def judge(self, move: Move, score: Score | None, *, cut_short: bool) -> Verdict:
        """`cut_short` says that the budget may have ended the search before the answer."""
        good_move = not self.best or move in self.best
        unfinished = Verdict.OPEN if cut_short else Verdict.WRONG
        if score is None or score.outcome is None:
            if self.plies and self.best:  # an entrant need not print scores
                return Verdict.RIGHT if good_move else unfinished
            return Verdict.OPEN
        if self.score is None:
            return Verdict.PROVED if good_move else Verdict.WRONG
        if score.outcome != self.score.outcome:
            return Verdict.WRONG
        if self.score.kind == "mate" and score != self.score:
            if score.kind != "mate":
                return Verdict.RIGHT if move in self.best else Verdict.OPEN
            # An unfinished search may have found a longer way, but never a shorter one.
            return unfinished if abs(score.value) > abs(self.score.value) else Verdict.WRONG
        return Verdict.RIGHT if good_move else Verdict.WRONG


def sampled(problems: list[Problem], size: int | None, seed: int) -> list[Problem]:
    """A random sample, in the file's order. With one seed, a larger one contains a smaller."""
    rng = random.Random(seed)
    drawn = sorted(problems, key=lambda _: rng.random())[:size]
    return sorted(drawn, key=lambda problem: problem.line_number)
