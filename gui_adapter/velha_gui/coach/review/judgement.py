"""What a move was worth beside the best alternative, and which move lost the game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from velha_gui.coach.judge import Choice
from velha_gui.coach.scores import EVEN, expected_result
from velha_protocol import Color, Position, Score

SHORT = 3
"""A player should see a win or a loss that is only this many moves away."""

_MISTAKE_COST = 0.3  # the same as 15 percentage points of winning chances
_STILL_WINNING = Score("cp", 280)  # chances of 75%
_MISTAKES_SHOWN = 3


@dataclass(frozen=True)
class Judgement:
    ply: int
    """The move's index in the moves of its game."""
    number: int
    """The turn, counted from 1 as in PGN."""
    mover: Color
    played: Choice
    alternative: Choice | None = None
    """The best of the other moves. There is none for an only move, or one that is proved to win."""

    @classmethod
    def of(cls, position: Position, played: Choice, alternative: Choice | None = None) -> Self:
        number = len(position.beads) // 2 + 1
        return cls(len(position.moves), number, position.turn, played, alternative)

    @property
    def better(self) -> Choice:
        """The move to advise in place of a mistake. It is the played one if none was better."""
        return max(self.alternative or self.played, self.played, key=lambda each: each.score)

    @property
    def best_score(self) -> Score:
        """What the position was worth before the move."""
        scores = [each.score for each in (self.played, self.alternative) if each]
        is_unproved = any(score.outcome is None for score in scores)  # a draw is a lower bound
        return EVEN if is_unproved and max(scores).kind == "draw" else max(scores)

    @property
    def threw_away(self) -> str | None:
        """`win` or `draw`, if it is proved that another move had that result and this one less."""
        had = self.alternative and self.alternative.score.outcome
        is_less = self.played.score.outcome in ("draw", "loss") and self.cost > 0
        return had if had and is_less else None

    @property
    def lost_the_game(self) -> bool:
        """Whether it is proved that this move loses, and that another would not have."""
        return self.played.score.outcome == "loss" and self.threw_away is not None

    def for_white(self, score: Score) -> Score:
        """A score of the mover's, from White's point of view."""
        return score if self.mover is Color.WHITE else -score

    @property
    def cost(self) -> float:
        """What the move gave away, from 0 (nothing) to 2 (a proved win for a proved loss)."""
        return expected_result(self.best_score) - expected_result(self.played.score)

    @property
    def is_oversight(self) -> bool:
        """Whether it misses a near win, or allows a near loss that could have been put off."""
        if not self.alternative or self.played.score.outcome == "win":
            return False
        own, other = moves_to_lose(self.played.score), moves_to_lose(self.alternative.score)
        return moves_to_lose(-self.alternative.score) <= SHORT or (
            own <= SHORT and other >= 2 * own
        )

    @property
    def is_mistake(self) -> bool:
        """Whether another move was clearly better."""
        is_costly = self.cost >= _MISTAKE_COST and self.played.score < _STILL_WINNING
        return is_costly or self.is_oversight

    def corrects(self, mistake: "Judgement") -> bool:
        """Whether this second try is no mistake itself, and saves most of what the first lost."""
        given_away = max(mistake.cost, _MISTAKE_COST) if mistake.is_oversight else mistake.cost
        is_longer = mistake.is_oversight and self.best_score.outcome == "loss"
        is_refuted = self.played.score.outcome == "loss" and not is_longer
        return not (self.is_mistake or is_refuted) and self.cost <= given_away / 2


def moves_to_lose(score: Score) -> float:
    return -score.value if score.kind == "mate" and score.value < 0 else math.inf


def losing_moves(judgements: Sequence[Judgement], loser: Color) -> list[Judgement]:
    """The moves that took the loser below an even game without a later recovery, the worst first.

    A mistake that the opponent did not punish does not count, and neither does a missed win.
    """
    damage, best_later = {}, -1.0
    for judgement in reversed(judgements):
        if judgement.mover is loser:
            before = expected_result(judgement.best_score)
            now = max(expected_result(judgement.played.score), best_later)
            damage[judgement], best_later = min(before, 0) - now, max(best_later, before)
    return sorted((each for each in damage if damage[each] > 0), key=lambda each: -damage[each])


def worst_mistakes(judgements: Sequence[Judgement], decisive: Judgement | None) -> list[Judgement]:
    """The few costliest mistakes and the last oversight, in order; then `decisive`."""
    mistakes = [each for each in judgements if each.is_mistake and each is not decisive]
    worst = sorted(mistakes, key=lambda mistake: mistake.cost)[-_MISTAKES_SHOWN:]
    oversights = [mistake for mistake in mistakes if mistake.is_oversight]
    shown = sorted({*worst, *oversights[-1:]}, key=judgements.index)
    return [*shown, decisive] if decisive else shown
