"""The sequential probability ratio test: stop a match as soon as its answer is known.

This is Michel Van den Bergh's generalised SPRT. For each hypothesis it finds the likeliest
distribution of outcomes that has that Elo, and asks which of the two explains the games better.
"""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from velha_gui.results import elo

Verdict = Literal["H0", "H1"]

# The largest hypothesis for each model. Beyond it the fit of normalized Elo stops converging.
MODELS = {"logistic": 1000, "normalized": 100}
ERROR_RATE = 0.05
BOUNDS = math.log(ERROR_RATE / (1 - ERROR_RATE)), math.log((1 - ERROR_RATE) / ERROR_RATE)
"""Wald's bounds on the ratio, for that chance of wrongly accepting either hypothesis."""
_UNSEEN = 0.001  # Replaces a count of zero, so that an outcome not yet seen stays possible.


class Sprt(Struct, frozen=True):
    """Is the first side's lead `elo0` (hypothesis H0) or `elo1` (H1)?"""

    elo0: float
    elo1: float
    model: str = "logistic"

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise ValueError(f"the SPRT's model is {' or '.join(MODELS)}, not {self.model!r}")
        limit = MODELS[self.model]
        if not -limit <= self.elo0 < self.elo1 <= limit:
            raise ValueError(
                f"the SPRT needs ELO0 below ELO1, both from -{limit} to {limit}, "
                f"not {self.elo0:g} and {self.elo1:g}"
            )

    def llr(self, counts: Sequence[int]) -> float:
        """The log-likelihood ratio of H1 to H0, for `counts` as in the `elo` module."""
        if not any(counts):
            return 0.0
        seen = [count or _UNSEEN for count in counts]
        fit = _fit_logistic if self.model == "logistic" else _fit_normalized
        chances = zip(seen, fit(seen, self.elo0), fit(seen, self.elo1), strict=True)
        return sum(count * math.log(under_h1 / under_h0) for count, under_h0, under_h1 in chances)

    def verdict(self, counts: Sequence[int]) -> Verdict | None:
        """The hypothesis to accept, or None while more games are needed."""
        lower, upper = BOUNDS
        llr = self.llr(counts)
        return "H0" if llr <= lower else "H1" if llr >= upper else None


def _fit_logistic(seen: Sequence[float], lead: float) -> list[float]:
    return _likeliest(
        seen, [score - elo.expected_score(lead) for score in elo.outcome_scores(len(seen))]
    )


def _fit_normalized(seen: Sequence[float], lead: float) -> list[float]:
    """Solve mean - ½ = t × deviation, by repeatedly making that condition linear."""
    t = lead / elo.normalized_scale(len(seen))
    chances = [1.0] * len(seen)
    for _ in range(10):
        mean, deviation = elo.mean_and_deviation(chances)
        excess = [
            score - 0.5 - t * (deviation + (score - mean) ** 2 / deviation) / 2
            for score in elo.outcome_scores(len(seen))
        ]
        chances = _likeliest(seen, excess)
    return chances


def _likeliest(seen: Sequence[float], excess: Sequence[float]) -> list[float]:
    """The distribution that best explains `seen` among those under which `excess` averages 0.

    It has the form seen / (1 + x × excess), where bisection finds the Lagrange multiplier x.
    """
    terms = list(zip(seen, excess, strict=True))
    low, high = -1 / max(excess), -1 / min(excess)
    for _ in range(48):
        x = (low + high) / 2
        if sum(count * value / (1 + x * value) for count, value in terms) > 0:
            low = x
        else:
            high = x
    total = sum(seen)
    return [count / total / (1 + x * value) for count, value in terms]
