"""The solver for a wide board: a null-window search to the end of the game.

It is exact. The network only orders the moves, and scores come only from the solver's own entries
in the table. Read this before `bitboard_solver.py`, which adds rules to the same search.
"""

from collections.abc import Callable

import cython

if not cython.compiled:
    from velha_engine.kernel.board.wide_board import Board
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK, MAX_EVAL, WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.ordering import (
        claim_next,
        drop_mirrored,
        line_gain,
        move_to_front,
        sort_moves,
        update_history,
    )
    from velha_engine.kernel.search.transposition import (
        LOWER_BOUND,
        PROVED,
        entry_cuts_off,
        entry_effort,
        entry_peg,
        entry_score,
        proof_entry,
    )
    from velha_engine.kernel.search.worker import Worker

NETWORK_CELLS = cython.declare(cython.const[cython.int], 24)
"""The network helps to order moves from this many empty cells up."""

EVAL_WEIGHT = cython.declare(cython.const[cython.int], 5)
HISTORY_WEIGHT = cython.declare(cython.const[cython.int], 48)
HISTORY_BONUS = cython.declare(cython.const[cython.int], 32)


@cython.final
@cython.cclass
class Solver(PerThread):
    board: Board
    worker: Worker

    def __init__(self, board: Board, worker: Worker) -> None:
        self.board = board
        self.worker = worker

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        """Nothing to do: its history and its table are the worker's."""
        return 0

    @cython.cfunc
    @cython.nogil
    def proved_peg(self) -> Int:
        """None: its moves are in the search's own entries."""
        return -1

    def certify(self, target: Int, send: Callable[[bytes], None]) -> int:
        raise ValueError("certificates are for boards of at most 64 cells and 128 lines")

    @cython.cfunc
    @cython.nogil
    def prove(self, target: Int) -> Int:
        """Can the mover, who has no win at once, score `target`?

        If so the result is at least `target`, and the true score is at least the result. If not the
        result is below `target`, and the true score is at most the result. A move that reaches the
        target is left in `best_move`.
        """
        # Step 1. Count the node, and end at a loss, a full board, or a target out of reach.
        if not self.worker.budget.take_node():
            return 0
        safe_count = self.board.count_safe_moves()
        if safe_count == 0:
            return -self.worker.win_in(2)
        if self.worker.win_in(3) < target:
            return self.worker.win_in(3)
        start = self.worker.list_start()
        if -self.worker.win_in(4) >= target:
            self.board.safe_moves(self.worker.moves, start)
            self.worker.best_move[self.board.beads] = self.worker.moves[start]
            return -self.worker.win_in(4)

        # Step 2. Play a forced move.
        if safe_count == 1:
            if self._uses_network():
                self.worker.update_eval()
            self.board.safe_moves(self.worker.moves, start)
            return self.prove_moves(start + 1, target)

        # Step 3. Without an open line the mover can at best draw.
        self.worker.table.locate()
        if target > 0 and not self.board.has_open_line():
            return 0

        # Step 4. Probe the table. Listing the moves first gives the prefetch time to finish.
        end = drop_mirrored(self.worker, start, self.board.safe_moves(self.worker.moves, start))
        entry = self.worker.table.probe()
        if entry_effort(entry) >= PROVED and entry_cuts_off(entry, target - 1, target):
            self.worker.best_move[self.board.beads] = self.worker.landing(entry_peg(entry))
            return entry_score(entry)

        # Step 5. Look one ply ahead, and only then try every move in full.
        nodes = self.worker.budget.nodes
        score = self._rank(end, target)
        if score < target:
            if entry & LOWER_BOUND:
                move_to_front(self.worker, start, end, entry_peg(entry))
            score = self.prove_moves(end, target)

        # Step 6. Store the bound, with the work that it took.
        if not self.worker.budget.spent:
            peg = self.board.geometry.peg_of[self.worker.best_move[self.board.beads]]
            entry = proof_entry(score, target, self.worker.budget.nodes - nodes, peg)
            self.worker.table.store(entry)
        return score

    @cython.cfunc
    @cython.nogil
    def prove_moves(self, end: Int, target: Int) -> Int:
        """`prove`, over this node's ranked moves. Leave the best in `best_move`."""
        start = self.worker.list_start()
        shares: cython.bint = self.worker.table.storage.shared and self.worker.empty_cells() >= 14
        best: Int = -WIN
        for index in range(start, end):
            splits: cython.bint = shares and index > start
            slot = claim_next(self.worker, index, end) if splits else 0
            cell = self.worker.moves[index] & CELL_MASK
            self.worker.play(cell)
            score = -self.prove(1 - target)
            self.board.undo(cell)
            if splits:
                self.worker.busy[slot] = 0
            if self.worker.budget.spent:
                return 0
            if score > best:
                best = score
                self.worker.best_move[self.board.beads] = cell
            if score >= target:
                update_history(self.worker, index, HISTORY_BONUS)
                break
        return best

    @cython.cfunc
    @cython.nogil
    def _rank(self, end: Int, target: Int) -> Int:
        """Rank the moves, looking a ply ahead. If that shows one to score `target`, return that."""
        beads = self.board.beads
        by_network = self._uses_network()
        if by_network:
            self.worker.update_eval()
        for index in range(self.worker.list_start(), end):
            cell = self.worker.moves[index]
            priority: Int = self.worker.history[2 * cell + (beads & 1)] * HISTORY_WEIGHT >> 10
            priority += self.worker.tuned.line_gain_weight * line_gain(self.worker, cell)
            self.worker.play(cell)
            replies = self.board.count_safe_moves()
            score = self.worker.win_in(2) if replies == 0 else -WIN
            if replies > 1 and not self.board.has_open_line():
                score = 0
            if by_network:
                priority += self._eval_after(replies) * EVAL_WEIGHT >> 4
            self.board.undo(cell)
            if score >= target:
                self.worker.best_move[beads] = cell
                return score
            self.worker.moves[index] = priority * (1 << CELL_BITS) + cell
        sort_moves(self.worker, self.worker.list_start(), end)
        return -WIN

    @cython.cfunc
    @cython.nogil
    def _uses_network(self) -> cython.bint:
        """Near the end a wrong first move costs less than asking the network would."""
        return self.worker.has_network and self.worker.empty_cells() >= NETWORK_CELLS

    @cython.cfunc
    @cython.nogil
    def _eval_after(self, replies: Int) -> Int:
        """The static score of the last move, once the forced replies have been played."""
        if replies == 0:
            return MAX_EVAL
        self.worker.update_eval()
        if replies > 1:
            return -self.worker.static_eval()
        start = self.worker.list_start()
        self.board.safe_moves(self.worker.moves, start)
        self.worker.play(self.worker.moves[start])
        score = -self._eval_after(self.board.count_safe_moves())
        self.board.undo(self.worker.moves[start])
        return score
