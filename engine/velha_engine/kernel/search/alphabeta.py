"""Alpha-beta, as a principal variation search. It is exhaustive, unless the worker is `selective`.

The *draft* is the depth that is left, in 256ths of a ply. Only safe moves are played, so no node
can win at once, and a node without a safe move has lost. A score beyond MAX_EVAL is always a proof,
even in a selective search.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK, MAX_EVAL, WIN
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.forcing import forcing_win
    from velha_engine.kernel.search.horizon import drop_failing
    from velha_engine.kernel.search.ordering import (
        claim,
        claim_next,
        clear_votes,
        drop_mirrored,
        is_busy,
        move_to_front,
        rank_moves,
        reward_last_move,
        update_histories,
        update_history,
        vote,
    )
    from velha_engine.kernel.search.refuted_moves import REFUTED_PLIES
    from velha_engine.kernel.search.selectivity import (
        PLY,
        cost_of_first,
        is_futile,
        late_move_reduction,
        retry_extension,
        softened,
        whole_plies,
    )
    from velha_engine.kernel.search.transposition import (
        EXACT,
        LOWER_BOUND,
        PROVED,
        UPPER_BOUND,
        entry_cuts_off,
        entry_effort,
        entry_peg,
        entry_score,
        new_entry,
    )
    from velha_engine.kernel.search.worker import Worker

MAX_EVAL_GAIN = cython.declare(cython.const[cython.int], 300)


@cython.cfunc
@cython.nogil
def search(worker: Worker, draft: Int, alpha: Int, beta: Int) -> Int:
    """The mover's score. At or below `alpha` it is an upper bound, from `beta` up a lower one."""
    # Step 1. Count the node, and end at a loss or a full board.
    if not worker.budget.take_node():
        return 0
    safe_count = worker.board.count_safe_moves()
    if safe_count == 0:
        return _terminal(worker, -worker.win_in(2))

    # Step 2. Mate distance pruning: end if even the fastest win or loss is outside the window.
    if worker.win_in(3) <= alpha:
        return _terminal(worker, worker.win_in(3))
    if -worker.win_in(4) >= beta:
        return _terminal(worker, -worker.win_in(4))

    # Step 3. Play a forced move. Otherwise, at the horizon, evaluate.
    if safe_count == 1:
        return _search_forced_move(worker, draft, alpha, beta)
    if draft <= 0:
        return _leaf(worker, beta)
    worker.counters.inner_nodes += 1

    # Step 4. Start to fetch the table's entry, unless searching again would be quicker.
    least = worker.tuned.table_draft if worker.selective else worker.tuned.exhaustive_table_draft
    stored: cython.bint = draft > least
    if stored:
        worker.table.locate()

    # Step 5. Reverse futility pruning: a selective search stops if the mover is far ahead.
    static_eval = alpha
    may_prune: cython.bint = worker.selective and beta - alpha == 1 and -MAX_EVAL < beta < MAX_EVAL
    if worker.selective:
        worker.update_eval()
    if may_prune:
        static_eval = worker.corrected_eval()
        gain: Int = max(-MAX_EVAL_GAIN, min(worker.eval_gain(), MAX_EVAL_GAIN))
        reward_last_move(worker, gain * worker.tuned.eval_gain_bonus >> 8)
        cramped: Int = 256 - 256 * safe_count // worker.geometry.pegs
        correction: Int = static_eval - worker.static_eval()
        if is_futile(worker.tuned, draft, static_eval - beta, cramped, correction):
            return beta + ((static_eval - beta) * worker.tuned.futility_trust >> 8)

    # Step 6. Take the score of an earlier search as deep. A shallower one can improve the eval.
    # A selective search spends less on a node that is likely to reach beta, or that is new.
    entry = worker.table.probe() if stored else 0
    worker.counters.table_probes += stored
    if entry:
        worker.counters.table_hits += 1
        slack = worker.tuned.table_slack if worker.selective else 0
        if (entry_effort(entry) << 7) + slack >= draft and entry_cuts_off(entry, alpha, beta):
            worker.counters.table_cutoffs += 1
            if entry_score(entry) >= beta:
                vote(worker, entry_peg(entry))
            return entry_score(entry)
        if may_prune:
            static_eval = _revised(worker, static_eval, entry)
            if entry & LOWER_BOUND and entry_score(entry) >= beta:
                draft = max(draft - worker.tuned.table_lead_reduction, 1)
    elif worker.selective and draft > worker.tuned.unknown_draft:
        draft = max(draft - worker.tuned.unknown_reduction, 1)

    # Step 7. List the safe moves. The table's comes first, then the others by priority.
    start = worker.list_start()
    end = drop_mirrored(worker, start, worker.board.safe_moves(worker.moves, start))
    plies = whole_plies(draft)
    looks_ahead: cython.bint = (
        not worker.selective and plies >= worker.tuned.exhaustive_lookahead_plies
    )
    if looks_ahead:
        for index in range(start, end):
            worker.table.prefetch(worker.board.hash_after(worker.moves[index]))
    worker.update_eval()
    rank_moves(worker, start, end, plies)
    if entry:
        move_to_front(worker, start, end, entry_peg(entry))

    # Step 8. Search them, unless the table shows that one reaches beta. Note what was learned.
    if looks_ahead:
        known = _transposition_cutoff(worker, end, draft, beta)
        if known >= beta:
            return known
    score = search_moves(worker, end, draft, alpha, beta, alpha - static_eval)
    if worker.budget.spent:
        return 0
    if may_prune:
        score = softened(worker.tuned, score, alpha)
    bound = LOWER_BOUND if score >= beta else UPPER_BOUND if score <= alpha else EXACT
    if worker.selective:
        _learn(worker, score, bound, plies)
    if stored:
        peg = worker.geometry.peg_of[worker.best_move[worker.board.beads]]
        worker.table.store(new_entry(score, bound, min(draft >> 7, PROVED - 1), peg))
    return score


@cython.cfunc
@cython.nogil
def search_moves(worker: Worker, end: Int, draft: Int, alpha: Int, beta: Int, deficit: Int) -> Int:
    """`search`, over this node's ranked moves. `deficit` is `alpha` less the static score.

    The best so far is kept in `best_move` and `best_score`, so an unfinished root still has one.
    """
    beads = worker.board.beads
    start = worker.list_start()
    first_priority: Int = worker.moves[start] >> CELL_BITS
    next_priority: Int = worker.moves[min(start + 1, end - 1)] >> CELL_BITS
    shares: cython.bint = _is_worth_sharing(worker, draft)
    plies = whole_plies(draft)
    near_horizon: cython.bint = not worker.selective and plies <= REFUTED_PLIES
    clear_votes(worker, plies)
    best: Int = -WIN
    worker.best_move[beads] = worker.moves[start] & CELL_MASK
    for index in range(start, end):
        # Step 8a. Once the first move has failed, drop the others that must fail too.
        if near_horizon and index == start + 1:
            end, best = drop_failing(worker, end, plies, alpha, best)
        if index == end:
            break

        # Step 8b. Put off a move that another thread is busy with.
        splits: cython.bint = shares and index > start
        slot: Int = 0
        if splits and beads == worker.root_beads:
            slot = _search_ahead(worker, index, end, draft, alpha)
        elif splits:
            slot = claim_next(worker, index, end)
        cell = worker.moves[index] & CELL_MASK

        # Step 8c. Late move reductions and pruning: an unlikely move gets less draft, or none.
        draft_left: Int = draft - (worker.tuned.move_cost if worker.selective else PLY)
        reduction: Int = 0
        if worker.selective and index == start:
            draft_left = draft - cost_of_first(worker.tuned, first_priority - next_priority)
        elif worker.selective and best > -MAX_EVAL:
            lag = max(first_priority, next_priority) - (worker.moves[index] >> CELL_BITS)
            earlier, window = index - start, beta - alpha
            reduction = late_move_reduction(worker.tuned, draft, earlier, lag, deficit, window)
            overdraft = reduction - draft_left
            if overdraft >= worker.tuned.pruning_margin and beads > worker.root_beads:
                if splits:
                    worker.busy[slot] = 0
                    if index + 1 < end and worker.moves[index + 1] > worker.moves[index]:
                        continue  # a better move was put off
                break  # prune this move, and the worse ones after it

        # Step 8d. Search the move. One that reaches beta refutes the opponent's last.
        if not (worker.selective or near_horizon) and index + 1 < end:  # fetch the next's entry
            worker.table.prefetch(worker.board.hash_after(worker.moves[index + 1] & CELL_MASK))
        score = _search_move(worker, cell, draft_left, alpha, beta, reduction, index == start)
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
                _note_cutoff(worker, index, plies)
                break
        elif near_horizon:
            worker.refuted.store(worker.board.hash_after(cell), plies, score)
    return best


@cython.cfunc
@cython.nogil
def _learn(worker: Worker, score: Int, bound: Int, plies: Int) -> Int:
    """Reward the last move if nothing refuted it, and note how far off the network was."""
    if bound == UPPER_BOUND:
        bonus = min(worker.tuned.unrefuted_bonus * plies, worker.tuned.max_history_bonus)
        reward_last_move(worker, bonus)
    if worker.has_network:
        error = score - worker.corrected_eval()
        if bound & (LOWER_BOUND if error > 0 else UPPER_BOUND):
            worker.corrections.learn(worker.tuned, error, plies)
    return 0


@cython.cfunc
@cython.nogil
def _note_cutoff(worker: Worker, index: Int, plies: Int) -> Int:
    worker.counters.cutoffs += 1
    worker.counters.first_move_cutoffs += index == worker.list_start()
    vote(worker, worker.geometry.peg_of[worker.moves[index] & CELL_MASK])
    square, most = plies * plies, worker.tuned.max_history_bonus
    if worker.selective:
        return update_histories(worker, index, min(worker.tuned.history_bonus * square, most))
    return update_history(worker, index, min(worker.tuned.exhaustive_history_bonus * square, most))


@cython.cfunc
@cython.nogil
def _is_worth_sharing(worker: Worker, draft: Int) -> cython.bint:
    """Whether a node's moves take long enough for threads to tell each other who has which."""
    least = (
        worker.tuned.sharing_draft if worker.selective else worker.tuned.exhaustive_sharing_draft
    )
    if worker.selective and worker.board.beads == worker.root_beads:
        return False
    return worker.table.storage.shared and draft >= least


@cython.cfunc
@cython.nogil
def _search_ahead(worker: Worker, index: Int, end: Int, draft: Int, alpha: Int) -> Int:
    """While another thread has this move of the root, search later ones for the table to keep.

    Unlike `claim_next` it leaves their order alone, so of equal moves the same one is chosen.
    """
    for later in range(index + 1, end):
        if worker.budget.spent or not is_busy(worker, index):
            break
        if not is_busy(worker, later):
            slot = claim(worker, later)
            cell = worker.moves[later] & CELL_MASK
            score = _search_move(worker, cell, draft - PLY, alpha, alpha + 1, 0, False)
            worker.busy[slot] = 0
            if score > alpha:  # then alpha will rise, and the others will be cheaper
                break
    return claim(worker, index)


@cython.cfunc
@cython.nogil
def _transposition_cutoff(worker: Worker, end: Int, draft: Int, beta: Int) -> Int:
    """A score from `beta` up that the table holds for one of the ranked moves, or else -WIN."""
    for index in range(worker.list_start(), end):
        cell = worker.moves[index] & CELL_MASK
        if worker.table.may_hold(worker.board.hash_after(cell)):
            worker.board.play(cell)
            worker.table.locate()
            entry = worker.table.probe()
            worker.board.undo(cell)
            deep: cython.bint = entry_effort(entry) << 7 >= draft - PLY
            if deep and entry & UPPER_BOUND and -entry_score(entry) >= beta:
                return -entry_score(entry)
    return -WIN


@cython.cfunc
@cython.nogil
def _search_move(
    worker: Worker, cell: Int, draft: Int, alpha: Int, beta: Int, reduction: Int, first: cython.bint
) -> Int:
    """Test a later move with a null window, and search it in full only if it beats `alpha`."""
    worker.play(cell)
    score = alpha + 1
    if reduction > 0 and draft > 0:
        score = -search(worker, draft - reduction, -alpha - 1, -alpha)
        if score > alpha:
            draft += retry_extension(worker.tuned, score - alpha)
    if score > alpha and not first:
        score = -search(worker, draft, -alpha - 1, -alpha)
    if first or alpha < score < beta:
        score = -search(worker, draft, -beta, -alpha)
    worker.board.undo(cell)
    return score


@cython.cfunc
@cython.nogil
def _revised(worker: Worker, static_eval: Int, entry: Int) -> Int:
    """A static score, moved towards the entry's bound if it lies on the wrong side of that."""
    most = worker.tuned.max_revision
    change = max(-most, min(entry_score(entry) - static_eval, most))
    if entry & (LOWER_BOUND if change > 0 else UPPER_BOUND):
        return static_eval + (change * worker.tuned.table_trust >> 8)
    return static_eval


@cython.cfunc
@cython.nogil
def _search_forced_move(worker: Worker, draft: Int, alpha: Int, beta: Int) -> Int:
    """A forced move is played even past the horizon, and in a selective search it is free."""
    worker.counters.forced_nodes += 1
    worker.update_eval()
    worker.board.safe_moves(worker.moves, worker.list_start())
    cell = worker.moves[worker.list_start()]
    clear_votes(worker, whole_plies(draft))
    worker.play(cell)
    draft += worker.tuned.forced_extension if worker.selective else -PLY
    score = -search(worker, draft, -beta, -alpha)
    worker.board.undo(cell)
    return score


@cython.cfunc
@cython.nogil
def _terminal(worker: Worker, score: Int) -> Int:
    worker.counters.terminal_nodes += 1
    return score


@cython.cfunc
@cython.nogil
def _leaf(worker: Worker, beta: Int) -> Int:
    worker.counters.leaf_nodes += 1
    worker.update_eval()
    static_eval = worker.corrected_eval() if worker.selective else worker.static_eval()
    if static_eval >= beta:
        return static_eval
    return forcing_win(worker, worker.tuned.leaf_forcing_moves) or static_eval
