"""How likely a position's mover is to reach its goal, and what it would cost to settle that."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from velha_engine.kernel.native.constants import MAX_EVAL
from velha_engine.proving.jobs import Estimate

_ODDS_SCALE = 160
"""The score for odds of e to 1. It is below the evaluation's 256, as a solver makes no mistakes."""
_CERTAIN = 2000
_MAX_LOG_COST = 100
_LEAD_SCALE = 128
"""Beyond this score, each doubling of the lead saves the same share of the work."""
_LEAD_PRIOR = -2.0
_PRIORS = {True: (-2.0, 0.4, _LEAD_PRIOR, 0.0, -5.0), False: (-1.0, 0.42, _LEAD_PRIOR, 0.2, -5.0)}
"""The weights of `_terms` until a run has results of its own, for a goal reached and missed.

The number of safe moves weighs little: a forcing move only delays the quiet move of a proof.
"""
_PRIOR_WEIGHTS = (1, 300, 100, 100, 1)
_REMEMBERED_POSITIONS = 20_000
_FIT_STEPS = 100
_MAX_LOG_ERROR = 3


class Forecast(NamedTuple):
    chance: float
    if_reached: float
    if_missed: float
    """The nodes still needed, if the mover reaches its goal and if it does not."""

    @property
    def cost(self) -> float:
        return self.chance * self.if_reached + (1 - self.chance) * self.if_missed


class _Costs:
    """A gamma regression of the nodes, held near a prior while data are few.

    It fits their mean. A fit to their logarithms would be far lower, for many positions have
    their answer in the table and cost next to nothing.
    """

    def __init__(self, prior: tuple[float, ...]) -> None:
        self._prior = prior
        self._weights = list(prior)
        self._observed: deque[tuple[list[float], float]] = deque(maxlen=_REMEMBERED_POSITIONS)

    def nodes(self, terms: list[float]) -> float:
        logarithm = sum(weight * term for weight, term in zip(self._weights, terms, strict=True))
        return math.exp(max(0, min(logarithm, _MAX_LOG_COST)))

    def observe(self, terms: list[float], nodes: float) -> None:
        self._observed.append((terms, math.log1p(nodes)))

    def fit(self) -> None:
        """Fisher scoring in short steps, from a fit to the logarithms."""
        if not self._observed:
            return
        terms, logarithms = map(np.array, zip(*self._observed, strict=True))
        inverse = np.linalg.inv(terms.T @ terms + np.diag(_PRIOR_WEIGHTS))
        weights = inverse @ (terms.T @ logarithms + np.multiply(self._prior, _PRIOR_WEIGHTS))
        for _ in range(_FIT_STEPS):
            errors = np.expm1(np.minimum(logarithms - terms @ weights, _MAX_LOG_ERROR))
            weights += inverse @ (terms.T @ errors - (weights - self._prior) * _PRIOR_WEIGHTS) / 4
        self._weights = weights.tolist()


class Forecaster:
    """Its forecasts change only at `fit`, so that all the nodes of a tree use the same model."""

    def __init__(self) -> None:
        self._costs = {reached: _Costs(prior) for reached, prior in _PRIORS.items()}

    def forecast(self, empty_cells: int, estimate: Estimate) -> Forecast:
        costs = (self._costs[r].nodes(_terms(empty_cells, estimate, r)) for r in (True, False))
        return Forecast(1 / (1 + math.exp(-_clipped(estimate.score) / _ODDS_SCALE)), *costs)

    def likely_cost(self, empty_cells: int, estimate: Estimate) -> float:
        """The nodes if all goes as the estimate expects."""
        forecast = self.forecast(empty_cells, estimate)
        return forecast.if_reached if estimate.score > 0 else forecast.if_missed

    def observe(
        self, empty_cells: int, estimate: Estimate, reached: bool | None, nodes: int
    ) -> None:
        """An undecided position counts as going the expected way, in three times the nodes."""
        if reached is None:
            reached, nodes = estimate.score > 0, 3 * nodes
        self._costs[reached].observe(_terms(empty_cells, estimate, reached), nodes)

    def fit(self) -> None:
        for costs in self._costs.values():
            costs.fit()


def cost_ratio(score: int, other: int) -> float:
    """By the priors, what a proof costs with one score over what it costs with another."""
    return math.exp(_LEAD_PRIOR * (_lead(abs(score)) - _lead(abs(other))))


def _terms(empty_cells: int, estimate: Estimate, reached: bool) -> list[float]:
    lead = _lead(estimate.score if reached else -estimate.score)
    is_decided = abs(estimate.score) > MAX_EVAL
    return [1, empty_cells, max(lead, -1), math.log(max(estimate.safe_moves, 1)), is_decided]


def _lead(score: int) -> float:
    return math.asinh(_clipped(score) / _LEAD_SCALE)


def _clipped(score: int) -> int:
    return max(-_CERTAIN, min(score, _CERTAIN))
