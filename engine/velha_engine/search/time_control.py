"""How long to think."""

import math
from typing import NamedTuple

from velha_protocol import Limit, Position

OVERHEAD = 0.002
"""Seconds for a move to reach whoever holds the clock."""
SOLVED_CELLS = 28
"""With so few empty cells the solver answers at once, so the earlier moves share the clock."""


class TimeLimits(NamedTuple):
    """In seconds: start no deeper search after `optimum`, and stop searching at `maximum`."""

    optimum: float
    maximum: float


def time_limits(position: Position, limit: Limit) -> TimeLimits:
    optimum = maximum = math.inf
    left, increment = limit.clock(position.turn)
    if left is not None:
        empty = position.game.cells - len(position.beads)
        moves_to_go = min(max(empty - SOLVED_CELLS, 0) / 2 + 4, 40 + empty / 16)
        spare = max(left / 1000 - OVERHEAD * min(empty / 2, 25), left / 4000)
        share = spare / moves_to_go + 0.8 * increment / 1000
        maximum = min(3 * share, _less_overhead(0.4 * left / 1000, OVERHEAD))
        optimum = 0.7 * share
    if limit.movetime is not None:
        maximum = min(maximum, _less_overhead(limit.movetime / 1000, OVERHEAD / 2))
    return TimeLimits(optimum, maximum)


def _less_overhead(seconds: float, overhead: float) -> float:
    """However short the time is, most of it goes to the search."""
    return max(seconds - overhead, 0.8 * seconds)


def time_factor(steady_plies: int, score_drop: int) -> float:
    """A factor for `optimum`: more when the best move has just changed or the score is falling."""
    return max(1.4 - 0.15 * steady_plies, 0.65) + min(max(score_drop, 0), 100) / 200
