"""Counts sequences of moves, to check the kernel's board against other programs."""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.worker import Worker


@cython.cfunc
@cython.nogil
def count_after(worker: Worker, peg: Int, plies: Int) -> Int:
    """The sequences of this many plies that begin on this free peg."""
    if plies == 1:
        return 1
    if worker.board.peg_threats(peg, worker.board.beads & 1) & 1 or not worker.budget.take_node():
        return 0
    cell = worker.landing(peg)
    worker.board.play(cell)
    count: Int = 0
    for reply in range(worker.geometry.pegs):
        if worker.board.peg_height(reply) < worker.geometry.height:
            count += 1 if plies == 2 else count_after(worker, reply, plies - 1)
    worker.board.undo(cell)
    return count
