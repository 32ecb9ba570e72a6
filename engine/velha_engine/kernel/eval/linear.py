"""The evaluation for any board: a sum of weights for open lines and floating threats.

Every feature is worth one weight, for its colour and against the other. The weights are:

    0 to 14   an open line that lacks 1, 2, 3, 4 or more beads: lying low, lying high, or upright
    15 to 26  a peg's lowest threat: see `_threat_weight`
    27        two threats of one colour, one on top of the other
    28        the move
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.eval.features import Features
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import count_bits, lowest_bit
    from velha_engine.kernel.native.types import Int, Ints

FIRST_THREAT_WEIGHT = cython.declare(cython.const[cython.int], 15)
STACKED_WEIGHT = cython.declare(cython.const[cython.int], 27)
TEMPO_WEIGHT = cython.declare(cython.const[cython.int], 28)
COUNTS = cython.declare(cython.const[cython.int], 16)
"""A line that is not complete holds 0 to 15 beads of a colour."""


@cython.final
@cython.cclass
class Linear(PerThread):
    """Lines are totalled move by move; the few pegs with threats are looked at when asked."""

    features: Features
    board: Board
    geometry: Geometry
    weights: Ints
    worth: Ints  # [feature]: to White
    gains: Ints  # [kind][own beads][other beads]: to the side that has just added one to a line
    first_gain: Ints  # [crossing]: where the gains for its kind of line begin
    line_totals: Ints  # [beads]: to White, along the path being searched
    pegs: Ints

    def __init__(self, features: Features, weights: tuple[int, ...]) -> None:
        super().__init__()
        self.features = features
        self.board = features.board
        self.geometry = geometry = features.geometry
        self.weights = self.new_ints(TEMPO_WEIGHT + 1)
        for index in range(TEMPO_WEIGHT + 1):
            self.weights[index] = weights[index]
        self.worth = self.new_ints(features.size)
        self.gains = self.new_ints(3 * COUNTS * COUNTS)
        self.first_gain = self.new_ints(geometry.lines * geometry.k)
        self.line_totals = self.new_ints(geometry.cells + 1)
        self.pegs = self.new_ints(geometry.pegs)
        self._value_lines()
        self._value_gains()
        self._value_pegs()

    @cython.cfunc
    def _kind(self, line: Int) -> Int:
        """0 for a line that lies low, 1 high, 2 upright."""
        if self.geometry.line_stride[line] == self.geometry.pegs:
            return 2
        ends = self.geometry.line_cell(line, 0) + self.geometry.line_cell(line, self.geometry.k - 1)
        return ends >= self.geometry.cells

    @cython.cfunc
    def _line_weight(self, kind: Int, beads: Int) -> Int:
        return self.weights[3 * min(self.geometry.k - beads - 1, 4) + kind] if beads else 0

    def _value_lines(self) -> None:
        for line in range(self.geometry.lines):
            for pattern in range(1, self.features.patterns):
                marks: Int = (1 << pattern) - 1 if self.features.counts_only else pattern
                weight = self._line_weight(self._kind(line), count_bits(marks))
                self.worth[self.features.of_line(line, 0, marks)] = weight
                self.worth[self.features.of_line(line, 1, marks)] = -weight

    def _value_gains(self) -> None:
        for crossing in range(self.geometry.lines * self.geometry.k):
            kind = self._kind(self.geometry.crossing_line[crossing])
            self.first_gain[crossing] = kind * COUNTS * COUNTS
        for kind in range(3):
            for beads in range(1, self.geometry.k):
                weight = self._line_weight(kind, beads)
                longer = weight - self._line_weight(kind, beads - 1)
                self.gains[(kind * COUNTS + beads) * COUNTS] = longer
                self.gains[(kind * COUNTS + 1) * COUNTS + beads] = weight  # spoils the other's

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
    def start(self) -> Int:
        """Total the lines in a list of all the features."""
        total: Int = 0
        for index in range(self.features.count):
            if self.features.added[index] >= self.features.first_line:
                total += self.worth[self.features.added[index]]
        self.line_totals[self.board.beads] = total
        return 0

    @cython.cfunc
    @cython.nogil
    def update(self, cell: Int) -> Int:
        """Total the lines from the last position's, after a move on `cell`."""
        beads = self.board.beads
        colour = ~beads & 1
        gain: Int = 0
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            own = self.board.count(crossing, colour)
            other = self.board.count(crossing, 1 - colour)
            gain += self.gains[self.first_gain[crossing] + own * COUNTS + other]
        self.line_totals[beads] = self.line_totals[beads - 1] + (-gain if colour else gain)
        return 0

    @cython.cfunc
    @cython.nogil
    def evaluate(self, beads: Int) -> Int:
        """The score for the side to move."""
        total: Int = self.line_totals[beads]
        for index in range(self.board.threatened_pegs(self.pegs)):
            total += self.worth[self.features.of_peg(self.pegs[index])]
        return (-total if beads & 1 else total) + self.weights[TEMPO_WEIGHT]
