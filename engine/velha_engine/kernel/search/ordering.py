"""Move ordering: alpha-beta is fast only when it tries the best move first.

A *ranked* move is one number, priority << 12 | cell, so that sorting needs only one array.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import BUSY_SLOTS, CELL_BITS, CELL_MASK, LANES
    from velha_engine.kernel.native.primitives import count_above, count_bits, scramble
    from velha_engine.kernel.native.types import Bits, Int, Lanes
    from velha_engine.kernel.search.history.continuations import with_bonus
    from velha_engine.kernel.search.worker import Worker

FORCING_BONUS = cython.declare(cython.const[cython.int], 32768)
"""Enough priority to come before every other move."""


@cython.cfunc
@cython.nogil
def line_gain(worker: Worker, cell: Int) -> Int:
    """How much a bead here adds to the mover's open lines, and takes from the opponent's."""
    colour = worker.board.beads & 1
    total: Int = 0
    first = worker.geometry.first_crossing
    for crossing in range(first[cell], first[cell + 1]):
        own = worker.board.count(crossing, colour)
        other = worker.board.count(crossing, 1 - colour)
        total += (other == 0) * (own + 1) * (own + 1) + (own == 0) * other * (other + 1)
    return total


@cython.cfunc
@cython.nogil
def rank_moves(worker: Worker, start: Int, end: Int, plies: Int) -> Int:
    """Turn a list of cells into ranked moves, the likeliest to be best first.

    Near the leaves the history is enough, unless a selective search prunes by the order.
    """
    moves, history, beads = worker.moves, worker.history, worker.board.beads
    pays: cython.bint = worker.selective or plies >= worker.tuned.exhaustive_policy_plies
    by_network: cython.bint = worker.has_network and pays
    weight = worker.tuned.plain_history_weight
    line_weight: Int = worker.tuned.line_gain_weight if plies >= worker.tuned.line_gain_plies else 0
    if by_network:
        worker.network.compute_policy(beads, moves, start, end)
        weight = worker.tuned.history_weight
        line_weight = worker.tuned.policy_line_gain_weight if worker.selective else 0
        if not worker.selective:
            weight = worker.tuned.exhaustive_history_weight
    elif plies == 1:
        return _best_first(worker, start, end)
    for index in range(start, end):
        cell: Int = moves[index]
        priority: Int = history[2 * cell + (beads & 1)] * weight >> 10
        if by_network:
            priority += worker.network.policy(beads, index - start, cell)
        if line_weight:
            priority += line_weight * line_gain(worker, cell)
        moves[index] = priority * (1 << CELL_BITS) + cell
    if worker.selective:
        worker.continuations.add_priorities(worker.tuned, beads, moves, start, end)
    elif beads > worker.root_beads:
        _favour_cheap_moves(worker, start, end, plies, weight)
    return sort_moves(worker, start, end)


@cython.cfunc
@cython.nogil
def _favour_cheap_moves(worker: Worker, start: Int, end: Int, plies: Int, weight: Int) -> Int:
    """In an exhaustive search many moves cause a cutoff, and some need far fewer nodes for it.

    A forcing move leaves one reply, and one with votes leads to transpositions.
    """
    moves, bonuses, peg_of = worker.moves, worker.scratch, worker.geometry.peg_of
    per_vote: Int = worker.tuned.exhaustive_vote_weight * weight >> 10
    for peg in range(worker.geometry.pegs):
        bonuses[peg] = worker.votes[start + peg] * per_vote
    forcing_bonus: Int = FORCING_BONUS if plies >= worker.tuned.exhaustive_forcing_plies else 0
    for index in range(start, worker.board.forcing_moves(worker.forcing_moves, start)):
        bonuses[peg_of[worker.forcing_moves[index]]] += forcing_bonus
    for index in range(start, end):
        cell = moves[index] & CELL_MASK
        bonus: Int = bonuses[peg_of[cell]] + forcing_bonus * _threatens_above(worker, cell)
        moves[index] += bonus << CELL_BITS
    return 0


@cython.cfunc
@cython.nogil
def _threatens_above(worker: Worker, cell: Int) -> cython.bint:
    """Whether a bead here threatens a line along its own peg, which `forcing_moves` leaves out."""
    level, k = worker.geometry.level_of[cell], worker.geometry.k
    own = worker.board.peg_beads(worker.geometry.peg_of[cell], worker.board.beads & 1)
    under: Int = own << k >> level + 2  # the k - 2 cells under it
    return (count_bits(under) == k - 2) & (level + 1 < worker.geometry.height)


@cython.cfunc
@cython.nogil
def _best_first(worker: Worker, start: Int, end: Int) -> Int:
    """Rank by the history. Before cheap leaves, a full sort would cost more than it saves."""
    moves, history, colour = worker.moves, worker.history, worker.board.beads & 1
    weight = worker.tuned.plain_history_weight
    best: Int = -(1 << 30)  # it goes to the first place, until the best move replaces it
    for index in range(start, end):
        cell: Int = moves[index]
        move: Int = (history[2 * cell + colour] * weight >> 10) * (1 << CELL_BITS) + cell
        moves[index], best = min(move, best), max(move, best)
    moves[start] = best
    return 0


@cython.cfunc
@cython.nogil
def sort_moves(worker: Worker, start: Int, end: Int) -> Int:
    """Highest first. A move's place is the count of greater ones, which needs no branches."""
    moves = worker.moves
    lanes = cython.declare(Lanes)
    unsorted = start + worker.geometry.pegs  # the next ply's list is not in use
    blocks: Int = (end - start + LANES - 1) // LANES
    for block in range(blocks):
        for lane in range(LANES):
            lanes[lane] = moves[start + block * LANES + lane]
        for lane in range(LANES):
            moves[unsorted + block * LANES + lane] = lanes[lane]
    for block in range(blocks):
        first: Int = unsorted + block * LANES
        count_above(moves, unsorted, unsorted + end - start, first, lanes)
        for lane in range(min(unsorted + end - start - first, LANES)):
            moves[start + lanes[lane]] = moves[first + lane]
    return 0


@cython.cfunc
@cython.nogil
def move_to_front(worker: Worker, start: Int, end: Int, peg: Int) -> Int:
    """Move this peg's ranked move, if there is one, to the front."""
    for index in range(start, end):
        move = worker.moves[index]
        if worker.geometry.peg_of[move & CELL_MASK] == peg:
            for place in range(index, start, -1):
                worker.moves[place] = worker.moves[place - 1]
            worker.moves[start] = move
            break
    return 0


@cython.cfunc
@cython.nogil
def drop_mirrored(worker: Worker, start: Int, end: Int) -> Int:
    """In a symmetric position, keep one of each set of moves that mirror each other."""
    symmetries: Int = worker.symmetries[worker.board.beads]
    if not symmetries:
        return end
    kept: Int = start
    for index in range(start, end):
        peg = worker.geometry.peg_of[worker.moves[index]]
        lowest: Int = peg
        for symmetry in range(worker.geometry.symmetries):
            if symmetries >> symmetry & 1:
                image = worker.geometry.mirrored[symmetry * worker.geometry.pegs + peg]
                lowest = min(lowest, image)
        worker.moves[kept] = worker.moves[index]
        kept += lowest == peg
    return kept


@cython.cfunc
@cython.nogil
def update_history(worker: Worker, index: Int, bonus: Int) -> Int:
    """Reward the move at `index`, which caused a cutoff, and punish those that failed before it."""
    for tried in range(worker.list_start(), index + 1):
        move = 2 * (worker.moves[tried] & CELL_MASK) + (worker.board.beads & 1)
        worker.history[move] = with_bonus(worker.history[move], bonus if tried == index else -bonus)
    return 0


@cython.cfunc
@cython.nogil
def update_histories(worker: Worker, index: Int, bonus: Int) -> Int:
    """`update_history` for a selective search, which has two more kinds of history."""
    for tried in range(worker.list_start(), index + 1):
        cell: Int = worker.moves[tried] & CELL_MASK
        change: Int = bonus if tried == index else -(bonus * worker.tuned.failure_penalty >> 8)
        move: Int = 2 * cell + (worker.board.beads & 1)
        worker.history[move] = with_bonus(worker.history[move], change)
        worker.continuations.add(worker.board.beads, cell, _for_continuations(worker, change))
    if worker.has_network and index > worker.list_start():
        _train_policy(worker, index, worker.tuned.policy_gain)
        _train_policy(worker, worker.list_start(), -worker.tuned.policy_penalty)
    return 0


@cython.cfunc
@cython.nogil
def _train_policy(worker: Worker, index: Int, gain: Int) -> Int:
    cell, decay = worker.moves[index] & CELL_MASK, worker.tuned.policy_decay
    return worker.policy_history.learn(worker.root_beads, worker.board.beads, cell, gain, decay)


@cython.cfunc
@cython.nogil
def reward_last_move(worker: Worker, bonus: Int) -> Int:
    """Add to the histories of the move that led to this node."""
    beads = worker.board.beads - 1
    cell: Int = worker.played[beads + 1]
    move: Int = 2 * cell + (beads & 1)
    worker.history[move] = with_bonus(worker.history[move], bonus)
    return worker.continuations.add_to_reply(beads, cell, _for_continuations(worker, bonus))


@cython.cfunc
@cython.nogil
def _for_continuations(worker: Worker, bonus: Int) -> Int:
    """A larger step than the limit of a score would overshoot it."""
    return max(-8192, min(bonus * worker.tuned.continuation_factor >> 8, 8192))


@cython.cfunc
@cython.nogil
def vote(worker: Worker, peg: Int) -> Int:
    """In an exhaustive search, recommend a move that caused a cutoff to this node's siblings.

    Of the moves that would do, the same one as theirs leads to the most transpositions.
    """
    worker.votes[worker.list_start() + peg] += not worker.selective
    return 0


@cython.cfunc
@cython.nogil
def clear_votes(worker: Worker, plies: Int) -> Int:
    """Begin a new count for this node's children, unless they are leaves."""
    votes, start = worker.votes, worker.list_start() + worker.geometry.pegs
    if plies > 1 and not worker.selective:
        for peg in range(worker.geometry.pegs):
            votes[start + peg] = 0
    return 0


@cython.cfunc
@cython.nogil
def claim_next(worker: Worker, index: Int, end: Int) -> Int:
    """Bring to `index` the first move that no other thread is searching, and `claim` it.

    By the time the moves that were passed over come up, the table often holds their results.
    """
    for later in range(index, end):
        if not is_busy(worker, later):
            peg = worker.geometry.peg_of[worker.moves[later] & CELL_MASK]
            move_to_front(worker, index, end, peg)
            break
    return claim(worker, index)


@cython.cfunc
@cython.nogil
def claim(worker: Worker, index: Int) -> Int:
    """Mark the move at `index` as busy. Return its slot in `busy`, which the caller clears."""
    tag = _busy_tag(worker, worker.moves[index])
    worker.busy[tag % BUSY_SLOTS] = tag
    return tag % BUSY_SLOTS


@cython.cfunc
@cython.nogil
def is_busy(worker: Worker, index: Int) -> cython.bint:
    tag = _busy_tag(worker, worker.moves[index])
    return worker.busy[tag % BUSY_SLOTS] == tag


@cython.cfunc
@cython.nogil
def _busy_tag(worker: Worker, move: Int) -> Bits:
    return scramble(worker.table.hashes[worker.board.beads] ^ move & CELL_MASK) >> 16
