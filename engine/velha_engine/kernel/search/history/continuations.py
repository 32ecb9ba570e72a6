"""Continuation history: how good a move has been in the same context, in a selective search.

A move has a score in each of three tables:

    replies      after the opponent's last move (also called countermove history)
    follow_ups   after the mover's own last move
    plies        at this number of beads
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Ints, Shorts, as_ints
    from velha_engine.kernel.search.parameters import Parameters

HISTORY_BITS = cython.declare(cython.const[cython.int], 13)
"""A history score stays within ±2 to this power."""
MAX_CONTEXT_BITS = cython.declare(cython.const[cython.int], 16)
"""From n=6 up, some contexts share their scores. Larger tables would not stay in the cache."""


@cython.final
@cython.cclass
class ContinuationHistory(PerThread):
    """`beads` says which node on the path is meant."""

    played: Ints  # the worker's
    row_bits: Int
    size: Int  # of each table: a power of 2
    replies: Shorts  # [context][colour][cell]
    follow_ups: Shorts
    plies: Shorts

    def __init__(self, played: memoryview, cells: int) -> None:
        super().__init__()
        self.played = as_ints(played)
        self.row_bits = (cells - 1).bit_length()
        self.size = 1 << min(2 * self.row_bits + 1, MAX_CONTEXT_BITS)
        self.replies = self.new_shorts(self.size)
        self.follow_ups = self.new_shorts(self.size)
        self.plies = self.new_shorts(self.size)

    @cython.cfunc
    def fade(self, kept: cython.int) -> Int:
        """Keep this many 256ths of each score."""
        replies, follow_ups, plies = self.replies, self.follow_ups, self.plies
        for index in range(self.size):
            replies[index] = replies[index] * kept >> 8
            follow_ups[index] = follow_ups[index] * kept >> 8
            plies[index] = plies[index] * kept >> 8
        return 0

    @cython.cfunc
    @cython.nogil
    def add_priorities(
        self, tuned: Parameters, beads: Int, moves: Ints, start: Int, end: Int
    ) -> Int:
        """Add to the priority of each of these ranked moves."""
        replies, reply_row = self.replies, self._row(self.played[beads], beads)
        follow_ups, follow_up_row = self.follow_ups, self._row(self._own_last(beads), beads)
        plies, ply_row = self.plies, self._row(beads, beads)
        for index in range(start, end):
            cell: Int = moves[index] & CELL_MASK
            total: Int = replies[reply_row + cell] * tuned.reply_weight
            total += follow_ups[follow_up_row + cell] * tuned.follow_up_weight
            total += plies[ply_row + cell] * tuned.ply_weight
            moves[index] += (total >> 10) * (1 << CELL_BITS)
        return 0

    @cython.cfunc
    @cython.nogil
    def add(self, beads: Int, cell: Int, bonus: Int) -> Int:
        index: Int = self._row(self._own_last(beads), beads) + cell
        self.follow_ups[index] = with_bonus(self.follow_ups[index], bonus)
        index = self._row(beads, beads) + cell
        self.plies[index] = with_bonus(self.plies[index], bonus)
        return self.add_to_reply(beads, cell, bonus)

    @cython.cfunc
    @cython.nogil
    def add_to_reply(self, beads: Int, cell: Int, bonus: Int) -> Int:
        index: Int = self._row(self.played[beads], beads) + cell
        self.replies[index] = with_bonus(self.replies[index], bonus)
        return 0

    @cython.cfunc
    @cython.nogil
    def _own_last(self, beads: Int) -> Int:
        return self.played[max(beads - 1, 0)]

    @cython.cfunc
    @cython.nogil
    def _row(self, context: Int, beads: Int) -> Int:
        """Where the mover's scores in this context begin."""
        return (2 * context + (beads & 1)) << self.row_bits & self.size - 1


@cython.cfunc
@cython.nogil
def with_bonus(history: Int, bonus: Int) -> Int:
    """A history score plus a bonus or a penalty, which counts less the nearer the limit is."""
    return history + bonus - (history * max(bonus, -bonus) >> HISTORY_BITS)
