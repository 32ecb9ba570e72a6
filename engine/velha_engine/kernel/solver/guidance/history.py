"""The solver's history: which moves have succeeded. Repeating them makes branches transpose.

A move has a score in each of five kinds of row:

    anywhere            one row: the history heuristic
    in reply            a row for each previous move: countermove history
    recent, at a ply    a row for each number of beads
    recent, in reply    a row for each previous move
    paired, at a ply    a row for each number of beads: its refutation served for every move

The last three take large steps, so they favour the moves that succeeded last.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_MASK
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Ints, Shorts
    from velha_engine.kernel.search.history.continuations import with_bonus
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.guidance.move_weights import AIMS, HISTORY_WEIGHTS

ANYWHERE = cython.declare(cython.const[cython.int], 0)
IN_REPLY = cython.declare(cython.const[cython.int], 1)
RECENT_AT_PLY = cython.declare(cython.const[cython.int], 65)
RECENT_IN_REPLY = cython.declare(cython.const[cython.int], 131)
PAIRED_AT_PLY = cython.declare(cython.const[cython.int], 195)
HISTORY_ROWS = cython.declare(cython.const[cython.int], 259)
"""Where each kind's rows begin, and where they end: a bitboard has at most 64 cells."""

STEP = cython.declare(cython.const[cython.int], 197)
FAILED_STEP = cython.declare(cython.const[cython.int], -819)
LARGE_STEP = cython.declare(cython.const[cython.int], 4402)
LARGE_FAILED_STEP = cython.declare(cython.const[cython.int], -2226)
LARGE_UNTRIED_STEP = cython.declare(cython.const[cython.int], -1176)
PAIRED_STEP = cython.declare(cython.const[cython.int], 3000)
UNPAIRED_STEP = cython.declare(cython.const[cython.int], -500)
UNSEARCHED_SHARE = cython.declare(cython.const[cython.int], 156)
"""In 256ths: the share of these steps for a move that succeeded without a search."""


@cython.final
@cython.cclass
class SolverHistory(PerThread):
    worker: Worker
    scores: Shorts  # [row][cell][colour]
    weights: Ints  # [term][aim]

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.scores = self.new_shorts(HISTORY_ROWS * 128)
        self.weights = self.new_ints(AIMS * len(HISTORY_WEIGHTS))
        for term, weights in enumerate(HISTORY_WEIGHTS):
            for aim in range(AIMS):
                self.weights[AIMS * term + aim] = weights[aim]

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        scores = self.scores
        for index in range(HISTORY_ROWS * 128):
            scores[index] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    def priority(self, cell: Int, aim: Int) -> Int:
        """What the history adds to a move's priority at this node."""
        beads = self.worker.board.beads
        last: Int = self.worker.played[beads]
        total = self._weighted(ANYWHERE, cell, 0, aim)
        total += self._weighted(IN_REPLY + last, cell, 1, aim)
        total += self._weighted(RECENT_AT_PLY + beads, cell, 2, aim)
        total += self._weighted(RECENT_AT_PLY + beads + 2, cell, 3, aim)
        total += self._weighted(RECENT_IN_REPLY + last, cell, 4, aim)
        total += self._weighted(PAIRED_AT_PLY + beads, cell, 5, aim)
        return total >> 10

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _weighted(self, row: Int, cell: Int, term: Int, aim: Int) -> Int:
        return self.scores[self._index(row, cell)] * self.weights[AIMS * term + aim]

    @cython.cfunc
    @cython.nogil
    def update(self, index: Int, end: Int, searched: cython.bint) -> Int:
        """The ranked move at this index succeeded. If it was `searched`, those before it failed."""
        beads, start = self.worker.board.beads, self.worker.list_start()
        last: Int = self.worker.played[beads]
        first_tried: Int = start if searched else index
        share: Int = 256 if searched else UNSEARCHED_SHARE
        for other in range(first_tried, index + 1):
            step: Int = (STEP if other == index else FAILED_STEP) * share >> 8
            self._count(ANYWHERE, other, step)
            self._count(IN_REPLY + last, other, 4 * step)
        for other in range(start, end):
            step = LARGE_FAILED_STEP if first_tried <= other < index else LARGE_UNTRIED_STEP
            step = (LARGE_STEP if other == index else step) * share >> 8
            self._count(RECENT_AT_PLY + beads, other, step)
            self._count(RECENT_IN_REPLY + last, other, step)
        return 0

    @cython.cfunc
    @cython.nogil
    def update_pairing(self, index: Int, paired: cython.bint) -> Int:
        """The ranked move at this index failed. If it was `paired`, so did all the others."""
        step: Int = PAIRED_STEP if paired else UNPAIRED_STEP
        return self._count(PAIRED_AT_PLY + self.worker.board.beads, index, step)

    @cython.cfunc
    @cython.nogil
    def _count(self, row: Int, move: Int, step: Int) -> Int:
        index = self._index(row, self.worker.moves[move] & CELL_MASK)
        self.scores[index] = with_bonus(self.scores[index], step)
        return 0

    @cython.cfunc
    @cython.nogil
    def _index(self, row: Int, cell: Int) -> Int:
        return 128 * row + 2 * cell + (self.worker.board.beads & 1)
