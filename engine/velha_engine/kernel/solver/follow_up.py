"""Follow-up: the side that is not to move answers each bead on top of it (Allis's "claimeven").

That claims the top level, and every second level below it, for this *follower*. A playable cell on
those levels is *loose*: it has no cell below to wait for. A bead on one loose cell is answered on
another, so their number must be even.

    level 4    F  F  F  o          F  claimed by the follower
    level 3    m  m  m  #          m  left to the mover
    level 2    F  o  #  #          o  loose: assumed to be the mover's
    level 1    m  #  #  #          #  a bead

The diagrams here show pegs from the side. In a word, a level is a run of bits (`board/geometry.py`
numbers them), so `above` and `below` are shifts that move every bead of a set at once.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import count_bits, lowest_bit
    from velha_engine.kernel.native.types import Bits, Int
    from velha_engine.kernel.solver.certificate import Certificate
    from velha_engine.kernel.solver.relevance_zones import RelevanceZones

LEAST_FILLED = cython.declare(cython.const[cython.int], 4)
"""Fewer settled cells are not worth a subgame."""


@cython.final
@cython.cclass
class FollowUp(PerThread):
    """At a node, call `upper_bound` first: the other methods use what it finds."""

    board: Board
    zones: RelevanceZones
    certificate: Certificate
    contested: Bits  # the cells that follow-up does not settle; all, if it cannot be used
    levels: Bits  # the cells on the follower's levels, if it settles all

    def __init__(self, zones: RelevanceZones, certificate: Certificate) -> None:
        self.board = zones.board
        self.zones = zones
        self.certificate = certificate

    @cython.cfunc
    @cython.nogil
    def upper_bound(self, target: Int) -> Int:
        """A score that the mover, who is under no threat, cannot exceed against a follower.

        With an odd number of loose cells, the follower needs a threat on one of the other levels
        (an "odd threat"). On that peg it claims those levels instead.

            top_levels   playable   loose      levels ^ peg   loose
            1  1         0  1       0  1       0  1           0  1
            0  0         0  0       0  0       1  0           0  0      if the threat is on
            1  1         0  0       0  0       0  1           0  0      the left peg's
            0  0         1  0       0  0       1  0           1  0      level 3
        """
        self.contested = self.board.all_cells
        is_race: cython.bint = target <= self.board.geometry.cells - WIN
        if is_race and self._loss_by(self.board.their_threats & self.board.empty()) >= target:
            return WIN  # the follower would be too late, even if it could claim every threat
        levels = self.levels = self.board.top_levels
        if count_bits(self.board.playable & levels) & 1 == 0:
            self.contested = self.whole_lines(self.board.mine | self._reachable(levels))
            if self.contested:
                return WIN
            return self._loss(target) if target <= 0 and self._gets_a_line() else 0
        odd_threats = self.board.their_threats & self.board.empty() & ~levels
        while odd_threats:
            peg = self.board.peg_masks[self.board.geometry.peg_of[lowest_bit(odd_threats)]]
            lines = self.whole_lines(self.board.mine | self._reachable(levels ^ peg))
            if not lines:
                self.contested, self.levels = 0, levels ^ peg
                return self._loss(target)
            if count_bits(lines | peg) < count_bits(self.contested):
                self.contested = lines | peg
            odd_threats &= ~peg
        if target <= 0 or self.board.my_threats & self.board.empty():
            return WIN
        return WIN if self.whole_lines(~self.board.theirs) else 0

    @cython.cfunc
    @cython.nogil
    def _loss(self, target: Int) -> Int:
        """The mover's score, given that the follower wins. Only a race needs to know how soon."""
        slowest: Int = self.board.geometry.cells - WIN
        if target > slowest:
            return slowest
        return self._loss_by(self._claimed(self.levels) & self.board.their_threats)

    @cython.cfunc
    @cython.nogil
    def _loss_by(self, threats: Bits) -> Int:
        """The best score of a mover who loses on playing under any of these threats.

        The cells above them stay empty. So do all the threats but one, with the cells under them.
        """
        never_reached = self._beyond(threats)
        others: Int = max(count_bits(threats & ~never_reached) - 1, 0)
        return self.board.geometry.cells - count_bits(never_reached) - 2 * others - WIN

    @cython.cfunc
    @cython.nogil
    def write_zone(self, bound: Int) -> Int:
        """Write the zone for an upper bound that is not WIN, and return it."""
        empty = self.board.empty()
        if self.contested:  # the mover has no open line, and any play will do
            self.zones.begin(empty)
            self.zones.add_reachable(empty)
            if self.certificate.covers(self.board.beads):
                self.certificate.any_play()
            return bound
        claimed = self._claimed(self.levels)
        threats = claimed & self.board.their_threats
        self.zones.begin(empty & self.levels)
        if bound < self.board.geometry.cells - WIN:  # the threats say how soon the mover loses
            self.zones.add_reachable(self._reachable(self.levels))
            self.zones.add_threats(threats & ~self._beyond(threats))
            return bound
        threats &= self.board.below(self.board.all_cells)
        if threats and self.whole_lines(self.board.mine | empty ^ claimed):
            # Some line is stopped only because the game ends on a threat below it.
            self.zones.add_reachable(self._reachable(self.levels))
        else:  # only the odd threat is needed, if there is one
            self.zones.add_reachable(empty ^ claimed)
            threats &= ~self.board.top_levels
        self.zones.add_threats(threats)
        if bound < 0 and self.levels == self.board.top_levels:
            self.zones.add_last_line(self.board.theirs | claimed)
        if self.certificate.covers(self.board.beads):
            self.certificate.follow_up(claimed, threats, bound < 0)
        return bound

    @cython.cfunc
    @cython.nogil
    def _claimed(self, levels: Bits) -> Bits:
        return self.board.empty() & levels & ~self.board.playable

    @cython.cfunc
    @cython.nogil
    def _gets_a_line(self) -> cython.bint:
        return self.whole_lines(self.board.theirs | self._claimed(self.board.top_levels)) != 0

    @cython.cfunc
    @cython.nogil
    def _reachable(self, levels: Bits) -> Bits:
        """The empty cells that the mover might get if the follower claims these levels.

        The game ends on a claimed threat, so no cell above it is reached:

            F  F           0  0
            m  m           0  1
            T  F           0  0        T  a threat of the follower's
            m  m           1  1        1  what the mover might get
        """
        claimed = self._claimed(levels)
        return self.board.empty() & ~claimed & ~self._beyond(claimed & self.board.their_threats)

    @cython.cfunc
    @cython.nogil
    def _beyond(self, threats: Bits) -> Bits:
        """All the cells above these threats."""
        return self.board.upwards(self.board.above(threats))

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def whole_lines(self, cells: Bits) -> Bits:
        """Those of the cells that make whole lines."""
        found: Bits = 0
        if self.board.is_flat_four:
            for direction in range(4):
                stride = self.board.strides[direction]
                pairs = cells & cells >> stride
                starts = pairs & pairs >> 2 * stride & self.board.line_starts[direction]
                starts |= starts << stride
                found |= starts | starts << 2 * stride
            return found
        for line in range(self.board.padded_lines):
            mask = self.board.line_masks[line]
            found |= 0 if mask & ~cells else mask
        return found

    @cython.cfunc
    @cython.nogil
    def keeps_promise(self) -> cython.bint:
        """Whether the board is full, and the last mover has a line with its promised cells."""
        is_due: cython.bint = self.board.promised != 0 and self.board.playable == 0
        return is_due and self.whole_lines(self.board.theirs) != 0

    @cython.cfunc
    @cython.nogil
    def contested_cells(self) -> Int:
        """How many empty cells `upper_bound` left contested."""
        return count_bits(self.contested & self.board.empty())

    @cython.cfunc
    @cython.nogil
    def settled_pegs(self, target: Int) -> Bits:
        """The empty cells of the uncontested pegs, if filling them may deny the mover `target`."""
        if self.contested == self.board.all_cells:
            return 0
        empty = self.board.empty()
        kept = self.contested & empty
        for _ in range(self.board.geometry.height - 1):
            kept |= self.board.above(kept) | self.board.below(kept)
        settled = empty & ~kept
        loose = settled & self.board.playable & self.board.top_levels
        if count_bits(loose) & 1:
            settled &= ~self.board.peg_masks[self.board.geometry.peg_of[lowest_bit(loose)]]
        if not settled & self._claimed(self.board.top_levels) or count_bits(settled) < LEAST_FILLED:
            return 0
        if target <= 0 and count_bits(empty) & 1 == 0 and not self._gets_a_line():
            return 0
        return settled
