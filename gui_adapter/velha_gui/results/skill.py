"""A player's skill on the ladder, estimated from its games against the ladder's steps.

Each step scores 70% against the one below, so a skill is a rating in other units.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from velha_gui.results.elo import Z_95
from velha_protocol import Game

_LOGITS_PER_STEP = math.log(70 / 30)
ERROR_OF_ONE_GAME = 2 / _LOGITS_PER_STEP
"""In steps, against an equal opponent. It falls with the square root of the number of games."""
_PRIOR_MEAN, _PRIOR_DEVIATION = 7.0, 8.0
"""A vague belief, which keeps the estimate finite for a player that wins or loses every game."""
_RANGE = -30.0, 50.0
_FEWEST_CELLS = 28


def require_ladder(game: Game) -> None:
    """On a small board most steps play perfectly, so games against them measure nothing."""
    if game.cells < _FEWEST_CELLS:
        raise ValueError(f"{game} is too small to tell the steps of the ladder apart")


class Skill(NamedTuple):
    value: float
    low: float
    high: float
    """The ends of its 95% interval."""


class LadderScore:
    def __init__(self, games: Iterable[tuple[int, float]] = ()) -> None:
        self._games = Counter[int]()
        self._points = 0.0
        for step, points in games:
            self.add(step, points)

    def add(self, step: int, points: float) -> None:
        """One game, in which the player took 0, ½ or 1 point."""
        self._games[step] += 1
        self._points += points

    def nearest(self, steps: Sequence[int]) -> int:
        """The step against which one more game tells most."""
        skill = self.skill().value
        return min(steps, key=lambda step: abs(step - skill))

    def skill(self) -> Skill:
        """The likeliest skill: the one at which we would expect the points that it has."""
        low, high = _RANGE
        while high - low > 1e-6:
            middle = (low + high) / 2
            expected = sum(count * _score(middle - step) for step, count in self._games.items())
            pull = (middle - _PRIOR_MEAN) / _PRIOR_DEVIATION**2 / _LOGITS_PER_STEP
            low, high = (middle, high) if expected + pull < self._points else (low, middle)
        scores = ((_score(low - step), count) for step, count in self._games.items())
        information = sum(count * score * (1 - score) for score, count in scores)
        margin = Z_95 / math.sqrt(information * _LOGITS_PER_STEP**2 + _PRIOR_DEVIATION**-2)
        return Skill(low, low - margin, low + margin)


def _score(steps_ahead: float) -> float:
    return 1 / (1 + math.exp(-_LOGITS_PER_STEP * steps_ahead))
