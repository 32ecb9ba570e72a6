"""Writes down the solver's proof as it goes, for a checker that does not trust it.

`docs/certificates.md` defines the steps. Each of the solver's rules becomes a few of them:

    no safe move, or every move refuted   CASES, then a THREAT or an ANSWER for the moves
    pairing                               CLAIM or SHARE
    subgame                               CLAIM, and a SHARE for each two loose cells
    follow-up                             the same, from the board on which it ends
    the table, with relevance zones       KEEP and RECALL, with a slot for each bucket

Whenever the defender fails at a node, the checker's current lemma is about that node. The checker
works out its own zones, and they need no more than the solver's do.
"""

from collections.abc import Callable

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit
    from velha_engine.kernel.native.types import Bits, Bytes, Int, Ints, as_bytes
    from velha_engine.kernel.solver.relevance_zones import RelevanceZones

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

PATH_SLOTS = cython.declare(cython.const[cython.int], 65 * 64)
"""The first slots hold the refutations along the path, one for each place in `Worker.moves`."""
PIECE_BYTES = cython.declare(cython.const[cython.int], 24000)
"""As text, two pieces fit in a pipe. So the solver and the checker seldom wait for each other."""


@cython.final
@cython.cclass
class Certificate(PerThread):
    """Call the methods that write steps only where `covers` says so."""

    board: Board
    zones: RelevanceZones
    defender: Int  # its colour, or -1 if no certificate is being written
    replies: Ints  # [slot on the path]: the reply that refuted that move
    memory: memoryview
    piece: Bytes
    length: Int
    send: object

    def __init__(self, zones: RelevanceZones) -> None:
        super().__init__()
        self.board = zones.board
        self.zones = zones
        self.defender = -1
        self.replies = self.new_ints(PATH_SLOTS)
        self.memory = self.arena.take(PIECE_BYTES + 9, 1)
        self.piece = as_bytes(self.memory)

    def begin(self, buckets: Int, send: Callable[[bytes], None]) -> None:
        """Start one against the mover. `send` gets it piece by piece, and must not raise."""
        self.defender, self.send, self.length = self.board.beads & 1, send, 0
        self._step(SLOTS, PATH_SLOTS + buckets, 8)

    def end(self) -> None:
        self._flush()
        self.defender, self.send = -1, None

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def covers(self, beads: Int) -> cython.bint:
        """Whether the defender moves at this ply. Its own subgames only ever refute the prover."""
        if beads & 1 != self.defender:
            return False
        return self.board.promised & self.board.beads_of(self.defender) == 0

    @cython.cfunc
    @cython.nogil
    def any_play(self) -> Int:
        """The defender gets no line, however the board fills."""
        return self._step(DRAW, self.board.mine | self.board.theirs, 8)

    @cython.cfunc
    @cython.nogil
    def last_line(self, cells: Bits) -> Int:
        """The board is full, and the prover has a line among these cells."""
        return self._line_step(FINISH, self.zones.line_within(cells))

    @cython.cfunc
    @cython.nogil
    def refutation(self, index: Int, reply: Int) -> Int:
        """The move at this index is refuted. `every_move` will need that lemma."""
        self.replies[index] = reply
        return self._step(KEEP, index, 4)

    @cython.cfunc
    @cython.nogil
    def every_move(self, start: Int, end: Int) -> Int:
        """The listed moves are refuted, and any other loses at once."""
        if count_bits(self.board.empty()) <= 1:
            return self.any_play()
        self._step(CASES, self.board.mine | self.board.theirs, 8)
        for index in range(start, end):
            self._step(ANSWER, index << 8 | self.replies[index], 5)
        if end - start < count_bits(self.board.playable):
            self._threats(self.zones.decisive_threats())
        return 0

    @cython.cfunc
    @cython.nogil
    def pair(self, move: Int, reply: Int, either: cython.bint) -> Int:
        """The prover gets the reply's cell; or with `either`, one of the two."""
        if either:
            return self._step(SHARE, move << 8 | reply, 2)
        return self._step(CLAIM, bit(reply), 8)

    @cython.cfunc
    @cython.nogil
    def follow_up(self, claimed: Bits, threats: Bits, wins: cython.bint) -> Int:
        """Follow-up fills the board, except that the defender may not play under these threats."""
        unreached = self.board.upwards(self.board.below(threats))
        if threats:
            self._step(CASES, self.board.all_cells ^ unreached, 8)
            self._threats(threats & self.board.above(unreached & ~self.board.above(unreached)))
        elif wins:
            self.last_line(self.board.theirs | claimed)
        else:
            self._step(DRAW, self.board.all_cells, 8)
        return self.unfill(self.board.empty() & ~unreached, claimed & ~unreached)

    @cython.cfunc
    @cython.nogil
    def unfill(self, filled: Bits, claimed: Bits) -> Int:
        """Go back to this node from the board on which follow-up has filled these cells."""
        if claimed:
            self._step(CLAIM, claimed, 8)
        loose = filled & ~claimed & ~self.board.below(claimed)
        while loose & loose - 1:
            first = lowest_bit(loose)
            loose &= loose - 1
            self.pair(first, lowest_bit(loose), True)
            loose &= loose - 1
        return 0

    @cython.cfunc
    @cython.nogil
    def keep(self, bucket: Int) -> Int:
        return self._step(KEEP, PATH_SLOTS + bucket, 4)

    @cython.cfunc
    @cython.nogil
    def recall(self, bucket: Int) -> Int:
        return self._step(RECALL, PATH_SLOTS + bucket, 4)

    @cython.cfunc
    @cython.nogil
    def _threats(self, threats: Bits) -> Int:
        while threats:
            self._line_step(THREAT, self.zones.line_of_threat(lowest_bit(threats)))
            threats &= threats - 1
        return 0

    @cython.cfunc
    @cython.nogil
    def _line_step(self, rule: Int, line: Bits) -> Int:
        """A line is named by its two ends."""
        first = lowest_bit(line)
        while line & line - 1:
            line &= line - 1
        return self._step(rule, first << 8 | lowest_bit(line), 2)

    @cython.cfunc
    @cython.nogil
    def _step(self, rule: Int, argument: Bits, size: Int) -> Int:
        piece, length = self.piece, self.length
        piece[length] = rule
        for place in range(8):  # writing all eight takes one instruction
            piece[length + 1 + place] = argument >> 8 * place & 255
        self.length = length + 1 + size
        if self.length >= PIECE_BYTES:
            self._flush()
        return 0

    @cython.cfunc
    @cython.with_gil
    def _flush(self) -> Int:
        self.send(bytes(self.memory[: self.length]))  # type: ignore[operator]
        self.length = 0
        return 0
