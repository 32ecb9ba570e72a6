"""Sound rules that spare the solver work on a bitboard. Each is tested against plain minimax.

Most rest on *following*: the side that is not to move answers each bead on top of it. That claims
the top level, and every second level below, for the follower. A playable cell on those levels is
*loose*: a bead there is answered on another loose cell, so there must be an even number of them.

    level 4    F  F  F  o          F  claimed by the follower
    level 3    m  m  m  #          m  left to the mover
    level 2    F  o  #  #          o  loose: assumed to be the mover's
    level 1    m  #  #  #          #  a bead

The diagrams here show pegs from the side. In a word, a level is a run of bits (`board/geometry.py`
numbers them), so `above` and `below` are shifts that move every bead of a set at once.
"""

import cython

from velha_engine.kernel.native.memory import Arena

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board, list_cells
    from velha_engine.kernel.native.constants import WIN
    from velha_engine.kernel.native.primitives import (
        Bits,
        Int,
        Ints,
        Words,
        as_words,
        count_bits,
        lowest_bit,
    )
    from velha_engine.kernel.native.unshared import Unshared

LEAST_FILLED = cython.declare(cython.const[cython.int], 6)
"""A game is not worth shrinking by fewer cells."""


@cython.final
@cython.cclass
class Shortcuts(Unshared):
    """At a node, call `write_key` and then `ceiling`: the other methods use what they find."""

    arena: object
    board: Board
    live: Bits  # the cells on a line that somebody can still complete
    contested: Bits  # the cells that following does not settle; all, if it cannot be used
    follower_wins: cython.bint  # whether it would then complete a line
    earlier: Words  # [beads][3]: what `restore` needs

    def __init__(self, board: Board) -> None:
        self.arena = arena = Arena()
        self.board = board
        self.earlier = as_words(arena.take(3 * (board.geometry.cells + 1), 8))

    @cython.cfunc
    @cython.nogil
    def write_key(self, key: Words, start: Int) -> Int:
        """Name the position, forgetting the colour of beads that are on no open line.

        Such a bead only blocks, so it is written as both colours' and many positions share a key.

            beads     live      key[0]    key[1]
            . m .     1 1 1     0 1 0     0 0 0       m  the mover's bead
            t m t     0 1 1     1 1 0     1 0 1       t  the opponent's
        """
        live: Bits = 0
        for line in range(self.board.padded_lines):
            mask = self.board.line_masks[line]
            live |= 0 if (mask & self.board.mine != 0) & (mask & self.board.theirs != 0) else mask
        self.live = live
        dead = (self.board.mine | self.board.theirs) & ~live
        key[start] = self.board.mine | dead
        key[start + 1] = self.board.theirs | dead
        key[start + 2] = self.board.promised & live
        return 0

    @cython.cfunc
    @cython.nogil
    def distinct_moves(self, moves: Ints, start: Int) -> Int:
        """List the safe moves, but just one of the pegs whose empty cells all matter to nobody.

            live       useful     safe       waiting    listed
            1 0 0      1 0 0      0 0 0      0 0 0      0 0 0
            0 0 0      1 0 0      1 1 1      0 1 1      1 1 0

        `x & (x - 1)` is a set without its lowest bit, so one waiting move stays.
        """
        useful = self.live
        for _ in range(self.board.geometry.height - 1):
            useful |= self.board.below(useful)
        safe = self.board.safe_cells()
        waiting = safe & ~useful
        return list_cells(safe ^ waiting & (waiting - 1), moves, start)

    @cython.cfunc
    @cython.nogil
    def ceiling(self) -> Int:
        """A score that the mover, who is under no threat, cannot exceed against a follower.

        An odd number of loose cells is mended by a threat of the follower's on one of the other
        levels: on that peg it claims those levels instead.

            top_levels   playable   loose      levels ^ peg   loose
            1  1         0  1       0  1       0  1           0  1
            0  0         0  0       0  0       1  0           0  0      if the threat is on
            1  1         0  0       0  0       0  1           0  0      the left peg's
            0  0         1  0       0  0       1  0           1  0      level 3
        """
        levels = self.board.top_levels
        if count_bits(self.board.playable & levels) & 1 == 0:
            self.contested = self._unstopped_lines(levels)
            claimed = self.board.empty() & levels & ~self.board.playable
            self.follower_wins = self._lines_within(self.board.theirs | claimed) != 0
            if self.contested:
                return WIN
            return self.board.geometry.cells - WIN if self.follower_wins else 0
        self.contested = self.board.all_cells
        self.follower_wins = True
        mending = self.board.their_threats & self.board.empty() & ~levels
        while mending:
            peg = self.board.peg_masks[self.board.geometry.peg_of[lowest_bit(mending)]]
            lines = self._unstopped_lines(levels ^ peg)
            if not lines:
                return self.board.geometry.cells - WIN
            if count_bits(lines | peg) < count_bits(self.contested):
                self.contested = lines | peg
            mending &= ~peg
        return WIN if self._lines_within(self.board.all_cells & ~self.board.theirs) else 0

    @cython.cfunc
    @cython.nogil
    def _unstopped_lines(self, levels: Bits) -> Bits:
        """The cells of the lines that the mover might get if the follower claims these levels.

        The game ends on a claimed threat, so no cell above it is reached:

            F  F           0  0
            m  m           0  1
            T  F           0  0        T  a threat of the follower's
            m  m           1  1        1  what the mover might get
        """
        empty = self.board.empty()
        claimed = empty & levels & ~self.board.playable
        never_reached = self.board.above(claimed & self.board.their_threats)
        for _ in range(self.board.geometry.height - 3):
            never_reached |= self.board.above(never_reached)
        return self._lines_within(self.board.mine | empty & ~claimed & ~never_reached)

    @cython.cfunc
    @cython.nogil
    def _lines_within(self, cells: Bits) -> Bits:
        found: Bits = 0
        for line in range(self.board.padded_lines):
            mask = self.board.line_masks[line]
            found |= 0 if mask & ~cells else mask
        return found

    @cython.cfunc
    @cython.nogil
    def keeps_promise(self) -> cython.bint:
        """On a full board, whether the last mover has a line with its promised cells."""
        return self.is_shrunk() and self._lines_within(self.board.theirs) != 0

    @cython.cfunc
    @cython.nogil
    def difficulty(self) -> Int:
        """How far `ceiling` was from settling the position."""
        return count_bits(self.contested & self.board.empty())

    @cython.cfunc
    @cython.nogil
    def is_shrunk(self) -> cython.bint:
        return self.board.promised != 0

    @cython.cfunc
    @cython.nogil
    def shrink(self, target: Int) -> cython.bint:
        """Fill the uncontested pegs as following would, if that may deny the mover `target`.

        The mover gets its cells there at once. The follower's are only *promised*: they block,
        but complete a line only when the rest of the board is full and the mover must enter those
        pegs. So the smaller game is harder for the follower, and a success there holds here.

            F  F  F  F          .  .  p  p        c  contested: those pegs are kept as they are
            c  m  m  m          .  .  m  m        p  promised to the follower
            F  F  F  #    ->    .  .  p  #        m  given to the mover
            m  c  m  #          .  .  m  #
        """
        if self.contested == self.board.all_cells or self.board.promised & self.board.mine:
            return False
        if target <= 0 and not self.follower_wins:
            return False
        empty = self.board.empty()
        kept = self.contested & empty
        for _ in range(self.board.geometry.height - 1):
            kept |= self.board.above(kept) | self.board.below(kept)
        filled = empty & ~kept
        loose = filled & self.board.playable & self.board.top_levels
        if count_bits(loose) & 1:
            filled &= ~self.board.peg_masks[self.board.geometry.peg_of[lowest_bit(loose)]]
        promised = filled & self.board.top_levels & ~self.board.playable
        if not promised or count_bits(filled) < LEAST_FILLED:
            return False
        if self._lines_within(self.board.mine | filled ^ promised):
            return False
        here = 3 * (self.board.beads + count_bits(filled))
        self.earlier[here] = filled
        self.earlier[here + 1] = self.board.my_threats
        self.earlier[here + 2] = self.board.playable
        self.board.mine |= filled ^ promised
        self.board.theirs |= promised
        self.board.promised |= promised
        self.board.playable &= ~filled
        self.board.my_threats = self.board.threats_of(self.board.mine)
        self.board.beads += count_bits(filled)
        return True

    @cython.cfunc
    @cython.nogil
    def restore(self) -> Int:
        """Undo `shrink`."""
        here = 3 * self.board.beads
        filled = self.earlier[here]
        self.board.mine &= ~filled
        self.board.theirs &= ~filled
        self.board.promised &= ~filled
        self.board.my_threats = self.earlier[here + 1]
        self.board.playable = self.earlier[here + 2]
        self.board.beads -= count_bits(filled)
        return 0
