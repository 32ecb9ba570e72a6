"""The solver's history: which moves have succeeded. Repeating them makes branches transpose.

A move has a score in each of four kinds of row:

    anywhere         one row: the history heuristic
    in reply         a row for each previous move: countermove history
    at a ply         a row for each number of beads
    far, in reply    a row for each previous move

The last two take large steps, so they favour the move that succeeded last. The fourth counts only
nodes that are far from the end. Such nodes are few, and the many endings would soon outweigh them.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Shorts
    from velha_engine.kernel.search.ordering import CELL_MASK, with_bonus
    from velha_engine.kernel.search.worker import Worker

ANYWHERE = cython.declare(cython.const[cython.int], 0)
IN_REPLY = cython.declare(cython.const[cython.int], 1)
AT_PLY = cython.declare(cython.const[cython.int], 65)
FAR_IN_REPLY = cython.declare(cython.const[cython.int], 129)
HISTORY_ROWS = cython.declare(cython.const[cython.int], 193)
"""Where each kind's rows begin, and where they end: a bitboard has at most 64 cells."""

FAR_CELLS = cython.declare(cython.const[cython.int], 28)
ANYWHERE_WEIGHT = cython.declare(cython.const[cython.int], 48)
REPLY_WEIGHT = cython.declare(cython.const[cython.int], 16)
PLY_WEIGHT = cython.declare(cython.const[cython.int], 18)
FAR_REPLY_WEIGHT = cython.declare(cython.const[cython.int], 24)
"""In 1024ths."""
STEP = cython.declare(cython.const[cython.int], 128)
LARGE_STEP = cython.declare(cython.const[cython.int], 2800)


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
        total += self.scores[self._index(AT_PLY + beads, cell)] * PLY_WEIGHT
        if self.worker.empty_cells() >= FAR_CELLS:
            total += self.scores[self._index(FAR_IN_REPLY + last, cell)] * FAR_REPLY_WEIGHT
        return total >> 10

    @cython.cfunc
    @cython.nogil
    def update(self, index: Int, end: Int) -> Int:
        """The ranked move at this index succeeded, after those before it had failed."""
        beads, start = self.worker.board.beads, self.worker.list_start()
        last: Int = self.worker.played[beads]
        for other in range(start, index + 1):
            step: Int = STEP if other == index else -STEP
            self._count(ANYWHERE, other, step)
            self._count(IN_REPLY + last, other, 2 * step)
        for other in range(start, end):
            step = -LARGE_STEP if other < index else -LARGE_STEP // 4
            step = LARGE_STEP if other == index else step
            self._count(AT_PLY + beads, other, step)
            if self.worker.empty_cells() >= FAR_CELLS:
                self._count(FAR_IN_REPLY + last, other, step)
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
