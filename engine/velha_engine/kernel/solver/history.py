"""The solver's history: which moves have succeeded. Repeating them makes branches transpose.

A move has a score in each of four kinds of row:

    anywhere            one row: the history heuristic
    in reply            a row for each previous move: countermove history
    recent, at a ply    a row for each number of beads
    recent, in reply    a row for each previous move

The last two take large steps, so they favour the moves that succeeded last.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_MASK
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Shorts
    from velha_engine.kernel.search.history.continuations import with_bonus
    from velha_engine.kernel.search.worker import Worker

ANYWHERE = cython.declare(cython.const[cython.int], 0)
IN_REPLY = cython.declare(cython.const[cython.int], 1)
RECENT_AT_PLY = cython.declare(cython.const[cython.int], 65)
RECENT_IN_REPLY = cython.declare(cython.const[cython.int], 129)
HISTORY_ROWS = cython.declare(cython.const[cython.int], 193)
"""Where each kind's rows begin, and where they end: a bitboard has at most 64 cells."""

ANYWHERE_WEIGHT = cython.declare(cython.const[cython.int], 48)
REPLY_WEIGHT = cython.declare(cython.const[cython.int], 14)
RECENT_PLY_WEIGHT = cython.declare(cython.const[cython.int], 37)
RECENT_REPLY_WEIGHT = cython.declare(cython.const[cython.int], 36)
"""In 1024ths."""
STEP = cython.declare(cython.const[cython.int], 230)
FAILED_STEP = cython.declare(cython.const[cython.int], -750)
LARGE_STEP = cython.declare(cython.const[cython.int], 4200)
LARGE_FAILED_STEP = cython.declare(cython.const[cython.int], -3300)
LARGE_UNTRIED_STEP = cython.declare(cython.const[cython.int], -870)


@cython.final
@cython.cclass
class SolverHistory(PerThread):
    worker: Worker
    scores: Shorts  # [row][cell][colour]

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.scores = self.new_shorts(HISTORY_ROWS * 128)

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        scores = self.scores
        for index in range(HISTORY_ROWS * 128):
            scores[index] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    def priority(self, cell: Int) -> Int:
        """What the history adds to a move's priority at this node."""
        beads = self.worker.board.beads
        last: Int = self.worker.played[beads]
        total: Int = self.scores[self._index(ANYWHERE, cell)] * ANYWHERE_WEIGHT
        total += self.scores[self._index(IN_REPLY + last, cell)] * REPLY_WEIGHT
        total += self.scores[self._index(RECENT_AT_PLY + beads, cell)] * RECENT_PLY_WEIGHT
        total += self.scores[self._index(RECENT_IN_REPLY + last, cell)] * RECENT_REPLY_WEIGHT
        return total >> 10

    @cython.cfunc
    @cython.nogil
    def update(self, index: Int, end: Int) -> Int:
        """The ranked move at this index succeeded, after those before it had failed."""
        beads, start = self.worker.board.beads, self.worker.list_start()
        last: Int = self.worker.played[beads]
        for other in range(start, index + 1):
            step: Int = STEP if other == index else FAILED_STEP
            self._count(ANYWHERE, other, step)
            self._count(IN_REPLY + last, other, 4 * step)
        for other in range(start, end):
            step = LARGE_FAILED_STEP if other < index else LARGE_UNTRIED_STEP
            step = LARGE_STEP if other == index else step
            self._count(RECENT_AT_PLY + beads, other, step)
            self._count(RECENT_IN_REPLY + last, other, step)
        return 0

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
