"""The evaluation for any board: a sum of weights for open lines and floating threats.

Every feature is worth one weight, for its colour and against the other. The weights are:

    0 to 14   an open line that lacks 1, 2, 3, 4 or more beads: lying low, lying high, or upright
    15 to 26  a peg's lowest threat: see `_threat_weight`
    27        two threats of one colour, one on top of the other
    28        the move
"""

import cython

from velha_engine.kernel.memory import Arena

if not cython.compiled:
    from velha_engine.kernel.features import Features
    from velha_engine.kernel.geometry import Geometry
    from velha_engine.kernel.primitives import Int, Ints, as_ints, count_bits, lowest_bit

FIRST_THREAT_WEIGHT = cython.declare(cython.const[cython.int], 15)
STACKED_WEIGHT = cython.declare(cython.const[cython.int], 27)
TEMPO_WEIGHT = cython.declare(cython.const[cython.int], 28)


@cython.final
@cython.cclass
class General:
    """Each feature's worth to White, and their total along the line being searched."""

    arena: object
    features: Features
    geometry: Geometry
    weights: Ints
    worth: Ints
    totals: Ints

    def __init__(self, features: Features, weights: tuple[int, ...]) -> None:
        self.arena = arena = Arena()
        self.features = features
        self.geometry = features.geometry
        self.weights = as_ints(arena.take(TEMPO_WEIGHT + 1, 4))
        for index in range(TEMPO_WEIGHT + 1):
            self.weights[index] = weights[index]
        self.worth = as_ints(arena.take(features.size, 4))
        self.totals = as_ints(arena.take(self.geometry.cells + 1, 4))
        self._value_lines()
        self._value_pegs()

    def _value_lines(self) -> None:
        k = self.geometry.k
        for line in range(self.geometry.lines):
            ends = self.geometry.line_cell(line, 0) + self.geometry.line_cell(line, k - 1)
            kind: Int = ends >= self.geometry.cells
            if self.geometry.line_stride[line] == self.geometry.pegs:
                kind = 2
            for pattern in range(1, self.features.patterns):
                marks: Int = (1 << pattern) - 1 if self.features.counts_only else pattern
                weight = self.weights[3 * min(k - count_bits(marks) - 1, 4) + kind]
                self.worth[self.features.of_line(line, 0, marks)] = weight
                self.worth[self.features.of_line(line, 1, marks)] = -weight

    def _value_pegs(self) -> None:
        for height in range(self.geometry.height):
            view = self.features.cells_in_view(height)
            for pattern in range(1 << 2 * view):
                white = pattern & (1 << view) - 1
                black = pattern >> view
                worth = self._threat_weight(height, 0, white, black)
                worth -= self._threat_weight(height, 1, black, white)
                self.worth[self.features.first_of_height[height] + pattern] = worth

    @cython.cfunc
    def _threat_weight(self, height: Int, colour: Int, own: Int, other: Int) -> Int:
        """The worth of one colour's threats on a peg.

        When the board fills up with each bead answered on top, whoever moves last gets the top
        level and every second one below it. So what counts is whether the owner moves last,
        whether the lowest threat is on such a level, and whether it is alone, shared, or above
        one of the opponent's. A threat just above the opponent's is never reached.
        """
        own &= ~(other << 1)
        if own < 2:
            return 0
        gap = lowest_bit(own & ~1)
        moves_last = (self.geometry.cells ^ colour) & 1
        top_level = (self.geometry.height - height - gap) & 1
        rival = 2 if other & (1 << gap) - 1 else other >> gap & 1
        weight: Int = self.weights[FIRST_THREAT_WEIGHT + 4 * rival + 2 * moves_last + top_level]
        return weight + self.weights[STACKED_WEIGHT] if own & own >> 1 else weight

    @cython.cfunc
    @cython.nogil
    def start(self, beads: Int) -> Int:
        self.totals[beads] = self._change()
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def update(self, beads: Int) -> Int:
        self.totals[beads] = self.totals[beads - 1] + self._change()
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def _change(self) -> Int:
        change: Int = 0
        for index in range(self.features.added_count):
            change += self.worth[self.features.added[index]]
        for index in range(self.features.removed_count):
            change -= self.worth[self.features.removed[index]]
        return change

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def evaluate(self, beads: Int) -> Int:
        """The score for the side to move."""
        total: Int = self.totals[beads]
        return (-total if beads & 1 else total) + self.weights[TEMPO_WEIGHT]
