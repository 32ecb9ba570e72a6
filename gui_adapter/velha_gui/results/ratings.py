"""Ratings for a whole field: the Bradley-Terry model, fitted by Newton's method.

A draw counts as half a win. Everybody is also given one drawn game against an imaginary average
opponent, which keeps the rating of an entrant who won or lost every game finite.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from velha_gui.results.elo import ELO_PER_LOGIT, Z_95
from velha_gui.results.outcomes import Outcomes

MOST_RATED = 500  # The work grows with the cube of the field.
_LONGEST_STEP = 200 / ELO_PER_LOGIT  # Far from the answer, a full Newton step can overshoot.


@dataclass(frozen=True)
class Rating:
    """Elo above the mean of the field, and half of its 95% interval."""

    elo: float
    error: float


def ratings(results: Mapping[str, Mapping[str, Outcomes]]) -> dict[str, Rating]:
    """Rate everybody who has played, from each one's results against each opponent."""
    import numpy as np  # slow to import, and not needed until the games are over

    index = {name: i for i, name in enumerate(sorted(name for name in results if results[name]))}
    if not 0 < (size := len(index)) <= MOST_RATED:
        return {}
    games, points = np.zeros((size, size + 1)), np.full(size, 0.5)
    games[:, size] = 1  # The imaginary draw.
    for name, i in index.items():
        for opponent, outcomes in results[name].items():
            games[i, index[opponent]] = outcomes.games
            points[i] += outcomes.points
    logits = np.zeros(size)
    for _ in range(100):
        expected = 0.5 + 0.5 * np.tanh((logits[:, None] - np.append(logits, 0)) / 2)
        weights = games * expected * (1 - expected)
        information = np.diag(weights.sum(1)) - weights[:, :size]
        step = np.linalg.solve(information, points - (games * expected).sum(1))
        if (longest := np.abs(step).max()) < 1e-4 / ELO_PER_LOGIT:
            break
        logits += step * min(1, _LONGEST_STEP / longest)
    # A rating less the mean of all is surer than the rating by itself.
    centred = np.eye(size) - 1 / size
    margins = Z_95 * np.sqrt((centred * np.linalg.solve(information, centred)).sum(0))
    elos, errors = ((ELO_PER_LOGIT * each).tolist() for each in (centred @ logits, margins))
    return {name: Rating(elos[i], errors[i]) for name, i in index.items()}
