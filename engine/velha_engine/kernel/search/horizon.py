"""The last plies of an exhaustive search, which hold nearly all of its nodes.

Where the first move fails, the others nearly always fail too. Most of them can be shown to score
at most `alpha` without being played, and are dropped from the list. Each function here returns the
list's new end, and `best`, raised to the most that the dropped moves may score.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_MASK, WIN
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.worker import Worker

QUIET_PEGS = cython.declare(cython.const[cython.int], 4)
"""With so many free pegs that have no threat, a quiet move leaves the opponent a choice."""


@cython.cfunc
@cython.nogil
def drop_failing(worker: Worker, end: Int, plies: Int, alpha: Int, best: Int) -> tuple[Int, Int]:
    """Drop all such moves after the first."""
    end, best = _drop_refuted(worker, end, plies, alpha, best)
    if plies == 1 and worker.has_network:  # the linear evaluation gains little
        return _drop_quiet(worker, end, alpha, best)
    return end, best


@cython.cfunc
@cython.nogil
def _drop_refuted(worker: Worker, end: Int, plies: Int, alpha: Int, best: Int) -> tuple[Int, Int]:
    """Drop the later moves whose position another order of moves has already reached."""
    moves = worker.moves
    kept: Int = worker.list_start() + 1
    for index in range(kept, end):
        # Without a branch in this loop, the processor fetches many entries at once.
        move = moves[index]
        bound = worker.refuted.upper_bound(worker.board.hash_after(move & CELL_MASK), plies)
        moves[kept] = move
        kept += bound > alpha
        best = max(best, bound - 2 * WIN * (bound > alpha))
    return kept, best


@cython.cfunc
@cython.nogil
def _drop_quiet(worker: Worker, end: Int, alpha: Int, best: Int) -> tuple[Int, Int]:
    """At the last ply, drop the later moves that are quiet and have too low a static score.

    The leaf after such a move would return that score, since the opponent's move is not forced.
    """
    moves = worker.moves
    kept: Int = worker.list_start() + 1
    if worker.board.count_safe_moves() - worker.board.threatened_pegs(worker.scratch) < QUIET_PEGS:
        return end, best
    hopeful: cython.bint = False  # once a move looks good enough, it is searched before any more
    for index in range(kept, end):
        cell = moves[index] & CELL_MASK
        if not hopeful and worker.preview(cell) and worker.budget.take_node():
            worker.counters.leaf_nodes += 1
            score = -worker.previewed_eval()
            if score <= alpha:
                worker.refuted.store(worker.board.hash_after(cell), 1, score)
                best = max(best, score)
                continue
            hopeful = True
        moves[kept] = moves[index]
        kept += 1
    return kept, best
