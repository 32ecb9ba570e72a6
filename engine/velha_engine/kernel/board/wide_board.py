"""The board for any size: a word of marks for each line and each peg.

Its methods are those of `bitboard.py`, which describes them. Sets of pegs and of lines are kept up
to date, a bit for each, so that no question has to look at the whole board.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit, scramble
    from velha_engine.kernel.native.types import Bits, Bytes, Int, Ints, Words, as_bytes


@cython.final
@cython.cclass
class Board(PerThread):
    """Arrays that differ by colour are indexed [2 * item + colour]."""

    geometry: Geometry
    beads: Int
    whole_line: Int
    bit_counts: Bytes  # this board is built for any processor, and not all can count bits
    heights: Ints
    line_marks: Ints
    bead_levels: Ints
    threat_levels: Ints  # as on the bitboard, these may also hold taken cells
    threat_counts: Ints  # for each cell, the lines that lack only it
    bead_bits: Words  # one bit for each cell and colour
    bead_hashes: Words  # a random word for each cell and colour
    position_hash: Bits  # the exclusive or of those of the beads ("Zobrist hashing")
    odd_levels_hash: Bits  # the same, for levels 3, 5, 7 and so on
    peg_words: Int  # in each of the next five sets
    open_pegs: Words
    winning: Words  # the pegs whose lowest empty cell is a threat
    winning_next: Words  # and those whose second is
    threatened: Words  # and those with a threat on any empty cell
    forcing: Words
    line_words: Int
    lacking_two: Words  # the lines that hold all but two of a colour's beads

    def __init__(self, geometry: Geometry) -> None:
        super().__init__()
        self.geometry = geometry
        self.beads = 0
        self.whole_line = bit(geometry.k) - 1
        self.bit_counts = as_bytes(self.arena.take(1 << geometry.k, 1))
        for marks in range(1, 1 << geometry.k):
            self.bit_counts[marks] = self.bit_counts[marks >> 1] + (marks & 1)
        self.heights = self.new_ints(geometry.pegs)
        self.line_marks = self.new_ints(2 * geometry.lines)
        self.bead_levels = self.new_ints(2 * geometry.pegs)
        self.threat_levels = self.new_ints(2 * geometry.pegs)
        self.threat_counts = self.new_ints(2 * geometry.cells)
        self.bead_bits = self.new_words(self.key_size())
        self.bead_hashes = self.new_words(2 * geometry.cells)
        for bead in range(2 * geometry.cells):
            self.bead_hashes[bead] = scramble(scramble(scramble(bead + 1)))
        self.peg_words = (geometry.pegs + 63) >> 6
        self.open_pegs = self.new_words(self.peg_words)
        self.winning = self.new_words(2 * self.peg_words)
        self.winning_next = self.new_words(2 * self.peg_words)
        self.threatened = self.new_words(2 * self.peg_words)
        self.forcing = self.new_words(self.peg_words)
        self.line_words = (geometry.lines + 63) >> 6
        self.lacking_two = self.new_words(2 * self.line_words)

    def load(self, white: list[int], black: list[int]) -> None:
        """Set up the position with beads on these cells, lowest first. Nobody has won it."""
        geometry = self.geometry
        for item in range(2 * self.line_words):
            self.lacking_two[item] = 0
        for item in range(2 * geometry.lines):
            self.line_marks[item] = 0
            if geometry.k == 2:
                self._toggle_lacking_two(item >> 1, item & 1)
        for item in range(2 * geometry.cells):
            self.threat_counts[item] = 0
        first_threats: Bits = bit(geometry.height) - 1 if geometry.k == 1 else 0
        for peg in range(geometry.pegs):
            self.heights[peg] = 0
            self.open_pegs[peg >> 6] |= bit(peg & 63)
            for colour in range(2):
                self.bead_levels[2 * peg + colour] = 0
                self.threat_levels[2 * peg + colour] = first_threats
                self._note_threats(peg, colour)
        for item in range(self.key_size()):
            self.bead_bits[item] = 0
        self.beads = self.position_hash = self.odd_levels_hash = 0
        for cell, colour in sorted([(cell, 0) for cell in white] + [(cell, 1) for cell in black]):
            self._add(cell, colour)

    @cython.cfunc
    @cython.nogil
    def play(self, cell: Int) -> Int:
        return self._add(cell, self.beads & 1)

    @cython.cfunc
    @cython.nogil
    def _add(self, cell: Int, colour: Int) -> Int:
        self._move_bead(cell, colour, 1)
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            line = self.geometry.crossing_line[crossing]
            marks: Int = self.line_marks[2 * line + colour] ^ bit(
                self.geometry.crossing_place[crossing]
            )
            self.line_marks[2 * line + colour] = marks
            if self.bit_counts[marks] >= self.geometry.k - 2:
                self._count_line(line, colour, 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def undo(self, cell: Int) -> Int:
        colour = ~self.beads & 1
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            line = self.geometry.crossing_line[crossing]
            marks: Int = self.line_marks[2 * line + colour]
            if self.bit_counts[marks] >= self.geometry.k - 2:
                self._count_line(line, colour, -1)
            self.line_marks[2 * line + colour] = marks ^ bit(self.geometry.crossing_place[crossing])
        return self._move_bead(cell, colour, -1)

    @cython.cfunc
    @cython.nogil
    def _move_bead(self, cell: Int, colour: Int, change: Int) -> Int:
        """Put a bead on its peg if `change` is 1, and take it off if that is -1."""
        peg: Int = self.geometry.peg_of[cell]
        level: Int = self.heights[peg] - (change < 0)
        self.beads += change
        self.heights[peg] += change
        self.bead_levels[2 * peg + colour] ^= bit(level)
        self.bead_bits[cell >> 5] ^= bit(2 * (cell & 31) + colour)
        self.position_hash ^= self.bead_hashes[2 * cell + colour]
        is_odd: Bits = self.geometry.is_on_upper_odd_level(cell)
        self.odd_levels_hash ^= is_odd * self.bead_hashes[2 * cell + colour]
        if level == self.geometry.height - 1:
            self.open_pegs[peg >> 6] ^= bit(peg & 63)
        if (self.threat_levels[2 * peg] | self.threat_levels[2 * peg + 1]) >> level:
            self._note_threats(peg, 0)
            self._note_threats(peg, 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def _count_line(self, line: Int, colour: Int, change: Int) -> Int:
        """Count a line in or out that lacks two cells, or one: that cell is a threat."""
        self._toggle_lacking_two(line, colour)
        missing = self.whole_line ^ self.line_marks[2 * line + colour]
        if missing & (missing - 1) == 0:
            cell = self.geometry.line_cell(line, lowest_bit(missing))
            before = self.threat_counts[2 * cell + colour]
            self.threat_counts[2 * cell + colour] = before + change
            if before == 0 or before + change == 0:
                peg = self.geometry.peg_of[cell]
                self.threat_levels[2 * peg + colour] ^= bit(self.geometry.level_of[cell])
                self._note_threats(peg, colour)
        return 0

    @cython.cfunc
    @cython.nogil
    def _toggle_lacking_two(self, line: Int, colour: Int) -> Int:
        self.lacking_two[2 * (line >> 6) + colour] ^= bit(line & 63)
        return 0

    @cython.cfunc
    @cython.nogil
    def _note_threats(self, peg: Int, colour: Int) -> Int:
        threats: Bits = self.peg_threats(peg, colour)
        word, place = 2 * (peg >> 6) + colour, peg & 63
        others: Bits = ~bit(place)
        self.winning[word] = self.winning[word] & others | (threats & 1) << place
        self.winning_next[word] = self.winning_next[word] & others | (threats >> 1 & 1) << place
        self.threatened[word] = self.threatened[word] & others | min(threats, 1) << place
        return 0

    @cython.cfunc
    @cython.nogil
    def safe_moves(self, moves: Ints, start: Int) -> Int:
        blocks = self._count_winning(~self.beads & 1)
        for word in range(self.peg_words):
            start = self._list_pegs(word, self._safe_pegs(word, blocks), moves, start)
        return start

    @cython.cfunc
    @cython.nogil
    def count_safe_moves(self) -> Int:
        count: Int = 0
        blocks = self._count_winning(~self.beads & 1)
        for word in range(self.peg_words):
            count += count_bits(self._safe_pegs(word, blocks))
        return count

    @cython.cfunc
    @cython.nogil
    def _count_winning(self, colour: Int) -> Int:
        count: Int = 0
        for word in range(self.peg_words):
            count += count_bits(self.winning[2 * word + colour])
        return count

    @cython.cfunc
    @cython.nogil
    def _safe_pegs(self, word: Int, blocks: Int) -> Bits:
        """One word of the pegs where a bead blocks every playable threat, and is under no other."""
        theirs = 2 * word + (~self.beads & 1)
        if blocks > 1:
            return 0
        pegs: Bits = self.winning[theirs] if blocks else self.open_pegs[word]
        return pegs & ~self.winning_next[theirs]

    @cython.cfunc
    @cython.nogil
    def _list_pegs(self, word: Int, pegs: Bits, moves: Ints, end: Int) -> Int:
        while pegs:
            peg = 64 * word + lowest_bit(pegs)
            moves[end] = self.heights[peg] * self.geometry.pegs + peg
            end += 1
            pegs &= pegs - 1
        return end

    @cython.cfunc
    @cython.nogil
    def forcing_moves(self, moves: Ints, start: Int) -> Int:
        colour = self.beads & 1
        for word in range(self.peg_words):
            self.forcing[word] = self.winning_next[2 * word + colour]
        for word in range(self.line_words):
            lines: Bits = self.lacking_two[2 * word + colour]
            while lines:
                self._note_forcing(64 * word + lowest_bit(lines), colour)
                lines &= lines - 1
        blocks = self._count_winning(1 - colour)
        for word in range(self.peg_words):
            pegs = self.forcing[word] & self._safe_pegs(word, blocks)
            start = self._list_pegs(word, pegs, moves, start)
        return start

    @cython.cfunc
    @cython.nogil
    def _note_forcing(self, line: Int, colour: Int) -> Int:
        """If both cells that the line lacks are playable, a bead on either threatens the other."""
        missing = self.whole_line ^ self.line_marks[2 * line + colour]
        first = self.geometry.line_cell(line, lowest_bit(missing))
        second = self.geometry.line_cell(line, lowest_bit(missing & missing - 1))
        playable: Bits = self._is_playable(first) & self._is_playable(second)
        first_peg, second_peg = self.geometry.peg_of[first], self.geometry.peg_of[second]
        self.forcing[first_peg >> 6] |= playable << (first_peg & 63)
        self.forcing[second_peg >> 6] |= playable << (second_peg & 63)
        return 0

    @cython.cfunc
    @cython.nogil
    def _is_playable(self, cell: Int) -> cython.bint:
        return self.heights[self.geometry.peg_of[cell]] == self.geometry.level_of[cell]

    @cython.cfunc
    @cython.nogil
    def has_open_line(self) -> cython.bint:
        """Whether some line holds none of the opponent's beads."""
        for line in range(self.geometry.lines):
            if self.line_marks[2 * line + (~self.beads & 1)] == 0:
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
        for word in range(self.peg_words):
            threatened: Bits = self.threatened[2 * word] | self.threatened[2 * word + 1]
            while threatened:
                pegs[count] = 64 * word + lowest_bit(threatened)
                count += 1
                threatened &= threatened - 1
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

    @cython.cfunc
    @cython.nogil
    def hash(self) -> Bits:
        return self.position_hash

    @cython.cfunc
    @cython.nogil
    def hash_after(self, cell: Int) -> Bits:
        return self.position_hash ^ self.bead_hashes[2 * cell + (self.beads & 1)]

    @cython.cfunc
    @cython.nogil
    def hash_around(self, cell: Int) -> Bits:
        hash_: Bits = scramble(cell)
        first = self.geometry.first_crossing
        for crossing in range(first[cell], first[cell + 1]):
            marks: Bits = self.marks(crossing, 0) << 16 | self.marks(crossing, 1)
            hash_ = scramble(hash_ ^ marks)
        return hash_

    @cython.cfunc
    @cython.nogil
    def hash_of_threats(self) -> Bits:
        """A hash of which pegs have threats, for each colour."""
        hash_: Bits = 0
        for word in range(2 * self.peg_words):
            hash_ = scramble(hash_ ^ self.threatened[word])
        return hash_

    @cython.cfunc
    @cython.nogil
    def hash_of_odd_levels(self) -> Bits:
        return self.odd_levels_hash
