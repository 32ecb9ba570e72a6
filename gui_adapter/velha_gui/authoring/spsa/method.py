"""Simultaneous perturbation stochastic approximation (SPSA), after James Spall.

Every variable is moved up or down at random, all at once. That engine, `plus`, plays a pair of
games against `minus`, in which each variable is moved the other way. The values then go a little
towards the winner's. One pair is mostly noise, but the noise cancels and the slope does not.
"""

import math
import random
from collections.abc import Sequence

from msgspec import Struct

from velha_gui.authoring.spsa.variables import Variable

STEP_DECAY = 0.101
GAIN_DECAY = 0.602
"""Spall's exponents, by which the steps and the changes shrink during a run."""
STABILITY = 0.1
"""The changes shrink as if this share of the run had come before it, or the first would be wild."""


def default_rate(games: int) -> float:
    """A short run must move quickly. A long one can afford to be less noisy."""
    return min(1 / math.sqrt(games), 0.1)


class Trial(Struct, frozen=True):
    """The options of the two sides of a pair of games."""

    plus: dict[str, int]
    minus: dict[str, int]
    changes: dict[str, float]
    """What each value gains for each game by which `plus` wins the pair."""


class Spsa(Struct, frozen=True):
    variables: Sequence[Variable]
    pairs: int
    rate: float
    """At the end of the run, a won game moves each value by this share of its step."""
    seed: int

    def trial(self, values: dict[str, float], number: int) -> Trial:
        """The pair with this number, from 1 up."""
        rng, done = random.Random(f"{self.seed} {number}"), number / self.pairs
        widening = done**-STEP_DECAY
        gain = self.rate * ((STABILITY + 1) / (STABILITY + done)) ** GAIN_DECAY / widening
        trial = Trial({}, {}, {})
        for each in self.variables:
            step = each.step if rng.random() < 0.5 else -each.step
            # Rounding at random lets a fraction count: 2.25 is played as 3 one time in four.
            value = values[each.name] + rng.random()
            trial.plus[each.name] = math.floor(each.clamped(value + widening * step))
            trial.minus[each.name] = math.floor(each.clamped(value - widening * step))
            trial.changes[each.name] = gain * step
        return trial

    def updated(self, values: dict[str, float], trial: Trial, lead: float) -> dict[str, float]:
        """`lead` is the wins of `plus` less its losses. The values may have moved meanwhile."""
        return {
            each.name: each.clamped(values[each.name] + lead * trial.changes[each.name])
            for each in self.variables
        }
