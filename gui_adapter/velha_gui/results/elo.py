"""The strength of one side of a match, from how often each outcome occurred.

`counts` lists the outcomes from worst to best: (losses, draws, wins) for single games, or five
numbers for pairs of games worth 0, ½, 1, 1½ and 2 points. Playing one opening with both colours
cancels much of its bias, so pairs give truer error bars than the same games taken singly.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

from msgspec import Struct

Z_95 = NormalDist().inv_cdf(0.975)
ELO_PER_LOGIT = 400 / math.log(10)


class Estimate(Struct, frozen=True):
    """Margins are half of a 95% interval. None stands where no finite figure exists."""

    score: float
    elo: float | None
    elo_error: float | None = None
    normalized_elo: float | None = None
    normalized_elo_error: float | None = None
    los: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    """The ends of the score's 95% interval, as Elo. They are not equally far from `elo`."""


def estimate(counts: Sequence[int]) -> Estimate:
    """Logistic Elo, normalized Elo and likelihood of superiority. Needs at least one outcome."""
    score, deviation = mean_and_deviation(counts)
    if max(counts) == sum(counts):  # Outcomes that never vary say nothing about their spread.
        return Estimate(score, elo_for(score))
    standard_error = deviation / math.sqrt(sum(counts))
    margin = Z_95 * standard_error
    low, high = map(elo_for, _score_interval(score, margin))
    scale = normalized_scale(len(counts)) / deviation
    return Estimate(
        score=score,
        elo=elo_for(score),
        elo_error=None if low is None or high is None else (high - low) / 2,
        normalized_elo=(score - 0.5) * scale,
        normalized_elo_error=margin * scale,
        los=NormalDist().cdf((score - 0.5) / standard_error),
        elo_low=low,
        elo_high=high,
    )


def _score_interval(score: float, margin: float) -> tuple[float, float]:
    """The normal interval, which agrees with the likelihood of superiority.

    In a short match, an end of it may lie outside 0 to 1. Wilson's interval never does, so that
    end is taken from it. Its `spread` is z²/n, for the n coin tosses that give the same margin.
    """
    spread = margin**2 / (score * (1 - score))
    middle = (score + spread / 2) / (1 + spread)
    half = math.hypot(margin, spread / 2) / (1 + spread)
    low, high = score - margin, score + margin
    return low if low > 0 else middle - half, high if high < 1 else middle + half


def elo_for(score: float) -> float | None:
    """The Elo difference at which `score` is expected; there is none for 0 or 1."""
    return ELO_PER_LOGIT * math.log(score / (1 - score)) if 0 < score < 1 else None


def expected_score(elo: float) -> float:
    """The share of the points that a side this much stronger takes."""
    return 0.5 + 0.5 * math.tanh(elo / ELO_PER_LOGIT / 2)


def outcome_scores(outcomes: int) -> list[float]:
    """What each outcome is worth, from 0 to 1."""
    return [index / (outcomes - 1) for index in range(outcomes)]


def mean_and_deviation(weights: Sequence[float]) -> tuple[float, float]:
    """The score's mean and standard deviation, when the outcomes occur in these proportions."""
    weighted = list(zip(weights, outcome_scores(len(weights)), strict=True))
    total = sum(weights)
    mean = sum(weight * score for weight, score in weighted) / total
    variance = sum(weight * (score - mean) ** 2 for weight, score in weighted) / total
    return mean, math.sqrt(variance)


def normalized_scale(outcomes: int) -> float:
    """Normalized Elo for a score that lies one standard deviation above a half."""
    games = (outcomes - 1) // 2
    return 2 * ELO_PER_LOGIT / math.sqrt(games)
