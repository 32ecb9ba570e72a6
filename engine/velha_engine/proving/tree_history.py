"""The history of the moves that the tree has chosen.

As in the solver, repeating the same replies leads to transpositions, which keep the tree small.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_STEP = 1 / 3


class Placement(NamedTuple):
    """A move, by the cell where its bead lands."""

    peg: int
    level: int


class TreeHistory:
    """A move has a score from -1 to 1 for each ply, and another for each previous move."""

    def __init__(self) -> None:
        self._scores: dict[tuple[object, Placement], float] = defaultdict(float)

    def discount(self, beads: int, last: Placement | None, move: Placement) -> float:
        """A factor for the cost of a move."""
        return math.exp(-sum(self._scores[row, move] for row in _rows(beads, last)))

    def choose(
        self, beads: int, last: Placement | None, chosen: Placement, among: Iterable[Placement]
    ) -> None:
        for move in among:
            step = _STEP if move == chosen else -_STEP / 4
            for row in _rows(beads, last):
                self._scores[row, move] += step - self._scores[row, move] * abs(step)


def _rows(beads: int, last: Placement | None) -> tuple[object, object]:
    return beads, (beads % 2, last)
