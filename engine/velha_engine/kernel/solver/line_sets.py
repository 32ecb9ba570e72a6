"""Which lines pass through a set of cells. A set of lines is two words, or *halves*, of 64 each.

The answer for each byte of the set is looked up, which is faster than asking each line.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, lowest_bit
    from velha_engine.kernel.native.types import Bits, Int, Words


@cython.final
@cython.cclass
class LineSets(PerThread):
    every: Words  # [half]: all the lines
    through: Words  # [cell][half]: the lines through it
    ones: Words  # [byte of the set][its value][half]: the lines through one of those cells
    twos: Words  # likewise, through two

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.every = every = self.new_words(2)
        self.through = through = self.new_words(2 * 64)
        self.ones = ones = self.new_words(2 * 8 * 256)
        self.twos = twos = self.new_words(2 * 8 * 256)
        for line in range(board.geometry.lines):
            every[line // 64] |= bit(line % 64)
            for place in range(board.geometry.k):
                through[2 * board.geometry.line_cell(line, place) + line // 64] |= bit(line % 64)
        for row in range(8 * 256):
            value = row % 256
            for half in range(2 if value else 0):
                rest = 2 * (row & row - 1) + half
                added = through[2 * (row // 256 * 8 + lowest_bit(value)) + half]
                ones[2 * row + half] = ones[rest] | added
                twos[2 * row + half] = twos[rest] | ones[rest] & added

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def meeting(self, cells: Bits, half: Int) -> Bits:
        lines: Bits = 0
        for byte in range(8):
            lines |= self.ones[2 * (256 * byte + (cells >> 8 * byte & 255)) + half]
        return lines

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def meeting_twice(self, cells: Bits, half: Int) -> Bits:
        once: Bits = 0
        twice: Bits = 0
        for byte in range(8):
            place: Int = 2 * (256 * byte + (cells >> 8 * byte & 255)) + half
            twice |= self.twos[place] | once & self.ones[place]
            once |= self.ones[place]
        return twice

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def within(self, cells: Bits, half: Int) -> Bits:
        return self.every[half] & ~self.meeting(~cells, half)
