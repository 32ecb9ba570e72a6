"""The board for any size: a word of marks for each line and each peg.

Its methods are those of `bitboard.py`, which describes them.
"""

import cython

from velha_engine.kernel.native.memory import Arena

if not cython.compiled:
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.native.primitives import (
        Bytes,
        Int,
        Ints,
        Words,
        as_bytes,
        as_ints,
        as_words,
        bit,
        lowest_bit,
    )
    from velha_engine.kernel.native.unshared import Unshared


@cython.final
@cython.cclass
class Board(Unshared):
    """Arrays that differ by colour are indexed [2 * item + colour]."""

    arena: object
    geometry: Geometry
    beads: Int
    whole_line: Int
    bit_counts: Bytes  # this board is built for any processor, and not all can count bits
    heights: Ints
    line_marks: Ints
    bead_levels: Ints
    threat_levels: Ints  # as on the bitboard, these may also hold taken cells
    threat_counts: Ints  # for each cell, the lines that lack only it
    open_lines: Ints  # for each colour, the lines that hold none of the other's beads
    bead_bits: Words  # one bit for each cell and colour

    def __init__(self, geometry: Geometry) -> None:
        self.arena = arena = Arena()
        self.geometry = geometry
        self.beads = 0
        self.whole_line = bit(geometry.k) - 1
        self.bit_counts = as_bytes(arena.take(1 << geometry.k, 1))
        for marks in range(1, 1 << geometry.k):
            self.bit_counts[marks] = self.bit_counts[marks >> 1] + (marks & 1)
        self.heights = as_ints(arena.take(geometry.pegs, 4))
        self.line_marks = as_ints(arena.take(2 * geometry.lines, 4))
        self.bead_levels = as_ints(arena.take(2 * geometry.pegs, 4))
        self.threat_levels = as_ints(arena.take(2 * geometry.pegs, 4))
        self.threat_counts = as_ints(arena.take(2 * geometry.cells, 4))
        self.open_lines = as_ints(arena.take(2, 4))
        self.bead_bits = as_words(arena.take(self.key_size(), 8))

    def load(self, white: list[int], black: list[int]) -> None:
        """Set up the position with beads on these cells, lowest first. Nobody has won it."""
        for item in range(2 * self.geometry.lines):
            self.line_marks[item] = 0
        for item in range(2 * self.geometry.cells):
            self.threat_counts[item] = 0
        for item in range(2 * self.geometry.pegs):
            self.heights[item >> 1] = self.bead_levels[item] = 0
            self.threat_levels[item] = bit(self.geometry.height) - 1 if self.geometry.k == 1 else 0
        for item in range(self.key_size()):
            self.bead_bits[item] = 0
        self.open_lines[0] = self.open_lines[1] = self.geometry.lines
        self.beads = 0
        for cell, colour in sorted([(cell, 0) for cell in white] + [(cell, 1) for cell in black]):
            self._add(cell, colour)

    @cython.cfunc
    @cython.nogil
    def play(self, cell: Int) -> Int:
        return self._add(cell, self.beads & 1)

    @cython.cfunc
    @cython.nogil
    def _add(self, cell: Int, colour: Int) -> Int:
        peg = self.geometry.peg_of[cell]
        self._toggle_bead(cell, colour, self.heights[peg])
        self.heights[peg] += 1
        self.beads += 1
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            line = self.geometry.crossing_line[crossing]
            self.open_lines[1 - colour] -= self.line_marks[2 * line + colour] == 0
            self.line_marks[2 * line + colour] ^= bit(self.geometry.crossing_place[crossing])
            self._count_threat(line, colour, 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def undo(self, cell: Int) -> Int:
        peg = self.geometry.peg_of[cell]
        self.beads -= 1
        self.heights[peg] -= 1
        colour = self.beads & 1
        self._toggle_bead(cell, colour, self.heights[peg])
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            line = self.geometry.crossing_line[crossing]
            self._count_threat(line, colour, -1)
            self.line_marks[2 * line + colour] ^= bit(self.geometry.crossing_place[crossing])
            self.open_lines[1 - colour] += self.line_marks[2 * line + colour] == 0
        return 0

    @cython.cfunc
    @cython.nogil
    def _toggle_bead(self, cell: Int, colour: Int, level: Int) -> Int:
        self.bead_levels[2 * self.geometry.peg_of[cell] + colour] ^= bit(level)
        self.bead_bits[cell >> 5] ^= bit(2 * (cell & 31) + colour)
        return 0

    @cython.cfunc
    @cython.nogil
    def _count_threat(self, line: Int, colour: Int, change: Int) -> Int:
        """If the line lacks just one cell, count it in or out of that cell's threats."""
        missing = self.whole_line ^ self.line_marks[2 * line + colour]
        if missing & (missing - 1) == 0:
            cell = self.geometry.line_cell(line, lowest_bit(missing))
            before = self.threat_counts[2 * cell + colour]
            self.threat_counts[2 * cell + colour] = before + change
            if before == 0 or before + change == 0:
                level = cell // self.geometry.pegs
                self.threat_levels[2 * self.geometry.peg_of[cell] + colour] ^= bit(level)
        return 0

    @cython.cfunc
    @cython.nogil
    def safe_moves(self, moves: Ints, start: Int) -> Int:
        end = start
        blocks = self._playable_threats(~self.beads & 1)
        for peg in range(self.geometry.pegs):
            moves[end] = self.heights[peg] * self.geometry.pegs + peg
            end += self._is_safe(peg, blocks)
        return end

    @cython.cfunc
    @cython.nogil
    def can_win(self) -> cython.bint:
        return self._playable_threats(self.beads & 1) > 0

    @cython.cfunc
    @cython.nogil
    def _playable_threats(self, colour: Int) -> Int:
        count: Int = 0
        for peg in range(self.geometry.pegs):
            count += self.peg_threats(peg, colour) & 1
        return count

    @cython.cfunc
    @cython.nogil
    def count_safe_moves(self) -> Int:
        count = 0
        blocks = self._playable_threats(~self.beads & 1)
        for peg in range(self.geometry.pegs):
            count += self._is_safe(peg, blocks)
        return count

    @cython.cfunc
    @cython.nogil
    def _is_safe(self, peg: Int, blocks: Int) -> Int:
        """Whether the peg has room, blocks every threat there is, and lifts no other."""
        threats = self.peg_threats(peg, ~self.beads & 1)
        return (self.heights[peg] < self.geometry.height) & (blocks < 2) & (threats & 3 == blocks)

    @cython.cfunc
    @cython.nogil
    def forcing_moves(self, moves: Ints, start: Int) -> Int:
        end = start
        for index in range(start, self.safe_moves(moves, start)):
            if self._forces(moves[index]):
                moves[end] = moves[index]
                end += 1
        return end

    @cython.cfunc
    @cython.nogil
    def _forces(self, cell: Int) -> cython.bint:
        colour = self.beads & 1
        if self.peg_threats(self.geometry.peg_of[cell], colour) & 2:
            return True
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            marks = self.marks(crossing, colour) | bit(self.geometry.crossing_place[crossing])
            missing = self.whole_line ^ marks
            if missing and missing & (missing - 1) == 0:
                line = self.geometry.crossing_line[crossing]
                other = self.geometry.line_cell(line, lowest_bit(missing))
                if other // self.geometry.pegs == self.heights[self.geometry.peg_of[other]]:
                    return True
        return False

    @cython.cfunc
    @cython.nogil
    def marks(self, crossing: Int, colour: Int) -> Int:
        return self.line_marks[2 * self.geometry.crossing_line[crossing] + colour]

    @cython.cfunc
    @cython.nogil
    def count(self, crossing: Int, colour: Int) -> Int:
        return self.bit_counts[self.marks(crossing, colour)]

    @cython.cfunc
    @cython.nogil
    def threatened_pegs(self, pegs: Ints) -> Int:
        count: Int = 0
        for peg in range(self.geometry.pegs):
            pegs[count] = peg
            count += self.peg_threats(peg, 0) | self.peg_threats(peg, 1) != 0
        return count

    @cython.cfunc
    @cython.nogil
    def peg_height(self, peg: Int) -> Int:
        return self.heights[peg]

    @cython.cfunc
    @cython.nogil
    def peg_beads(self, peg: Int, colour: Int) -> Int:
        return self.bead_levels[2 * peg + colour]

    @cython.cfunc
    @cython.nogil
    def peg_threats(self, peg: Int, colour: Int) -> Int:
        return self.threat_levels[2 * peg + colour] >> self.heights[peg]

    @cython.cfunc
    @cython.nogil
    def key_size(self) -> Int:
        return (self.geometry.cells + 31) >> 5

    @cython.cfunc
    @cython.nogil
    def write_key(self, key: Words, start: Int) -> Int:
        for word in range(self.key_size()):
            key[start + word] = self.bead_bits[word]
        return 0
