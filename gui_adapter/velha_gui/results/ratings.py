"""Ratings for a whole field: the Bradley-Terry model, fitted by Newton's method.

A draw counts as half a win. Everybody is also given one drawn game against an imaginary average
opponent, which keeps the rating of an entrant who won or lost every game finite.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import mul

from velha_gui.results.elo import ELO_PER_LOGIT, Z_95, expected_score
from velha_gui.results.outcomes import Outcomes

MOST_RATED = 500  # The work grows with the cube of the field.
_LONGEST_STEP = 200  # In Elo. Far from the answer, a full Newton step can overshoot.

Matrix = list[list[float]]
Meetings = list[dict[int, Outcomes]]


@dataclass(frozen=True)
class Rating:
    """Elo above the mean of the field, and half of its 95% interval."""

    elo: float
    error: float


def ratings(results: Mapping[str, Mapping[str, Outcomes]]) -> dict[str, Rating]:
    """Rate everybody who has played, from each one's results against each opponent."""
    names = sorted(name for name in results if results[name])
    if not 0 < len(names) <= MOST_RATED:
        return {}
    index = {name: number for number, name in enumerate(names)}
    meetings = [
        {index[opponent]: outcomes for opponent, outcomes in sorted(results[name].items())}
        for name in names
    ]
    elos, factor = _fit(meetings)
    mean = sum(elos) / len(elos)
    return {name: Rating(elos[i] - mean, _margin(factor, i)) for name, i in index.items()}


def _fit(meetings: Meetings) -> tuple[list[float], Matrix]:
    """The likeliest ratings, and the Cholesky factor of the information about them."""
    elos = [0.0] * len(meetings)
    for _ in range(100):
        surplus, information = _slope_and_curvature(meetings, elos)
        factor = _cholesky(information)
        step = [ELO_PER_LOGIT * logit for logit in _backward(factor, _forward(factor, surplus))]
        longest = max(map(abs, step))
        if longest < 1e-4:
            break
        share = min(1, _LONGEST_STEP / longest)
        elos = [elo + share * change for elo, change in zip(elos, step, strict=True)]
    return elos, factor


def _slope_and_curvature(meetings: Meetings, elos: list[float]) -> tuple[list[float], Matrix]:
    """Points scored beyond those expected, and how fast the expectation moves with each rating."""
    surplus = []
    information = [[0.0] * len(elos) for _ in elos]
    for i, opponents in enumerate(meetings):
        expected = expected_score(elos[i])  # The imaginary draw.
        surplus.append(0.5 - expected)
        information[i][i] = expected * (1 - expected)
        for j, outcomes in opponents.items():
            expected = expected_score(elos[i] - elos[j])
            weight = outcomes.games * expected * (1 - expected)
            surplus[i] += outcomes.points - outcomes.games * expected
            information[i][i] += weight
            information[i][j] -= weight
    return surplus, information


def _margin(factor: Matrix, entrant: int) -> float:
    """Of one rating less the mean of all, which is surer than the rating by itself."""
    size = len(factor)
    contrast = [(i == entrant) - 1 / size for i in range(size)]
    return Z_95 * ELO_PER_LOGIT * math.hypot(*_forward(factor, contrast))


def _cholesky(matrix: Matrix) -> Matrix:
    """The lower triangle L with L·Lᵀ = matrix. These few lines spare the referee NumPy."""
    factor: Matrix = []
    for i, row in enumerate(matrix):
        left = _forward(factor, row[:i])
        factor.append([*left, math.sqrt(row[i] - sum(map(mul, left, left)))])
    return factor


def _forward(factor: Matrix, values: Sequence[float]) -> list[float]:
    """Solve L·x = values."""
    solved: list[float] = []
    for row, value in zip(factor, values, strict=True):
        solved.append((value - sum(map(mul, row, solved))) / row[-1])
    return solved


def _backward(factor: Matrix, values: Sequence[float]) -> list[float]:
    """Solve Lᵀ·x = values."""
    solved = list(values)
    for i in reversed(range(len(factor))):
        solved[i] /= factor[i][i]
        for j in range(i):
            solved[j] -= factor[i][j] * solved[i]
    return solved
