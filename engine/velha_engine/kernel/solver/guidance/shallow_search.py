"""Shallow searches that tell the solver which move to try. None of their scores enters a proof.

Far from the end, one winning move may have a proof of a few thousand nodes, while the move that
the history prefers has one of many millions.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Storage
    from velha_engine.kernel.search.alphabeta import search
    from velha_engine.kernel.search.transposition import emptied
    from velha_engine.kernel.search.worker import Worker

POLICY_CELLS = cython.declare(cython.const[cython.int], 23)
"""From this many empty cells up, the network follows the solver, and its policy ranks the moves."""
SHALLOW_CELLS = cython.declare(cython.const[cython.int], 27)
"""With fewer empty cells, a wrong first move costs less than a search to avoid it would."""
HOPELESS_SCORE = cython.declare(cython.const[cython.int], -182)
"""A mover so far behind will have to try every move, so their order does not matter."""
STATIC_CELLS = cython.declare(cython.const[cython.int], 31)
DRAFT_PER_CELL = cython.declare(cython.const[cython.int], 150)
"""Up to STATIC_CELLS a move is only evaluated. Each further empty cell adds to the draft."""

CLEAR_SCORE = cython.declare(cython.const[cython.int], 2000)
"""A move that leaves the opponent so far behind keeps its priority."""
PENALTY_WEIGHT = cython.declare(cython.const[cython.int], 877)
EARLY_CELLS = cython.declare(cython.const[cython.int], 40)
PENALTY_PER_CELL = cython.declare(cython.const[cython.int], 500)
"""With more than EARLY_CELLS empty, only a large advantage is cheap to prove. So the weight of the
shallow search grows with each further cell, until the history hardly counts."""

SHALLOW_BUCKETS = cython.declare(cython.const[cython.int], 32768)


@cython.final
@cython.cclass
class ShallowSearch(PerThread):
    board: Board
    worker: Worker
    storage: Storage  # its own table: an exhaustive search must not find its inexact scores

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.board = worker.board
        self.worker = worker
        words = self.new_words(SHALLOW_BUCKETS * worker.table.bucket_size())
        self.storage = Storage(words, SHALLOW_BUCKETS, False, 1, 1)

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        self.storage = emptied(self.storage)
        return 0

    @cython.cfunc
    @cython.nogil
    def is_in_range(self) -> cython.bint:
        """Whether the evaluation must follow this node."""
        return self.worker.has_network and self.worker.empty_cells() >= POLICY_CELLS

    @cython.cfunc
    @cython.nogil
    def is_wanted(self) -> cython.bint:
        """Whether to `demote` the moves of this node."""
        is_far: cython.bint = self.worker.empty_cells() >= SHALLOW_CELLS
        return is_far and self.is_in_range() and self.worker.static_eval() > HOPELESS_SCORE

    @cython.cfunc
    @cython.nogil
    def demote(self, index: Int, end: Int) -> Int:
        """Search a move briefly. The further it is from a clear win, the later it will come."""
        moves, empty_cells = self.worker.moves, self.worker.empty_cells()
        cell = moves[index] & CELL_MASK
        self.worker.play(cell)
        score = self.score((empty_cells - STATIC_CELLS) * DRAFT_PER_CELL)
        self.board.undo(cell)
        danger: Int = max(-CLEAR_SCORE, min(score, CLEAR_SCORE)) + CLEAR_SCORE
        weight: Int = PENALTY_WEIGHT + max(empty_cells - EARLY_CELLS, 0) * PENALTY_PER_CELL
        moves[index] -= (danger * danger // (4 * CLEAR_SCORE) * weight >> 8) << CELL_BITS
        while index + 1 < end and moves[index + 1] > moves[index]:
            moves[index], moves[index + 1] = moves[index + 1], moves[index]
            index += 1
        return 0

    @cython.cfunc
    @cython.nogil
    def score(self, draft: Int) -> Int:
        """The mover's, by a selective search. The mover has no win at once."""
        self.worker.selective = True
        usual = self.worker.table.storage
        self.worker.table.storage = self.storage
        score = search(self.worker, draft, -CLEAR_SCORE, CLEAR_SCORE)
        self.worker.table.storage = usual
        return score
