"""Subgames: some pegs are filled as follow-up would fill them, and only the rest is searched.

The mover gets its cells there at once. The follower's are only *promised*: they block, but complete
a line only when the rest of the board is full and the mover must enter those pegs. So the subgame
is harder for the follower, and its success there holds in the real game too.

    F  F  F  F          .  .  p  p        F  claimed by the follower
    m  m  m  m          .  .  m  m        m  left to the mover
    F  F  F  #    ->    .  .  p  #        p  promised to the follower
    m  m  m  #          .  .  m  #        #  a bead

Any pegs will do, if their empty cells are even in number. `guidance/` chooses them.

The follower's failure in a subgame proves nothing, so it need not be exact. It is a *guess*: the
follower tries its best few moves, and then gives up.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit
    from velha_engine.kernel.native.types import Bits, Int, Words
    from velha_engine.kernel.search.transposition import entry_score
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.follow_up import FollowUp
    from velha_engine.kernel.solver.proof_table import ProofTable

RECALLED_CELLS = cython.declare(cython.const[cython.int], 23)
"""From this many empty cells up, it pays to look up the fill of each peg in the table."""


@cython.final
@cython.cclass
class Subgames(PerThread):
    """The subgames along the path being searched. One may lie inside another."""

    board: Board
    worker: Worker
    follow_up: FollowUp
    proof_table: ProofTable
    earlier: Words  # [beads][3]: what `leave` needs
    failed: Bits  # the fills in which the last `recall` found that the follower fails

    def __init__(self, worker: Worker, follow_up: FollowUp, proof_table: ProofTable) -> None:
        super().__init__()
        self.board = worker.board
        self.worker = worker
        self.follow_up = follow_up
        self.proof_table = proof_table
        self.earlier = self.new_words(3 * (self.board.geometry.cells + 1))

    @cython.cfunc
    @cython.nogil
    def is_follower_to_move(self) -> cython.bint:
        return self.board.promised & self.board.mine != 0

    @cython.cfunc
    @cython.nogil
    def can_answer(self, target: Int) -> cython.bint:
        """Promises to both sides would not be kept, and a subgame says nothing about a race."""
        return not self.is_follower_to_move() and -self.worker.slowest_win() < target <= 1

    @cython.cfunc
    @cython.nogil
    def goal(self, target: Int) -> Int:
        """The mover's target in a subgame. If it falls short, it misses `target` in the real game.

        A score below 1 is no win, and one below 0 is a loss. If the mover fills the last cell of
        the subgame, the follower must enter the filled pegs first: then only a loss will do.
        """
        return 1 if target > 0 and self.worker.empty_cells() & 1 == 0 else 0

    @cython.cfunc
    @cython.nogil
    def recall(self, target: Int) -> Int:
        """An upper bound below `target`, if the table has one for the fill of any peg; else WIN."""
        self.failed = 0
        if self.worker.empty_cells() < RECALLED_CELLS or not self.can_answer(target):
            return WIN
        goal = self.goal(target)
        cells = self.board.playable & ~self.board.top_levels
        while cells:
            filled = self.board.upwards(bit(lowest_bit(cells)))
            cells &= cells - 1
            if self.proof_table.may_hold(filled) and self.enter(filled):
                entry = self.proof_table.probe(goal - 1, goal)
                followed: cython.bint = entry != 0 and entry_score(entry) < goal
                self.leave(followed)
                if followed:
                    return max(entry_score(entry), -self.worker.slowest_win())
                self.failed |= filled if entry else 0
        return WIN

    @cython.cfunc
    @cython.nogil
    def enter(self, filled: Bits) -> cython.bint:
        """Fill these cells, unless the mover would then have a line or win at once."""
        promised = filled & self.board.top_levels & ~self.board.playable
        mine = self.board.mine | filled ^ promised
        if self.follow_up.whole_lines(mine):
            return False
        threats = self.board.threats_of(mine)
        if threats & self.board.playable & ~filled:
            return False
        last: Int = self.worker.played[self.board.beads]
        self.board.beads += _plies_to_fill(filled)
        here = 3 * self.board.beads
        self.earlier[here] = filled
        self.earlier[here + 1] = self.board.my_threats
        self.earlier[here + 2] = self.board.playable
        self.board.mine, self.board.my_threats = mine, threats
        self.board.theirs |= promised
        self.board.promised |= promised
        self.board.playable &= ~filled
        self.worker.symmetries[self.board.beads] = 0
        self.worker.played[self.board.beads] = last
        return True

    @cython.cfunc
    @cython.nogil
    def leave(self, followed: cython.bint) -> Int:
        """Undo `enter`. If the follower succeeded, its zone becomes this node's."""
        here = 3 * self.board.beads
        filled = self.earlier[here]
        promised = filled & self.board.promised
        self.board.mine &= ~filled
        self.board.theirs &= ~filled
        self.board.promised &= ~filled
        self.board.my_threats = self.earlier[here + 1]
        self.board.playable = self.earlier[here + 2]
        self.board.beads -= _plies_to_fill(filled)
        if followed:
            self.follow_up.zones.begin(filled & self.board.top_levels)
            self.follow_up.zones.add_later(count_bits(filled), promised)
            if self.follow_up.certificate.covers(self.board.beads):
                self.follow_up.certificate.unfill(filled, promised)
        return 0


@cython.cfunc
@cython.nogil
def _plies_to_fill(cells: Bits) -> Int:
    """An odd number is rounded up, to keep the turn. Such a subgame serves only for an estimate."""
    return count_bits(cells) + 1 & ~1
