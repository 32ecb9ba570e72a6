"""Alpha-beta over so many plies: exhaustive, or selective where the worker allows it.

Only safe moves are played, so no node can win at once, and one without a safe move has lost.
A guess never yields a score beyond MAX_ESTIMATE: those are proofs, selective or not.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import MAX_ESTIMATE, WIN
    from velha_engine.kernel.native.primitives import Int
    from velha_engine.kernel.search.forcing import forcing_win
    from velha_engine.kernel.search.ordering import (
        CELL_BITS,
        CELL_MASK,
        claim_next,
        drop_mirrored,
        lead_with_threats,
        promote,
        rank_moves,
        remember,
    )
    from velha_engine.kernel.search.selectivity import is_safely_ahead, reduction
    from velha_engine.kernel.search.table import (
        AT_LEAST,
        AT_MOST,
        EXACTLY,
        entry_effort,
        entry_peg,
        entry_score,
        entry_settles,
    )
    from velha_engine.kernel.search.worker import Worker

LEAF_THREATS = cython.declare(cython.const[cython.int], 2)
"""The longest run of threats that a leaf looks for."""


@cython.cfunc
@cython.nogil
def search(worker: Worker, plies: Int, alpha: Int, beta: Int) -> Int:
    """The mover's score. At or below `alpha` it is an upper bound, from `beta` up a lower one."""
    # Step 1. Count the node, and end at a loss or a full board.
    if not worker.budget.take_node():
        return 0
    choices = worker.board.count_safe_moves()
    if choices == 0:
        return -worker.win_in(2)

    # Step 2. End if the fastest win, or the fastest loss, that is left lies outside the window.
    if worker.win_in(3) <= alpha:
        return worker.win_in(3)
    if -worker.win_in(4) >= beta:
        return -worker.win_in(4)

    # Step 3. Play a forced move. Otherwise, at the horizon, estimate.
    if choices == 1:
        return _follow_only_move(worker, plies, alpha, beta)
    if plies <= 0:
        return _leaf(worker, beta)

    # Step 4. Start to fetch the table's entry, unless searching again would be quicker.
    stored: cython.bint = plies >= (2 if worker.has_network else 3)
    if stored:
        worker.board.write_key(worker.table.keys, worker.table.key_start())
        worker.table.locate()

    # Step 5. A selective search stops where the mover is far enough ahead.
    worker.observe()
    estimate = alpha
    if worker.selective and beta - alpha == 1 and -MAX_ESTIMATE < beta < MAX_ESTIMATE:
        estimate = worker.estimate()
        if is_safely_ahead(plies, estimate - beta):
            return (estimate + beta) >> 1

    # Step 6. Take the score of an earlier search that went as far.
    entry = worker.table.read() if stored else 0
    if entry_effort(entry) >= plies and entry_settles(entry, alpha, beta):
        return entry_score(entry)

    # Step 7. List the safe moves: the table's first, then the others by rank.
    start = worker.first_move()
    end = drop_mirrored(worker, start, worker.board.safe_moves(worker.moves, start))
    rank_moves(worker, start, end, plies)
    if not worker.selective and plies >= 2 and beta - alpha == 1:
        lead_with_threats(worker, start, end)
    if entry:
        promote(worker, start, end, entry_peg(entry))

    # Step 8. Search them, and store the result.
    score = search_moves(worker, end, plies, alpha, beta, alpha - estimate)
    if stored and not worker.budget.spent:
        bound = AT_LEAST if score >= beta else AT_MOST if score <= alpha else EXACTLY
        peg = worker.geometry.peg_of[worker.best_move[worker.board.beads]]
        worker.table.write(score, bound, min(plies, 127), peg)
    return score


@cython.cfunc
@cython.nogil
def search_moves(worker: Worker, end: Int, plies: Int, alpha: Int, beta: Int, deficit: Int) -> Int:
    """`search`, over this node's ranked moves. `deficit` is how far it looks from `alpha`.

    The best so far is kept in `best_move` and `best_score`, so an unfinished root still has one.
    """
    beads = worker.board.beads
    start = worker.first_move()
    top_priority = max(worker.moves[start], worker.moves[min(start + 1, end - 1)]) >> CELL_BITS
    best: Int = -WIN
    worker.best_move[beads] = worker.moves[start] & CELL_MASK
    for index in range(start, end):
        # Step 8a. Put off a move that another thread is busy with.
        splits: cython.bint = (
            worker.table.shared and index > start and plies >= 4 and beads > worker.root_beads
        )
        slot = claim_next(worker, index, end) if splits else 0
        cell = worker.moves[index] & CELL_MASK

        # Step 8b. A selective search gives an unlikely move fewer plies, or none.
        less: Int = 0
        if worker.selective and index > start and best > -MAX_ESTIMATE:
            lag = top_priority - (worker.moves[index] >> CELL_BITS)
            less = reduction(worker, plies, index - start, lag, deficit, beta - alpha)
            if less >= plies and beads > worker.root_beads:
                if not splits:
                    break  # nothing is left of this move, nor of the worse ones after it
                worker.busy[slot] = 0
                continue  # a better one may have been put off

        # Step 8c. Search the move. One that reaches beta refutes the opponent's last.
        score = _search_move(worker, cell, plies - 1, alpha, beta, less, index == start)
        if splits:
            worker.busy[slot] = 0
        if worker.budget.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha = score
            worker.best_move[beads] = cell
            worker.best_score[beads] = score
            if score >= beta:
                _credit_cutoff(worker, start, index, plies)
                break
    return best


@cython.cfunc
@cython.nogil
def _search_move(
    worker: Worker, cell: Int, plies: Int, alpha: Int, beta: Int, less: Int, first: cython.bint
) -> Int:
    """Principal variation search: expect a later move to be no better, and look again if it is."""
    worker.play(cell)
    score = alpha + 1
    if less > 0 and plies > 0:
        score = -search(worker, max(plies - less, 0), -alpha - 1, -alpha)
    if score > alpha and not first:
        score = -search(worker, plies, -alpha - 1, -alpha)
    if first or alpha < score < beta:
        score = -search(worker, plies, -beta, -alpha)
    worker.board.undo(cell)
    return score


@cython.cfunc
@cython.nogil
def _credit_cutoff(worker: Worker, start: Int, index: Int, plies: Int) -> Int:
    bonus = min(32 * plies * plies, 1024)
    for earlier in range(start, index):
        remember(worker, worker.moves[earlier] & CELL_MASK, -bonus)
    return remember(worker, worker.moves[index] & CELL_MASK, bonus)


@cython.cfunc
@cython.nogil
def _follow_only_move(worker: Worker, plies: Int, alpha: Int, beta: Int) -> Int:
    """A forced move is played even past the horizon, and in a selective search it is free."""
    worker.observe()
    worker.board.safe_moves(worker.moves, worker.first_move())
    cell = worker.moves[worker.first_move()]
    worker.play(cell)
    score = -search(worker, plies if worker.selective else plies - 1, -beta, -alpha)
    worker.board.undo(cell)
    return score


@cython.cfunc
@cython.nogil
def _leaf(worker: Worker, beta: Int) -> Int:
    worker.observe()
    estimate = worker.estimate()
    if estimate >= beta:
        return estimate
    return forcing_win(worker, LEAF_THREATS) or estimate
