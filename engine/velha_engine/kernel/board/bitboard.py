"""The board for up to 64 cells and 128 lines: each set of cells is one machine word.

`wide_board.py` has the same methods for larger boards, and the rest of the kernel uses only those.
A *threat* is an empty cell that would complete a line; it *floats* until it is playable.
Colours are 0 for White and 1 for Black.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import (
        bit,
        count_bits,
        extract_bits,
        lowest_bit,
        scramble,
    )
    from velha_engine.kernel.native.types import Bits, Int, Ints, Words


@cython.final
@cython.cclass
class Board(PerThread):
    """`mine` and `my_threats` belong to the side to move."""

    geometry: Geometry
    beads: Int
    mine: Bits
    theirs: Bits
    my_threats: Bits  # these two may also hold taken cells, which mean nothing
    their_threats: Bits
    promised: Bits  # beads that make no threats: see `solver/subgames.py`
    playable: Bits  # the lowest empty cell of each peg
    all_cells: Bits
    top_levels: Bits  # the top level, and every second level below it
    odd_levels: Bits  # levels 3, 5, 7 and so on
    level_shift: Int
    padded_lines: Int  # the lines, and copies of the last to fill a whole vector register
    line_masks: Words
    crossing_masks: Words
    around_masks: Words  # [cell]: all the lines through it
    peg_masks: Words
    earlier_threats: Words
    is_flat_four: cython.bint  # whether its lines are like Connect Four's, so that shifts find them
    strides: Words  # [direction]: the step from one cell of a line to the next
    line_starts: Words  # [direction]: the cells on which such a line starts

    def __init__(self, geometry: Geometry) -> None:
        super().__init__()
        self.geometry = geometry
        self.level_shift = geometry.pegs - 1
        self.padded_lines = (geometry.lines + 7) // 8 * 8
        self.line_masks = self.new_words(self.padded_lines)
        self.crossing_masks = self.new_words(geometry.lines * geometry.k + 7)
        self.around_masks = self.new_words(geometry.cells)
        self.peg_masks = self.new_words(geometry.pegs)
        self.earlier_threats = self.new_words(geometry.cells)
        self.all_cells = self.top_levels = self.odd_levels = 0
        for cell in range(geometry.cells):
            self.all_cells |= bit(cell)
            self.peg_masks[geometry.peg_of[cell]] |= bit(cell)
            if (geometry.height - cell // geometry.pegs) & 1:
                self.top_levels |= bit(cell)
            if geometry.is_on_upper_odd_level(cell):
                self.odd_levels |= bit(cell)
        for line in range(self.padded_lines):
            for place in range(geometry.k):
                cell = geometry.line_cell(min(line, geometry.lines - 1), place)
                self.line_masks[line] |= bit(cell)
        for crossing in range(geometry.lines * geometry.k):
            self.crossing_masks[crossing] = self.line_masks[geometry.crossing_line[crossing]]
        for cell in range(geometry.cells):
            for crossing in range(geometry.first_crossing[cell], geometry.first_crossing[cell + 1]):
                self.around_masks[cell] |= self.crossing_masks[crossing]
        self._find_directions()

    def _find_directions(self) -> None:
        """Sort the lines into the four directions of a board with one row of pegs."""
        geometry, pegs = self.geometry, self.geometry.pegs
        strides = [1, pegs - 1, pegs, pegs + 1]
        self.is_flat_four = geometry.k == 4 and pegs <= 16
        self.strides, self.line_starts = self.new_words(4), self.new_words(4)
        for line in range(geometry.lines):
            if (stride := geometry.line_stride[line]) in strides:
                direction: Int = strides.index(stride)
                self.strides[direction] = stride
                self.line_starts[direction] |= bit(geometry.line_start[line])
            else:
                self.is_flat_four = False

    def load(self, white: list[int], black: list[int]) -> None:
        """Set up the position with beads on these cells. Nobody has won it."""
        self.beads = len(white) + len(black)
        self.mine = self.theirs = self.promised = 0
        for cell in black if self.beads & 1 else white:
            self.mine |= bit(cell)
        for cell in white if self.beads & 1 else black:
            self.theirs |= bit(cell)
        empty: Bits = self.empty()
        self.playable = empty & ~self.above(empty)
        self.my_threats = self.threats_of(self.mine)
        self.their_threats = self.threats_of(self.theirs)

    @cython.cfunc
    @cython.nogil
    def threats_of(self, cells: Bits) -> Bits:
        threats: Bits = 0
        for line in range(self.padded_lines):
            threats |= _if_single(self.line_masks[line] & ~cells)
        return threats

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _threats_by_shifts(self, cells: Bits) -> Bits:
        """`threats_of`, for all lines of a direction at once. With four directions that is faster.

        A bit of `second` stands for the line that starts there, and says if it has its second cell.
        """
        threats: Bits = 0
        for direction in range(4):
            stride, starts = self.strides[direction], self.line_starts[direction]
            second, third, fourth = cells >> stride, cells >> 2 * stride, cells >> 3 * stride
            front, back = starts & cells & second, starts & third & fourth
            threats |= back & second | (back & cells) << stride
            threats |= (front & fourth) << 2 * stride | (front & third) << 3 * stride
        return threats

    @cython.cfunc
    @cython.nogil
    def empty(self) -> Bits:
        return self.all_cells & ~(self.mine | self.theirs)

    @cython.cfunc
    @cython.nogil
    def above(self, cells: Bits) -> Bits:
        """The cells one level up. Two shifts, since C cannot shift by 64 at once."""
        return cells << self.level_shift << 1 & self.all_cells

    @cython.cfunc
    @cython.nogil
    def below(self, cells: Bits) -> Bits:
        return cells >> self.level_shift >> 1

    @cython.cfunc
    @cython.nogil
    def upwards(self, cells: Bits) -> Bits:
        """These cells, and all the cells above them."""
        shift: Int = self.geometry.pegs
        while shift < self.geometry.cells:
            cells |= cells << shift
            shift *= 2
        return cells & self.all_cells

    @cython.cfunc
    @cython.nogil
    def play(self, cell: Int) -> Int:
        """Put the mover's bead on a playable cell that does not win."""
        mine = self.mine | bit(cell)
        threats = self.my_threats
        self.earlier_threats[self.beads] = threats
        if self.is_flat_four:
            threats |= self._threats_by_shifts(mine & ~self.promised)
        else:
            lacking = ~mine | self.promised
            crossing: Int = self.geometry.first_crossing[cell]
            while crossing < self.geometry.first_crossing[cell + 1]:
                # Eight at a time is faster, and the next cell's lines only show threats again.
                for lane in range(8):
                    threats |= _if_single(self.crossing_masks[crossing + lane] & lacking)
                crossing += 8
        self.mine, self.theirs = self.theirs, mine
        self.my_threats, self.their_threats = self.their_threats, threats
        self.playable ^= bit(cell) | self.above(bit(cell))
        self.beads += 1
        return 0

    @cython.cfunc
    @cython.nogil
    def undo(self, cell: Int) -> Int:
        """Take back the last move, which was on `cell`."""
        self.beads -= 1
        self.playable ^= bit(cell) | self.above(bit(cell))
        self.mine, self.theirs = self.theirs ^ bit(cell), self.mine
        self.my_threats, self.their_threats = self.earlier_threats[self.beads], self.my_threats
        return 0

    @cython.cfunc
    @cython.nogil
    def safe_moves(self, moves: Ints, start: Int) -> Int:
        """List from `moves[start]` the cells that allow no winning reply; return the list's end."""
        return list_cells(self.safe_cells(), moves, start)

    @cython.cfunc
    @cython.nogil
    def can_win(self) -> cython.bint:
        return self.playable & self.my_threats != 0

    @cython.cfunc
    @cython.nogil
    def count_safe_moves(self) -> Int:
        return count_bits(self.safe_cells())

    @cython.cfunc
    @cython.nogil
    def safe_cells(self) -> Bits:
        blocks = self.playable & self.their_threats
        if count_bits(blocks) > 1:
            return 0
        return (blocks or self.playable) & ~self.below(self.their_threats)

    @cython.cfunc
    @cython.nogil
    def forcing_moves(self, moves: Ints, start: Int) -> Int:
        """List the safe moves that threaten to win at once, except along one peg."""
        forcing = self.below(self.my_threats)
        for line in range(self.padded_lines):
            missing = self.line_masks[line] & (~self.mine | self.promised)
            rest = missing & (missing - 1)
            forcing |= 0 if rest & (rest - 1) | missing & ~self.playable else missing
        return list_cells(forcing & self.safe_cells(), moves, start)

    @cython.cfunc
    @cython.nogil
    def beads_of(self, colour: Int) -> Bits:
        return self.theirs if (colour ^ self.beads) & 1 else self.mine

    @cython.cfunc
    @cython.nogil
    def marks(self, crossing: Int, colour: Int) -> Int:
        """A bit for each place on the crossing's line that holds a bead of this colour.

        A promised bead counts for both colours, so the evaluation sees no open line through it.
        """
        return extract_bits(self.beads_of(colour) | self.promised, self.crossing_masks[crossing])

    @cython.cfunc
    @cython.nogil
    def count(self, crossing: Int, colour: Int) -> Int:
        """How many beads of this colour the crossing's line holds."""
        return count_bits(self.beads_of(colour) & self.crossing_masks[crossing])

    @cython.cfunc
    @cython.nogil
    def threatened_pegs(self, pegs: Ints) -> Int:
        """List the pegs on which either side has a threat, and return how many there are."""
        threats = (self.my_threats | self.their_threats) & self.empty()
        count: Int = 0
        while threats:
            pegs[count] = self.geometry.peg_of[lowest_bit(threats)]
            threats &= ~self.peg_masks[pegs[count]]
            count += 1
        return count

    @cython.cfunc
    @cython.nogil
    def peg_height(self, peg: Int) -> Int:
        return count_bits((self.mine | self.theirs) & self.peg_masks[peg])

    @cython.cfunc
    @cython.nogil
    def peg_beads(self, peg: Int, colour: Int) -> Int:
        """A bit for each level of the peg that holds a bead of this colour."""
        return extract_bits(self.beads_of(colour), self.peg_masks[peg])

    @cython.cfunc
    @cython.nogil
    def peg_threats(self, peg: Int, colour: Int) -> Int:
        """A bit for each empty cell of the peg, from the lowest, that is this colour's threat."""
        threats = self.their_threats if (colour ^ self.beads) & 1 else self.my_threats
        return extract_bits(threats, self.peg_masks[peg] & ~(self.mine | self.theirs))

    @cython.cfunc
    @cython.nogil
    def key_size(self) -> Int:
        """How many words name a position in full."""
        return 3

    @cython.cfunc
    @cython.nogil
    def write_key(self, key: Words, start: Int) -> Int:
        key[start] = self.mine
        key[start + 1] = self.theirs
        key[start + 2] = self.promised
        return 0

    @cython.cfunc
    @cython.nogil
    def hash(self) -> Bits:
        """One word that two positions are very unlikely to share."""
        return _hash(self.mine, self.theirs) ^ self.promised

    @cython.cfunc
    @cython.nogil
    def hash_after(self, cell: Int) -> Bits:
        """The `hash` after a move, without playing it."""
        return _hash(self.theirs, self.mine | bit(cell)) ^ self.promised

    @cython.cfunc
    @cython.nogil
    def hash_around(self, cell: Int) -> Bits:
        """A hash of the beads on the lines through a cell."""
        around = self.around_masks[cell]
        return _hash((self.mine | self.promised) & around, (self.theirs | self.promised) & around)

    @cython.cfunc
    @cython.nogil
    def hash_of_threats(self) -> Bits:
        """For estimates only, like the next: only its high bits are well mixed."""
        empty = self.empty()
        return scramble(scramble(self.my_threats & empty) ^ self.their_threats & empty)

    @cython.cfunc
    @cython.nogil
    def hash_of_odd_levels(self) -> Bits:
        return scramble(scramble(self.mine & self.odd_levels) ^ self.theirs & self.odd_levels)


@cython.cfunc
@cython.nogil
def _hash(mine: Bits, theirs: Bits) -> Bits:
    return scramble(scramble(scramble(scramble(mine)) ^ theirs))


@cython.cfunc
@cython.nogil
def _if_single(cells: Bits) -> Bits:
    """The same set if it has one cell, else none."""
    return 0 if cells & (cells - 1) else cells


@cython.cfunc
@cython.nogil
def list_cells(cells: Bits, moves: Ints, end: Int) -> Int:
    while cells:
        moves[end] = lowest_bit(cells)
        end += 1
        cells &= cells - 1
    return end
