"""How likely a position's mover is to reach its goal, and what it would cost to settle that."""

import math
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
_PRIOR = (-0.5, -2.0, 0.41, _LEAD_PRIOR, 0.2, -5.0)
"""The weights of `_terms` until a run has results of its own.

The number of safe moves weighs little: a forcing move only delays the quiet move of a proof.
"""
_PRIOR_WEIGHTS = (1, 1, 300, 10_000, 100, 1)
"""The lead's is held firmly, for a run's leads are alike and an upset lies far from them all."""
_PLY_WEIGHT = 300
"""One ply counts as at most so many positions. The top of a tree has few, but matters most."""
_FIT_STEPS = 30


class Forecast(NamedTuple):
    chance: float
    if_reached: float
    if_missed: float
    """The nodes still needed, if the mover reaches its goal and if it does not."""

    @property
    def cost(self) -> float:
        return self.chance * self.if_reached + (1 - self.chance) * self.if_missed


class Forecaster:
    """A gamma regression of the nodes, held near a prior while data are few.

    It fits their mean. A fit to their logarithms would be far lower, for many positions have
    their answer in the table and cost next to nothing. Goals reached and missed share one model,
    so that their costs stay in proportion even far above the data.
    """

    def __init__(self) -> None:
        self._weights = list(_PRIOR)
        self._observed: list[tuple[int, list[float], float]] = []

    def forecast(self, empty_cells: int, estimate: Estimate) -> Forecast:
        costs = (self._nodes(_terms(empty_cells, estimate, reached)) for reached in (True, False))
        return Forecast(1 / (1 + math.exp(-_clipped(estimate.score) / _ODDS_SCALE)), *costs)

    def likely_cost(self, empty_cells: int, estimate: Estimate) -> float:
        """The nodes if all goes as the estimate expects."""
        return self._nodes(_terms(empty_cells, estimate, estimate.score > 0))

    def _nodes(self, terms: list[float]) -> float:
        logarithm = sum(weight * term for weight, term in zip(self._weights, terms, strict=True))
        return math.exp(max(0, min(logarithm, _MAX_LOG_COST)))

    def observe(
        self, empty_cells: int, estimate: Estimate, reached: bool | None, nodes: int
    ) -> None:
        """An undecided position counts as going the expected way, in three times the nodes."""
        if reached is None:
            reached, nodes = estimate.score > 0, 3 * nodes
        terms = _terms(empty_cells, estimate, reached)
        self._observed.append((empty_cells, terms, math.log1p(nodes)))

    def fit(self) -> None:
        """Newton's method, from a fit to the logarithms."""
        if not self._observed:
            return
        plies, terms, logarithms = map(np.array, zip(*self._observed, strict=True))
        counted = terms.T * np.minimum(_PLY_WEIGHT / np.bincount(plies)[plies], 1)
        pull = np.diag(_PRIOR_WEIGHTS)
        weights = np.linalg.solve(counted @ terms + pull, counted @ logarithms + pull @ _PRIOR)
        for _ in range(_FIT_STEPS):
            ratios = np.exp(logarithms - terms @ weights)
            gradient = counted @ (ratios - 1) - pull @ (weights - _PRIOR)
            curvature = counted * np.maximum(ratios, 1) @ terms  # the floor keeps the steps short
            weights += np.linalg.solve(curvature + pull, gradient)
        self._weights = weights.tolist()


def cost_ratio(score: int, other: int) -> float:
    """By the priors, what a proof costs with one score over what it costs with another."""
    return math.exp(_LEAD_PRIOR * (_lead(abs(score)) - _lead(abs(other))))


def _terms(empty_cells: int, estimate: Estimate, reached: bool) -> list[float]:
    lead = _lead(estimate.score if reached else -estimate.score)
    is_decided = abs(estimate.score) > MAX_EVAL
    refutations = 1 if reached else max(estimate.safe_moves, 1)
    return [1, reached, empty_cells, max(lead, -1), math.log(refutations), is_decided]


def _lead(score: int) -> float:
    return math.asinh(_clipped(score) / _LEAD_SCALE)


def _clipped(score: int) -> int:
    return max(-_CERTAIN, min(score, _CERTAIN))
