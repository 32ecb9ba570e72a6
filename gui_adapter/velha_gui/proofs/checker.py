"""Checks a certificate, step by step. It does no search, and shares no code with the engine.

`docs/certificates.md` gives the argument for each rule. A set of cells is a word with a bit for
each, and a set of lines is two such words. A *shape* is the set of cells that are taken.

A *lemma* is about one shape, with the defender to move. It says that the prover has a strategy
which never looks at the colours of the old beads, and that in every game played by it:

1. Each line that holds only old beads and new beads of the defender's is in `lines`.
2. The prover plays only on cells in `used`.
3. The game ends when the prover's new beads make a line with old beads in `used`, or else when the
   board is full. If `wins`, the prover has then moved last, and has a line if old beads in
   `finishing` count too.

Colours come in only at the end, where `conclude` compares the last lemma with the position.
`_checker.pyx` compiles this file. Where that was not built, it runs as it is.
"""

from contextlib import suppress

import cython
import numpy as np

from velha_protocol.rules import Cell, Game, Position, lines

if not cython.compiled:
    Int = int
    Bits = int
    Words = memoryview
    Bytes = memoryview
    Text = bytes

    def lowest_bit(bits: Bits) -> Int:
        return (bits & -bits).bit_length() - 1


MAX_CELLS, MAX_LINES = 64, 128

SLOTS = cython.declare(cython.const[cython.int], 0)
DRAW = cython.declare(cython.const[cython.int], 1)
FINISH = cython.declare(cython.const[cython.int], 2)
CASES = cython.declare(cython.const[cython.int], 3)
THREAT = cython.declare(cython.const[cython.int], 4)
ANSWER = cython.declare(cython.const[cython.int], 5)
CLAIM = cython.declare(cython.const[cython.int], 6)
SHARE = cython.declare(cython.const[cython.int], 7)
KEEP = cython.declare(cython.const[cython.int], 8)
RECALL = cython.declare(cython.const[cython.int], 9)
ARGUMENT_BYTES = bytes([8, 8, 2, 8, 2, 5, 8, 2, 4, 4])
"""The rules, and the size of each one's argument."""

SHAPE = cython.declare(cython.const[cython.int], 0)
USED = cython.declare(cython.const[cython.int], 1)
FINISHING = cython.declare(cython.const[cython.int], 2)
LINES = cython.declare(cython.const[cython.int], 3)
RESULT = cython.declare(cython.const[cython.int], 5)
SLOT_WORDS = cython.declare(cython.const[cython.int], 6)
"""The words of a slot."""
DRAWS = cython.declare(cython.const[cython.int], 1)
WINS = cython.declare(cython.const[cython.int], 2)
"""A slot's RESULT is one of these, or 0 if the slot is empty."""


class CertificateError(Exception):
    """Why a certificate proves nothing."""


def can_check(game: Game) -> bool:
    return game.cells <= MAX_CELLS and len(lines(game)) <= MAX_LINES


@cython.final
@cython.cclass
class Checker:
    """Every lemma that it accepts is true, so one checker may read many certificates."""

    game: Game
    cells: Int
    pegs: Int
    all_cells: Bits
    all_lines: Words  # [half]
    through: Words  # [cell][half]: the lines through it
    line_cells: Words  # [lowest cell][highest cell]: that line's cells, or 0
    argument_bytes: Bytes  # [rule]
    most_slots: Bits
    slots: Words  # [slot][word]: the lemmas that were kept
    piece: Bytes  # the steps being read
    steps: Int  # since the last `conclude`
    failed: cython.bint
    fault: Text

    # The current lemma. It is proved when no move is `unanswered`.
    shape: Bits
    lines: Words  # [half]
    used: Bits
    finishing: Bits
    wins: cython.bint
    unanswered: Bits

    def __init__(self, game: Game, most_bytes: int) -> None:
        """`most_bytes` is the memory that a certificate may ask for."""
        if not can_check(game):
            raise ValueError(f"{game} has more than {MAX_CELLS} cells or {MAX_LINES} lines")
        self.game, self.cells, self.pegs = game, game.cells, game.width * game.length
        self.all_cells = 2**game.cells - 1
        self.all_lines, self.through = _words(2), _words(2 * 64)
        self.line_cells = _words(64 * 64)
        for index, line in enumerate(lines(game)):
            numbers = sorted([self._number(cell) for cell in line])
            self.all_lines[index // 64] |= _bit(index % 64)
            for number in numbers:
                self.through[2 * number + index // 64] |= _bit(index % 64)
                self.line_cells[64 * numbers[0] + numbers[-1]] |= _bit(number)
        self.argument_bytes = memoryview(ARGUMENT_BYTES)
        self.most_slots = most_bytes // (8 * SLOT_WORDS)
        self.slots, self.lines, self.steps = _words(SLOT_WORDS), _words(2), 0
        self.failed = False
        self._draw(0)

    def _number(self, cell: Cell) -> int:
        x, y, level = cell
        return (level - 1) * self.pegs + (y - 1) * self.game.width + x - 1

    def check(self, piece: bytes) -> None:
        """Check some whole steps. After one `CertificateError`, every call raises another."""
        self.piece = memoryview(piece)
        start: Int = 0
        with cython.nogil:
            while start < len(self.piece) and not self.failed:
                self.steps += 1
                start = self._read_step(start)
        if self.failed:
            raise CertificateError(f"step {self.steps:,}: {self.fault.decode()}")

    def conclude(self, position: Position, must_win: bool) -> None:
        """Raise unless the last lemma holds for this position, whose mover is the defender."""
        taken: Bits = 0
        prover: Bits = 0
        for cell, color in position.beads.items():
            taken |= _bit(self._number(cell))
            if color is not position.turn:
                prover |= _bit(self._number(cell))
        self._require(self.steps > 0, b"the engine wrote none")
        self._require(self.shape == taken, b"the last lemma is not about this position")
        self._require(self.unanswered == 0, b"the last lemma leaves a move unanswered")
        self._require(self.wins or not must_win, b"the last lemma does not claim a win")
        needed: Bits = (self.used | self.finishing) & taken
        self._require((needed & ~prover) == 0, b"the last lemma needs a bead of the defender's")
        for half in range(2):
            open_lines: Bits = self.lines[half] & ~self._lines_through(prover, half)
            self._require(open_lines == 0, b"the last lemma lets the defender make a line")
        self.steps = 0
        if self.failed:
            raise CertificateError(self.fault.decode())

    @cython.cfunc
    @cython.nogil
    def _require(self, condition: cython.bint, fault: Text) -> cython.bint:
        """Note the first fault. The step still runs to its end, but nothing is accepted after."""
        if not condition and not self.failed:
            self.failed, self.fault = True, fault
        return condition

    @cython.cfunc
    @cython.nogil
    def _read_step(self, start: Int) -> Int:
        """Apply the step at `start`, and return where the next one starts."""
        rule: Int = self.piece[start]
        if not self._require(rule < len(self.argument_bytes), b"there is no such rule"):
            return start
        end: Int = start + 1 + self.argument_bytes[rule]
        if not self._require(end <= len(self.piece), b"it is cut short"):
            return start
        argument: Bits = 0
        for place in range(end - 1, start, -1):
            argument = argument << 8 | self.piece[place]
        if rule == SLOTS:
            done = self._slots(argument)
        elif rule == DRAW:
            done = self._draw(argument)
        elif rule == FINISH:
            done = self._finish(self._line(argument))
        elif rule == CASES:
            done = self._cases(argument)
        elif rule == THREAT:
            done = self._threat(self._line(argument))
        elif rule == ANSWER:
            done = self._answer(self._slot(argument >> 8), self._cell(argument & 255))
        elif rule == CLAIM:
            done = self._claim(argument)
        elif rule == SHARE:
            done = self._share(self._cell(argument >> 8), self._cell(argument & 255))
        elif rule == KEEP:
            done = self._keep(self._slot(argument))
        else:
            done = self._recall(self._slot(argument))
        self._require(done, b"the checker failed")  # compiled, an exception makes it False
        return end

    # The rules.

    @cython.cfunc
    @cython.nogil
    def _draw(self, shape: Bits) -> cython.bint:
        """The prover plays anywhere, so the defender may fill any line."""
        self._begin(shape, False)
        empty: Bits = self.all_cells & ~shape
        self.used = 0 if _is_single(empty) else empty  # a last cell is the defender's
        for half in range(2):
            self.lines[half] = self.all_lines[half]
        return True

    @cython.cfunc
    @cython.nogil
    def _finish(self, line: Bits) -> cython.bint:
        """The board is full, and the prover has this line."""
        self._draw(self.all_cells)
        self.wins, self.finishing = True, line
        return True

    @cython.cfunc
    @cython.nogil
    def _cases(self, shape: Bits) -> cython.bint:
        """Begin a lemma that answers each move. With its first move the defender may fill any line
        that lacks at most one cell, if that cell is playable."""
        self._begin(shape, True)
        self.unanswered = playable = self._playable(shape)
        self._require(playable != 0, b"a full board has no cases")
        for half in range(2):
            lacking_one: Bits = 0
            too_far: Bits = self._lines_through(self.all_cells & ~shape & ~playable, half)
            cells: Bits = playable
            while cells:
                through: Bits = self.through[2 * lowest_bit(cells) + half]
                too_far |= lacking_one & through
                lacking_one |= through
                cells &= cells - 1
            self.lines[half] = self.all_lines[half] & ~too_far
        return True

    @cython.cfunc
    @cython.nogil
    def _threat(self, line: Bits) -> cython.bint:
        """The prover completes this line after each move that leaves its last cell playable."""
        cell: Bits = line & ~self.shape
        self._require(_is_single(cell), b"the threat's line does not lack exactly one cell")
        self.unanswered &= cell if cell & self._playable(self.shape) else ~self._below(cell)
        self.used |= line
        return True

    @cython.cfunc
    @cython.nogil
    def _answer(self, slot: Int, reply: Int) -> cython.bint:
        """The prover answers one move with `reply`, and goes on by the lemma in the slot."""
        later: Bits = self.slots[slot + SHAPE]
        move: Bits = later ^ self.shape ^ _bit(reply)
        needed: Bits = self.slots[slot + USED] | self.slots[slot + FINISHING]
        self._require(self.slots[slot + RESULT] != 0, b"the slot is empty")
        self._require(_is_single(move), b"the answer's lemma is not about two beads later")
        self._require((move & self.unanswered) != 0, b"the answer is not to an unanswered move")
        self._require(((self.shape | move) & _bit(reply)) == 0, b"the answer is on a taken cell")
        self._require((needed & move) == 0, b"the answer's lemma needs the defender's bead")
        self.unanswered ^= move
        self.used |= self.slots[slot + USED] | _bit(reply)
        self.finishing |= self.slots[slot + FINISHING]
        for half in range(2):
            self.lines[half] |= self.slots[slot + LINES + half] & ~self.through[2 * reply + half]
        self.wins &= self.slots[slot + RESULT] == WINS
        return True

    @cython.cfunc
    @cython.nogil
    def _claim(self, uppers: Bits) -> cython.bint:
        """Take back these beads and those just below. The prover answers each of those on top."""
        lowers: Bits = self._below(uppers)
        are_pairs: cython.bint = (uppers & lowers) == 0 and self._above(lowers) == uppers
        self._require(are_pairs, b"the claimed cells do not each have a cell below")
        self._require((self.finishing & lowers) == 0, b"the lemma needs a bead under a claimed one")
        may_enter: cython.bint = not self.wins and _is_odd(self.all_cells & ~self.shape)
        self._require(not may_enter, b"the prover may have to play under a claimed cell")
        self._take_back(uppers | lowers)
        self.used |= uppers
        for half in range(2):
            self.lines[half] &= ~self._lines_through(uppers, half)
        return True

    @cython.cfunc
    @cython.nogil
    def _share(self, first: Int, second: Int) -> cython.bint:
        """Take back two beads. The prover answers either with the other, and so gets one."""
        pair: Bits = _bit(first) | _bit(second)
        self._require(first != second, b"the shared cells are the same")
        self._require((self.finishing & pair) == 0, b"the lemma needs a bead on a shared cell")
        self._take_back(pair)
        self.used |= pair
        for half in range(2):
            self.lines[half] &= ~(self.through[2 * first + half] & self.through[2 * second + half])
        return True

    @cython.cfunc
    @cython.nogil
    def _take_back(self, cells: Bits) -> cython.bint:
        """The prover's strategy must work before these beads are really there."""
        on_top: Bits = self._above(cells) & ~cells
        self._require(self.unanswered == 0, b"a move is unanswered")
        self._require((cells & ~self.shape) == 0, b"a cell of the pair has no bead")
        self._require((on_top & self.shape) == 0, b"a bead lies on the pair")
        self._require((self.used & cells) == 0, b"the lemma uses a bead of the pair")
        self._require((self.used & on_top) == 0, b"the lemma plays on top of the pair")
        self.shape ^= cells
        return True

    @cython.cfunc
    @cython.nogil
    def _begin(self, shape: Bits, wins: cython.bint) -> cython.bint:
        self._require((shape & ~self.all_cells) == 0, b"a bead is off the board")
        self._require((self._below(shape) & ~shape) == 0, b"a bead has none under it")
        self.shape, self.wins = shape, wins
        self.used = self.finishing = self.unanswered = 0
        return True

    # The memory for lemmas.

    @cython.cfunc
    @cython.with_gil
    def _slots(self, count: Bits) -> cython.bint:
        """Have at least so many. If there were fewer, they are emptied."""
        if len(self.slots) // SLOT_WORDS < count <= self.most_slots:
            with suppress(MemoryError):
                self.slots = _words(SLOT_WORDS * count)
        fits: cython.bint = count <= len(self.slots) // SLOT_WORDS
        self._require(fits, b"its slots need too much memory: give the engine a smaller Hash")
        return True

    @cython.cfunc
    @cython.nogil
    def _keep(self, slot: Int) -> cython.bint:
        self._require(self.unanswered == 0, b"a move is unanswered")
        self.slots[slot + SHAPE] = self.shape
        self.slots[slot + USED] = self.used
        self.slots[slot + FINISHING] = self.finishing
        for half in range(2):
            self.slots[slot + LINES + half] = self.lines[half]
        self.slots[slot + RESULT] = WINS if self.wins else DRAWS
        return True

    @cython.cfunc
    @cython.nogil
    def _recall(self, slot: Int) -> cython.bint:
        self._require(self.slots[slot + RESULT] != 0, b"the slot is empty")
        self._begin(self.slots[slot + SHAPE], self.slots[slot + RESULT] == WINS)
        self.used = self.slots[slot + USED]
        self.finishing = self.slots[slot + FINISHING]
        for half in range(2):
            self.lines[half] = self.slots[slot + LINES + half]
        return True

    # A step's argument.

    @cython.cfunc
    @cython.nogil
    def _slot(self, number: Int) -> Int:
        """Where the slot starts in `slots`."""
        start: Int = SLOT_WORDS * number
        return start if self._require(start < len(self.slots), b"there is no such slot") else 0

    @cython.cfunc
    @cython.nogil
    def _cell(self, number: Int) -> Int:
        return number if self._require(number < self.cells, b"there is no such cell") else 0

    @cython.cfunc
    @cython.nogil
    def _line(self, ends: Int) -> Bits:
        line: Bits = self.line_cells[64 * self._cell(ends >> 8) + self._cell(ends & 255)]
        self._require(line != 0, b"no line has these ends")
        return line

    # The board.

    @cython.cfunc
    @cython.nogil
    def _above(self, cells: Bits) -> Bits:
        return (cells << (self.pegs - 1) << 1) & self.all_cells  # C cannot shift by 64 at once

    @cython.cfunc
    @cython.nogil
    def _below(self, cells: Bits) -> Bits:
        return cells >> (self.pegs - 1) >> 1

    @cython.cfunc
    @cython.nogil
    def _playable(self, shape: Bits) -> Bits:
        empty: Bits = self.all_cells & ~shape
        return empty & ~self._above(empty)

    @cython.cfunc
    @cython.nogil
    def _lines_through(self, cells: Bits, half: Int) -> Bits:
        found: Bits = 0
        while cells:
            found |= self.through[2 * lowest_bit(cells) + half]
            cells &= cells - 1
        return found


def _words(count: int) -> memoryview:
    """So many zeros. The system supplies the memory when it is first used."""
    return np.zeros(count, np.uint64).data


@cython.cfunc
@cython.nogil
def _bit(index: Int) -> Bits:
    one: Bits = 1
    return one << index


@cython.cfunc
@cython.nogil
def _is_single(cells: Bits) -> cython.bint:
    return cells != 0 and (cells & (cells - 1)) == 0


@cython.cfunc
@cython.nogil
def _is_odd(cells: Bits) -> cython.bint:
    odd: cython.bint = False
    while cells:
        odd = not odd
        cells &= cells - 1
    return odd
