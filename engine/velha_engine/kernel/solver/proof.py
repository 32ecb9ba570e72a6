"""Proofs: a search to the end of the game that asks one question at a time.

It guesses nothing. The network only orders its moves, it takes scores only from its own entries
in the table, and those hold whole positions.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import MAX_ESTIMATE, WIN
    from velha_engine.kernel.native.primitives import Int
    from velha_engine.kernel.search.ordering import (
        CELL_BITS,
        CELL_MASK,
        claim_next,
        drop_mirrored,
        line_gain,
        promote,
        remember,
        sort_moves,
    )
    from velha_engine.kernel.search.table import (
        AT_LEAST,
        AT_MOST,
        PROVED,
        entry_effort,
        entry_peg,
        entry_score,
        entry_settles,
    )
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.bitboard_shortcuts import Shortcuts

NETWORK_CELLS = cython.declare(cython.const[cython.int], 24)
"""The network helps to order moves from so many empty cells up."""

ESTIMATE_WEIGHT = cython.declare(cython.const[cython.int], 5)
HISTORY_WEIGHT = cython.declare(cython.const[cython.int], 48)
DIFFICULTY_WEIGHT = cython.declare(cython.const[cython.int], 10)
HISTORY_BONUS = cython.declare(cython.const[cython.int], 32)


@cython.cfunc
@cython.nogil
def prove(worker: Worker, shortcuts: Shortcuts, target: Int) -> Int:
    """Can the mover, who has no win at once, score `target`?

    If so the result is at least `target`, and the true score is at least the result. If not the
    result is below `target`, and the true score is at most the result.
    """
    # Step 1. Count the node, and end at a loss, a full board, or a target out of reach.
    if not worker.budget.take_node():
        return 0
    choices = worker.board.count_safe_moves()
    if choices == 0:
        return _final_score(worker, shortcuts)
    if not shortcuts.is_shrunk():
        if worker.win_in(3) < target:
            return worker.win_in(3)
        if -worker.win_in(4) >= target:
            return -worker.win_in(4)

    # Step 2. Play a forced move.
    start = worker.first_move()
    if choices == 1:
        if _uses_network(worker, shortcuts):
            worker.observe()
        worker.board.safe_moves(worker.moves, start)
        return _prove_move(worker, shortcuts, worker.moves[start], target)

    # Step 3. See whether the opponent holds the mover down just by following.
    shortcuts.write_key(worker.table.keys, worker.table.key_start())
    worker.table.locate()
    ceiling = shortcuts.ceiling()
    if ceiling < target:
        return ceiling

    # Step 4. Look the position up. Listing the moves first gives the memory time to answer.
    end = drop_mirrored(worker, start, shortcuts.distinct_moves(worker.moves, start))
    entry = worker.table.read()
    if entry_effort(entry) >= PROVED and entry_settles(entry, target - 1, target):
        return entry_score(entry)

    # Step 5. Try a smaller game, then a look one ply ahead, and only then every move in full.
    nodes = worker.budget.nodes
    worker.best_move[worker.board.beads] = worker.moves[start]
    score = _prove_shrunk(worker, shortcuts, target)
    if score >= target:
        score = _rank_for_proof(worker, shortcuts, end, target)
        if score < target:
            if entry & AT_LEAST:
                promote(worker, start, end, entry_peg(entry))
            score = prove_moves(worker, shortcuts, end, target)

    # Step 6. Store the bound, with the work that it took.
    if not worker.budget.spent:
        work = _bit_length(worker.budget.nodes - nodes)
        peg = worker.geometry.peg_of[worker.best_move[worker.board.beads]]
        worker.table.write(score, AT_LEAST if score >= target else AT_MOST, PROVED + work, peg)
    return score


@cython.cfunc
@cython.nogil
def _final_score(worker: Worker, shortcuts: Shortcuts) -> Int:
    """The score of a mover who has no safe move."""
    if worker.empty_cells() == 0 and shortcuts.keeps_promise():
        return -worker.slowest_win()
    return -worker.win_in(2)


@cython.cfunc
@cython.nogil
def _uses_network(worker: Worker, shortcuts: Shortcuts) -> cython.bint:
    """Near the end a wrong first move costs less than asking the network would."""
    far: cython.bint = worker.has_network and worker.empty_cells() >= NETWORK_CELLS
    return far and not shortcuts.is_shrunk()


@cython.cfunc
@cython.nogil
def _prove_shrunk(worker: Worker, shortcuts: Shortcuts, target: Int) -> Int:
    """A ceiling on the score, from a smaller game that favours the mover; WIN if it gives none."""
    if target <= -worker.slowest_win() or not shortcuts.shrink(target):
        return WIN
    worker.symmetries[worker.board.beads] = 0
    # The mover is to be held below `goal`: 1 denies it a win, 0 a draw too. If the mover fills the
    # last cell there, the follower must enter the filled pegs first, so only the second will do.
    goal: Int = target > 0 and worker.empty_cells() & 1 == 0
    score = goal if worker.board.can_win() else prove(worker, shortcuts, goal)
    shortcuts.restore()
    return max(score, -worker.slowest_win()) if score < goal else WIN


@cython.cfunc
@cython.nogil
def _rank_for_proof(worker: Worker, shortcuts: Shortcuts, end: Int, target: Int) -> Int:
    """Rank the moves, looking a ply ahead. If that shows one to score `target`, return its score.

    The shortest proof seldom starts with the strongest move, but with one that spoils lines.
    """
    beads = worker.board.beads
    by_network = _uses_network(worker, shortcuts)
    if by_network:
        worker.observe()
    for index in range(worker.first_move(), end):
        cell = worker.moves[index]
        priority: Int = worker.history[2 * cell + (beads & 1)] * HISTORY_WEIGHT >> 10
        priority += line_gain(worker, cell)
        worker.play(cell)
        replies = worker.board.count_safe_moves()
        score = -_final_score(worker, shortcuts) if replies == 0 else -WIN
        if replies > 1:
            score = -shortcuts.ceiling()
            priority -= shortcuts.difficulty() * DIFFICULTY_WEIGHT
        if by_network:
            priority += _estimate_after(worker, replies) * ESTIMATE_WEIGHT >> 4
        worker.board.undo(cell)
        if score >= target:
            worker.best_move[beads] = cell
            return score
        worker.moves[index] = priority * (1 << CELL_BITS) + cell
    sort_moves(worker, worker.first_move(), end)
    return -WIN


@cython.cfunc
@cython.nogil
def _estimate_after(worker: Worker, replies: Int) -> Int:
    """What the network thinks of the last move, once the forced replies have been played."""
    if replies == 0:
        return MAX_ESTIMATE
    worker.observe()
    if replies > 1:
        return -worker.estimate()
    start = worker.first_move()
    worker.board.safe_moves(worker.moves, start)
    worker.play(worker.moves[start])
    score = -_estimate_after(worker, worker.board.count_safe_moves())
    worker.board.undo(worker.moves[start])
    return score


@cython.cfunc
@cython.nogil
def prove_moves(worker: Worker, shortcuts: Shortcuts, end: Int, target: Int) -> Int:
    """`prove`, over this node's ranked moves. Leave the best in `best_move`."""
    start = worker.first_move()
    best: Int = -WIN
    for index in range(start, end):
        splits: cython.bint = worker.table.shared and index > start and worker.empty_cells() >= 14
        slot = claim_next(worker, index, end) if splits else 0
        cell = worker.moves[index] & CELL_MASK
        score = _prove_move(worker, shortcuts, cell, target)
        if splits:
            worker.busy[slot] = 0
        if worker.budget.spent:
            return 0
        if score > best:
            best = score
            worker.best_move[worker.board.beads] = cell
            if score >= target:
                for earlier in range(start, index):
                    remember(worker, worker.moves[earlier] & CELL_MASK, -HISTORY_BONUS)
                remember(worker, cell, HISTORY_BONUS)
                break
    return best


@cython.cfunc
@cython.nogil
def _prove_move(worker: Worker, shortcuts: Shortcuts, cell: Int, target: Int) -> Int:
    worker.play(cell)
    score = -prove(worker, shortcuts, 1 - target)
    worker.board.undo(cell)
    return score


@cython.cfunc
@cython.nogil
def _bit_length(number: Int) -> Int:
    length: Int = 0
    while number >> length:
        length += 1
    return length
