"""Relevance zones: the few facts that a proof needs, so that it holds in many other positions too.

This is Ginsberg's partition search. A *zone* belongs to a node whose mover fails to reach its
target. Call that side the loser and the other the winner, even if the result is a draw. A zone is
four words:

    USED         the winner's beads that make its threats, and the empty cells that it may take
    FINISHING    its beads in a line that it need not complete until the board fills
    BLOCKED, +1  a bit for each line that the loser could fill, unless a winner's bead blocks it

The same proof works wherever the pegs have the same heights, those beads are the winner's, and
those lines are blocked. The other beads may have any colour. A node whose mover succeeds has no
zone of its own: its proof is its best move, and the zone after that move.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit
    from velha_engine.kernel.native.types import Bits, Int, Words
    from velha_engine.kernel.solver.line_sets import LineSets

USED = cython.declare(cython.const[cython.int], 0)
FINISHING = cython.declare(cython.const[cython.int], 1)
BLOCKED = cython.declare(cython.const[cython.int], 2)
ZONE_WORDS = cython.declare(cython.const[cython.int], 4)


@cython.final
@cython.cclass
class RelevanceZones(PerThread):
    """The zones along the path being searched."""

    board: Board
    lines: LineSets
    words: Words  # [beads][word]

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.lines = LineSets(board)
        self.words = self.new_words(ZONE_WORDS * (board.geometry.cells + 2))

    @cython.cfunc
    @cython.nogil
    def begin(self, used: Bits) -> Int:
        """Start this node's zone."""
        here = ZONE_WORDS * self.board.beads
        self.words[here + USED] = used
        for word in range(FINISHING, ZONE_WORDS):
            self.words[here + word] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    def add_reachable(self, cells: Bits) -> Int:
        """The loser may get all of these empty cells."""
        here = ZONE_WORDS * self.board.beads
        cells |= self.board.mine | self.board.theirs
        for half in range(2):
            self.words[here + BLOCKED + half] |= self.lines.within(cells, half)
        return 0

    @cython.cfunc
    @cython.nogil
    def add_threats(self, threats: Bits) -> Int:
        """The winner relies on these threats of its own. One line will do for each."""
        here = ZONE_WORDS * self.board.beads
        while threats:
            self.words[here + USED] |= self.line_of_threat(lowest_bit(threats))
            threats &= threats - 1
        return 0

    @cython.cfunc
    @cython.nogil
    def line_of_threat(self, threat: Int) -> Bits:
        owned = self.board.theirs & ~self.board.promised
        crossing: Int = self.board.geometry.first_crossing[threat]
        while self.board.crossing_masks[crossing] & ~owned != bit(threat):
            crossing += 1
        return self.board.crossing_masks[crossing]

    @cython.cfunc
    @cython.nogil
    def add_last_line(self, cells: Bits) -> Int:
        """The winner will have a line among these cells by the end."""
        self.words[ZONE_WORDS * self.board.beads + FINISHING] |= self.line_within(cells)
        return 0

    @cython.cfunc
    @cython.nogil
    def line_within(self, cells: Bits) -> Bits:
        line: Int = 0
        while self.board.line_masks[line] & ~cells:
            line += 1
        return self.board.line_masks[line]

    @cython.cfunc
    @cython.nogil
    def add_unsafe_moves(self) -> Int:
        """No move wins at once, and those that are not safe lose at once."""
        here = ZONE_WORDS * self.board.beads
        playable = self.board.playable
        for half in range(2):
            lines = self.lines.within(~self.board.empty() | playable, half)
            self.words[here + BLOCKED + half] |= lines & ~self.lines.meeting_twice(playable, half)
        return self.add_threats(self.decisive_threats())

    @cython.cfunc
    @cython.nogil
    def decisive_threats(self) -> Bits:
        """The winner's threats that make moves unsafe."""
        blocks = self.board.playable & self.board.their_threats
        lifted = self.board.above(blocks or self.board.playable) & self.board.their_threats
        return blocks if count_bits(blocks) > 1 else blocks | lifted

    @cython.cfunc
    @cython.nogil
    def add_second_moves(self, cells: Bits) -> Int:
        """The loser's next two moves are among these cells, and complete no open line."""
        here = ZONE_WORDS * self.board.beads
        for half in range(2):
            lines = self.lines.within(~self.board.empty() | cells, half)
            lines &= ~self.lines.meeting_twice(cells & ~self.board.playable, half)
            self.words[here + BLOCKED + half] |= lines & self.lines.meeting(self.board.theirs, half)
        return 0

    @cython.cfunc
    @cython.nogil
    def add_later(self, plies: Int, taken: Bits) -> Int:
        """Add the zone of the node this many plies later. By then the winner has `taken` too."""
        here = ZONE_WORDS * self.board.beads
        later = here + ZONE_WORDS * plies
        self.words[here + USED] |= self.words[later + USED] | taken
        self.words[here + FINISHING] |= self.words[later + FINISHING]
        for half in range(2):
            lines, cells = self.words[later + BLOCKED + half], taken
            while cells:
                lines &= ~self.lines.through[2 * lowest_bit(cells) + half]
                cells &= cells - 1
            self.words[here + BLOCKED + half] |= lines
        return 0

    @cython.cfunc
    @cython.nogil
    def pair_off(self, move: Int, reply: Int, either: cython.bint) -> cython.bint:
        """Whether the proof after a move and its reply holds here too, whatever the mover does.

        It does if the winner can play as though those two beads were on the board, and answer
        one with the other when the time comes. Then that proof's zone becomes this node's.

            on top     r .      apart     . .       m  the move
                       m .                m r       r  the reply

        Meanwhile the winner cannot threaten with the reply's bead, or play above the pair. If the
        cells are apart, or if the winner may have to enter them last, it gets `either` cell. Then
        the reply's must finish no line, and block none that the move's cell does not.
        """
        later = ZONE_WORDS * (self.board.beads + 2)
        pair = bit(move) | bit(reply)
        if self.words[later + USED] & (bit(reply) | self.board.above(pair)):
            return False
        if either and (self.words[later + FINISHING] & bit(reply) or self._blocks(move, reply)):
            return False
        self.begin(pair if either else 0)
        self.add_later(2, bit(reply))
        for half in range(2 if either else 0):
            lines = self.lines.through[2 * reply + half] & ~self.lines.through[2 * move + half]
            lines &= self.words[later + BLOCKED + half]
            self.words[ZONE_WORDS * self.board.beads + BLOCKED + half] |= lines
        return True

    @cython.cfunc
    @cython.nogil
    def _blocks(self, move: Int, reply: Int) -> cython.bint:
        """Whether the reply alone blocks one of the zone's lines, and the move is not on it."""
        later = ZONE_WORDS * (self.board.beads + 2)
        for half in range(2):
            lines = self.words[later + BLOCKED + half] & self.lines.through[2 * reply + half]
            while lines:
                cells = self.board.line_masks[64 * half + lowest_bit(lines)]
                if not cells & (self.board.theirs | bit(move)):
                    return True
                lines &= lines - 1
        return False

    @cython.cfunc
    @cython.nogil
    def hold(self, beads: Int, winner: Bits) -> cython.bint:
        """Whether the zone of the node with this many beads holds, if `winner` has these cells."""
        there = ZONE_WORDS * beads
        others = (self.board.mine | self.board.theirs) & ~winner
        if self.words[there + USED] & (others | self.board.promised):
            return False
        if self.words[there + FINISHING] & others:
            return False
        for half in range(2):
            if self.words[there + BLOCKED + half] & self.lines.within(~winner, half):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    def drop_open_lines(self, beads: Int, winner: Bits) -> Int:
        """Leave only the lines that these beads block: see `proof_table.py`."""
        for half in range(2):
            self.words[ZONE_WORDS * beads + BLOCKED + half] &= ~self.lines.within(~winner, half)
        return 0
