"""Positions to give to an engine, each with what is known of its answer."""

import dataclasses
import enum
import random
from dataclasses import dataclass

from velha_protocol import Game, Limit, Move, Position, Score
from velha_protocol.rules import winning_moves


class Verdict(enum.StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PROVED = "proved"
    """The engine gave a proof, and the file has nothing to compare it with."""
    OPEN = "open"
    """The engine proved less than was asked, and its move is not known to be right or wrong."""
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
    good: tuple[Move, ...] = ()
    bad: tuple[Move, ...] = ()
    """Some moves that are known to be right, and some that are known to be wrong."""

    def limit(self, budget: Limit) -> Limit:
        """Ask for as much as the file knows, within the user's budget."""
        if self.plies:
            return dataclasses.replace(budget, plies=self.plies)
        exact = self.score is not None and self.score.kind == "mate"
        return dataclasses.replace(budget, solve="exact" if exact else "outcome")

    def judge(self, move: Move, score: Score | None, *, cut_short: bool) -> Verdict:
        """`cut_short` says that the budget may have ended the search before the answer."""
        by_move = self._judge_move(move)
        if score is None or score.outcome is None:  # an engine need not print proofs
            return by_move
        if self.score is None:
            return Verdict.WRONG if by_move is Verdict.WRONG else Verdict.PROVED
        if score.outcome != self.score.outcome:
            return Verdict.WRONG
        if self.score.kind == "mate" and score != self.score:
            # An unfinished search may have found a longer way, but never a shorter one.
            is_unfinished = cut_short and self.score != Score("mate", 1)
            if score.kind == "mate":
                is_longer = abs(score.value) > abs(self.score.value)
                return Verdict.OPEN if is_longer and is_unfinished else Verdict.WRONG
            return Verdict.OPEN if by_move is Verdict.WRONG and is_unfinished else by_move
        return Verdict.WRONG if by_move is Verdict.WRONG else Verdict.RIGHT

    def _judge_move(self, move: Move) -> Verdict:
        """By the file's moves or, if it names none, by what the rules show within two plies."""
        if self.best:
            return Verdict.RIGHT if move in self.best else Verdict.WRONG
        if move in self.good + self.bad:
            return Verdict.RIGHT if move in self.good else Verdict.WRONG
        position = Position(self.game, self.moves)
        outcome = self.score.outcome if self.score else None
        if wins := winning_moves(position, position.turn):
            return Verdict.RIGHT if move in wins else Verdict.WRONG
        position.push(move)
        throws_it_away = outcome in ("win", "draw") and winning_moves(position, position.turn)
        return Verdict.WRONG if throws_it_away else Verdict.OPEN


def sampled(problems: list[Problem], size: int | None, seed: int) -> list[Problem]:
    """A random sample, in the file's order. With one seed, a larger one contains a smaller."""
    rng = random.Random(seed)
    drawn = sorted(problems, key=lambda _: rng.random())[:size]
    return sorted(drawn, key=lambda problem: problem.line_number)
