"""The cells, lines and symmetries of a board, as tables.

Pegs are numbered in reading order, and cell = level * pegs + peg. On a 4×4×4 board:

    level 0          level 1          level 2          level 3
     0  1  2  3      16 17 18 19      32 33 34 35      48 49 50 51
     4  5  6  7      20 21 22 23      36 37 38 39      52 53 54 55
     8  9 10 11      24 25 26 27      40 41 42 43      56 57 58 59
    12 13 14 15      28 29 30 31      44 45 46 47      60 61 62 63
"""

import itertools

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Ints

_DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
"""The 13 directions as (level, y, x) steps, each leading to a higher cell number."""


@cython.final
@cython.cclass
class Geometry(PerThread):
    """A line is `k` cells, evenly spaced. A *crossing* is one line passing through one cell.

    The crossings of a cell are those from `first_crossing[cell]` up to `first_crossing[cell + 1]`.
    """

    height: Int
    k: Int
    pegs: Int
    cells: Int
    lines: Int
    peg_of: Ints
    level_of: Ints
    line_start: Ints
    line_stride: Ints
    first_crossing: Ints
    crossing_line: Ints
    crossing_place: Ints  # which of the line's k cells it is
    symmetries: Int  # how many; the first changes nothing
    mirrored: Ints  # [symmetry * pegs + peg]: where that peg goes

    def __init__(self, width: Int, length: Int, height: Int, k: Int) -> None:
        super().__init__()
        self.height = height
        self.k = k
        self.pegs = width * length
        self.cells = self.pegs * height
        self.peg_of = self.new_ints(self.cells)
        self.level_of = self.new_ints(self.cells)
        for cell in range(self.cells):
            self.peg_of[cell] = cell % self.pegs
            self.level_of[cell] = cell // self.pegs
        self._find_lines(width, length)
        self._find_crossings()
        self._find_symmetries(width, length)

    @cython.cfunc
    @cython.nogil
    def is_on_upper_odd_level(self, cell: Int) -> cython.bint:
        """Whether it is on level 3, 5, 7 or the like. `level_of` counts from 0."""
        return (self.level_of[cell] > 0) & (self.level_of[cell] & 1 == 0)

    @cython.cfunc
    @cython.nogil
    def line_cell(self, line: Int, place: Int) -> Int:
        return self.line_start[line] + place * self.line_stride[line]

    def _find_lines(self, width: Int, length: Int) -> None:
        self.line_start = self.new_ints(13 * self.cells)
        self.line_stride = self.new_ints(13 * self.cells)
        self.lines = 0
        for direction in _DIRECTIONS if self.k > 1 else _DIRECTIONS[:1]:
            up: Int = direction[0]
            down_rows: Int = direction[1]
            right: Int = direction[2]
            for cell in range(self.cells):
                end_x = cell % width + right * (self.k - 1)
                end_y = cell % self.pegs // width + down_rows * (self.k - 1)
                end_level = cell // self.pegs + up * (self.k - 1)
                if 0 <= end_x < width and 0 <= end_y < length and end_level < self.height:
                    self.line_start[self.lines] = cell
                    self.line_stride[self.lines] = up * self.pegs + down_rows * width + right
                    self.lines += 1

    def _find_crossings(self) -> None:
        """Sort the crossings by cell: count each cell's, then fill its share from the end."""
        self.first_crossing = self.new_ints(self.cells + 1)
        self.crossing_line = self.new_ints(self.lines * self.k)
        self.crossing_place = self.new_ints(self.lines * self.k)
        for line in range(self.lines):
            for place in range(self.k):
                self.first_crossing[self.line_cell(line, place)] += 1
        for cell in range(self.cells):
            self.first_crossing[cell + 1] += self.first_crossing[cell]
        for line in range(self.lines):
            for place in range(self.k):
                cell = self.line_cell(line, place)
                self.first_crossing[cell] -= 1
                self.crossing_line[self.first_crossing[cell]] = line
                self.crossing_place[self.first_crossing[cell]] = place

    def _find_symmetries(self, width: Int, length: Int) -> None:
        """Two mirrors, and on a square board a swap of x and y, in every combination."""
        self.symmetries = 8 if width == length else 4
        self.mirrored = self.new_ints(self.symmetries * self.pegs)
        for symmetry in range(self.symmetries):
            for peg in range(self.pegs):
                x = width - 1 - peg % width if symmetry & 1 else peg % width
                y = length - 1 - peg // width if symmetry & 2 else peg // width
                image = x * width + y if symmetry & 4 else y * width + x
                self.mirrored[symmetry * self.pegs + peg] = image
