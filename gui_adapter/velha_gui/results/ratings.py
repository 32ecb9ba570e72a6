"""Ratings for a whole field: the Bradley-Terry model, fitted by Newton's method.

A draw counts as half a win. Everybody is also given one drawn game against an imaginary average
opponent, which keeps the rating of an entrant who won or lost every game finite.
"""

import math
from array import array
from collections.abc import Callable, Mapping

from msgspec import Struct

from velha_gui.results.elo import ELO_PER_LOGIT, Z_95
from velha_gui.results.linear_algebra import Matrix, inverse, solve
from velha_gui.results.tally import Outcomes

MAX_RATED = 500  # The work grows with the cube of the number of entrants.
_LONGEST_STEP = 200 / ELO_PER_LOGIT  # Far from the answer, a full Newton step can overshoot.

_Pairing = tuple[int, int, int, float, float]
"""The indices of two entrants, their number of games, and the first one's points and head start."""


class Rating(Struct, frozen=True):
    """Elo above the mean of the field, and half of its 95% interval."""

    elo: float
    error: float


def ratings(
    results: Mapping[str, Mapping[str, Outcomes]],
    head_start: Callable[[str, str], float] = lambda _name, _opponent: 0,
) -> dict[str, Rating]:
    """Rate everybody who has played, from each one's results against each opponent.

    `head_start` is what the colours gave an entrant against an opponent, in logits.
    """
    index = {name: i for i, name in enumerate(sorted(name for name in results if results[name]))}
    if not 0 < (size := len(index)) <= MAX_RATED:
        return {}
    pairings = [
        (i, j, outcomes.games, outcomes.points, head_start(name, opponent))
        for name, i in index.items()
        for opponent, outcomes in results[name].items()
        if i < (j := index[opponent])
    ]
    logits = [0.0] * size
    for _ in range(100):
        gradient, information = _derivatives(logits, pairings)
        step = solve(information, gradient)
        if (longest := max(map(abs, step))) < 1e-4 / ELO_PER_LOGIT:
            break
        scale = min(1, _LONGEST_STEP / longest)
        logits = [logit + scale * change for logit, change in zip(logits, step, strict=True)]
    # Ratings are given relative to their mean, so each error is that of `logit - mean`.
    covariance = inverse(information)
    with_mean = [sum(row) / size for row in covariance]
    mean, variance_of_mean = sum(logits) / size, sum(with_mean) / size
    rated = {}
    for name, i in index.items():
        deviation = math.sqrt(covariance[i][i] - 2 * with_mean[i] + variance_of_mean)
        rated[name] = Rating(ELO_PER_LOGIT * (logits[i] - mean), ELO_PER_LOGIT * Z_95 * deviation)
    return rated


def _derivatives(logits: list[float], pairings: list[_Pairing]) -> tuple[list[float], Matrix]:
    """The gradient of the log-likelihood, and its information matrix (minus its Hessian)."""
    gradient = [0.0] * len(logits)
    information = [array("d", [0]) * len(logits) for _ in logits]  # quick for NumPy to read
    for i, logit in enumerate(logits):  # the imaginary draw
        expected = 1 / (1 + math.exp(-logit))
        gradient[i], information[i][i] = 0.5 - expected, expected * (1 - expected)
    for i, j, games, points, head_start in pairings:
        expected = 1 / (1 + math.exp(logits[j] - logits[i] - head_start))
        surplus, weight = points - games * expected, games * expected * (1 - expected)
        gradient[i] += surplus
        gradient[j] -= surplus
        information[i][i] += weight
        information[j][j] += weight
        information[i][j] = information[j][i] = -weight
    return gradient, information
