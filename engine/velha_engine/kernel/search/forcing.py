"""Threat search: wins by an unbroken sequence of forcing moves, each of which leaves one reply."""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.worker import Worker


@cython.cfunc
@cython.nogil
def forcing_win(worker: Worker, most_moves: Int) -> Int:
    """The score of a win by at most this many forcing moves, or 0."""
    moves, start = worker.forcing_moves, worker.list_start()
    for index in range(start, worker.board.forcing_moves(moves, start)):
        worker.board.play(moves[index])
        score = _defend(worker, most_moves - 1)
        worker.board.undo(moves[index])
        if score > 0:
            return score
    return 0


@cython.cfunc
@cython.nogil
def _defend(worker: Worker, most_moves: Int) -> Int:
    """The attacker's score, with the defender to move."""
    start = worker.list_start()
    if worker.board.safe_moves(worker.moves, start) == start:
        return worker.win_in(2)
    if most_moves == 0 or not worker.budget.take_node():
        return 0
    worker.counters.forcing_nodes += 1
    worker.board.play(worker.moves[start])
    score = forcing_win(worker, most_moves)
    worker.board.undo(worker.moves[start])
    return score
