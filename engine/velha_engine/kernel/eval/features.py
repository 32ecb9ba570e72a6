"""What the evaluations see of a position: a set of numbered features.

    beads   a colour on a cell
    lines   a line that only one colour has entered, and which of its places that colour holds
    pegs    a peg's height, and whose threats float on its next four cells, wherever it stands

The peg features tell a threat's level, what lies under it, and so how many safe moves each side
has left. A move changes few features, and `list_move` and `list_pegs` list just those.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit, scramble
    from velha_engine.kernel.native.types import Bits, Int, Ints, Shorts

PEG_VIEW = cython.declare(cython.const[cython.int], 4)
"""How many empty cells of a peg its feature shows."""
MAX_LINE_PATTERNS = cython.declare(cython.const[cython.int], 8192)
"""A board with more patterns than this only counts the beads on each line."""


@cython.final
@cython.cclass
class Features(PerThread):
    """Numbers run through the peg features, then the beads, then the lines."""

    board: Board
    geometry: Geometry
    size: Int
    first_of_height: Ints
    first_bead: Int
    first_line: Int
    nothing: Int  # stands for no feature: the first line with no beads, which is never listed
    counts_only: cython.bint
    patterns: Int  # for each line and colour
    line_offsets: Ints  # [crossing]: how far after `first_line` the features of its line begin
    line_crossings: Ints  # [line]: one of its crossings
    pattern_of: Ints  # [2 * marks + colour]: which of them that is
    peg_stride: Int  # the pegs, rounded up to fill whole vector registers
    peg_features: Shorts  # [beads][peg]: each peg's, along the path being searched
    added: Ints
    removed: Ints  # [index]: the feature that `added[index]` replaces
    count: Int  # in each of these lists

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.geometry = geometry = board.geometry
        self.first_of_height = self.new_ints(geometry.height + 2)
        for height in range(geometry.height + 1):
            features: Int = bit(2 * self.cells_in_view(height))
            self.first_of_height[height + 1] = self.first_of_height[height] + features
        self.first_bead = self.first_of_height[geometry.height + 1]
        self.nothing = self.first_line = self.first_bead + 2 * geometry.cells
        self.counts_only = geometry.lines << geometry.k > MAX_LINE_PATTERNS
        self.patterns = geometry.k if self.counts_only else (1 << geometry.k) - 1
        self.size = self.first_line + 2 * geometry.lines * self.patterns
        self.line_offsets = self.new_ints(geometry.lines * geometry.k)
        self.line_crossings = self.new_ints(geometry.lines)
        for crossing in range(geometry.lines * geometry.k):
            self.line_crossings[geometry.crossing_line[crossing]] = crossing
            self.line_offsets[crossing] = 2 * geometry.crossing_line[crossing] * self.patterns
        self.pattern_of = self.new_ints(2 << geometry.k)
        for marks in range(2 << geometry.k):
            self.pattern_of[marks] = self.of_line(0, marks & 1, marks >> 1) - self.first_line
        self.peg_stride = (geometry.pegs + 15) // 16 * 16
        self.peg_features = self.new_shorts((geometry.cells + 1) * self.peg_stride)
        self.added = self.new_ints(self.most_at_once())
        self.removed = self.new_ints(self.most_at_once())

    @cython.cfunc
    @cython.nogil
    def most_at_once(self) -> Int:
        """Room enough for a position's features, or a move's changes."""
        return 2 * self.geometry.lines + self.geometry.cells + self.geometry.pegs + 3

    @cython.cfunc
    @cython.nogil
    def cells_in_view(self, height: Int) -> Int:
        return min(PEG_VIEW, self.geometry.height - height)

    @cython.cfunc
    @cython.nogil
    def of_peg(self, peg: Int) -> Int:
        height = self.board.peg_height(peg)
        white = self.board.peg_threats(peg, 0) & (1 << PEG_VIEW) - 1
        black = self.board.peg_threats(peg, 1) & (1 << PEG_VIEW) - 1
        return self.first_of_height[height] + (white | black << self.cells_in_view(height))

    @cython.cfunc
    @cython.nogil
    def of_line(self, line: Int, colour: Int, marks: Int) -> Int:
        pattern = count_bits(marks) if self.counts_only else marks
        return self.first_line + (2 * line + colour) * self.patterns + pattern

    @cython.cfunc
    @cython.nogil
    def list_all(self) -> Int:
        """Make `added` the features of the position on the board, which replace nothing."""
        pegs, here = self.geometry.pegs, self.board.beads * self.peg_stride
        self.count = 0
        for peg in range(pegs):
            self.peg_features[here + peg] = self._replace(self.nothing, self.of_peg(peg))
            for level in range(self.board.peg_height(peg)):
                colour = self.board.peg_beads(peg, 1) >> level & 1
                self._replace(self.nothing, self.first_bead + 2 * (level * pegs + peg) + colour)
        for line in range(self.geometry.lines):
            white = self.board.marks(self.line_crossings[line], 0)
            black = self.board.marks(self.line_crossings[line], 1)
            self._replace(self.nothing, self.of_line(line, black != 0, white | black))
            self.count -= (white == 0) == (black == 0)  # a branch here could not be predicted
        return 0

    @cython.cfunc
    @cython.nogil
    def _replace(self, old: Int, new: Int) -> Int:
        self.removed[self.count] = old
        self.added[self.count] = new
        self.count += 1
        return new

    @cython.cfunc
    @cython.nogil
    def hash_of_move(self, cell: Int, colour: Int) -> Bits:
        """A hash of all that `list_move` depends on."""
        return scramble(self.board.hash_around(cell) ^ 2 * cell + colour + 1)

    @cython.cfunc
    @cython.nogil
    def list_move(self, cell: Int, colour: Int) -> cython.bint:
        """List a bead, played or not, and its lines. Say whether it makes a threat."""
        added, removed, pattern_of = self.added, self.removed, self.pattern_of
        nothing, first = self.nothing, self.geometry.first_crossing
        added[0], removed[0] = self.first_bead + 2 * cell + colour, nothing
        count: Int = 1
        fullest: Int = 0
        for crossing in range(first[cell], first[cell + 1]):
            # Multiply by each condition: a branch here could not be predicted.
            place: Int = bit(self.geometry.crossing_place[crossing])
            own: Int = self.board.marks(crossing, colour) | place
            other = self.board.marks(crossing, 1 - colour)
            gone: Int = 2 * (own ^ place | other) + (colour ^ (other != 0))
            line: Int = self.line_offsets[crossing]
            added[count] = nothing + (other == 0) * (line + pattern_of[2 * own + colour])
            removed[count] = nothing + ((own == place) != (other == 0)) * (line + pattern_of[gone])
            count += 1
            fullest = max(fullest, count_bits(own) - count_bits(other))
        self.count = count
        return fullest == self.geometry.k - 1

    @cython.cfunc
    @cython.nogil
    def list_pegs(self, cell: Int, threatens: cython.bint) -> Int:
        """List the pegs that the last move changed. The position before it has been seen."""
        self._inherit_peg_features()
        self.count = 0
        self._update_peg(self.geometry.peg_of[cell])
        if threatens:
            self._update_threatened_pegs(cell, ~self.board.beads & 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def list_quiet_peg(self, cell: Int) -> Int:
        """`list_pegs`, before a move that makes no threat, on a peg that has none."""
        level = self.geometry.level_of[cell]
        self.count = 0
        return self._replace(self.first_of_height[level], self.first_of_height[level + 1])

    @cython.cfunc
    @cython.nogil
    def _inherit_peg_features(self) -> Int:
        features, here = self.peg_features, self.board.beads * self.peg_stride
        for peg in range(16):
            features[here + peg] = features[here - self.peg_stride + peg]
        for peg in range(16, self.peg_stride):
            features[here + peg] = features[here - self.peg_stride + peg]
        return 0

    @cython.cfunc
    @cython.nogil
    def _update_threatened_pegs(self, cell: Int, colour: Int) -> Int:
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            own = self.board.marks(crossing, colour)
            if count_bits(own) == self.geometry.k - 1:
                line = self.geometry.crossing_line[crossing]
                threat = self.geometry.line_cell(line, lowest_bit(~own))
                self._update_peg(self.geometry.peg_of[threat])
        return 0

    @cython.cfunc
    @cython.nogil
    def _update_peg(self, peg: Int) -> Int:
        place = self.board.beads * self.peg_stride + peg
        self.peg_features[place] = self._replace(self.peg_features[place], self.of_peg(peg))
        return 0
