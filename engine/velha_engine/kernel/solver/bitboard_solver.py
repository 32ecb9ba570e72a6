"""The solver for a bitboard: the search of `wide_solver.py`, with exact rules that save most of it.

    follow_up.py         what the opponent can get by answering each bead on top of it
    subgames.py          follow-up on some pegs, and a search of the rest
    relevance_zones.py   which beads a proof needs, and when one refutation serves for every move
    proof_table.py       proofs of other positions, whose zones hold in this one
    guidance/            which move and which subgame to try first
    line_sets.py         which lines pass through a set of cells
    certificate.py       the proof, written down for a checker

A method that returns a score below the target leaves the node's zone in `zones`. One that reaches
the target leaves the node's `best_move`, and the zone after that move unless the board is full.
"""

from collections.abc import Callable

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import CELL_MASK, WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit, scramble
    from velha_engine.kernel.native.types import Bits, Int
    from velha_engine.kernel.search.ordering import claim_next, drop_mirrored, sort_moves
    from velha_engine.kernel.search.transposition import entry_peg, entry_score, proof_entry
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.certificate import Certificate
    from velha_engine.kernel.solver.follow_up import FollowUp
    from velha_engine.kernel.solver.guidance.move_picker import MovePicker
    from velha_engine.kernel.solver.guidance.shallow_search import ShallowSearch
    from velha_engine.kernel.solver.guidance.subgame_picker import SubgamePicker
    from velha_engine.kernel.solver.guidance.success_model import MOVE, SuccessModel
    from velha_engine.kernel.solver.proof_table import ProofTable
    from velha_engine.kernel.solver.relevance_zones import RelevanceZones
    from velha_engine.kernel.solver.subgames import Subgames

CUT_NODE = cython.declare(cython.const[cython.int], 1)
UNSURE_NODE = cython.declare(cython.const[cython.int], 0)
ALL_NODE = cython.declare(cython.const[cython.int], -1)
"""What is expected at a node: that its first move succeeds, nothing, or that all its moves fail."""
LOOKED_UP_CELLS = cython.declare(cython.const[cython.int], 8)
"""From this many empty cells up, each move is looked up in the table before any is searched."""
DOUBTED_CELLS = cython.declare(cython.const[cython.int], 28)
"""From this many empty cells up, it pays to look for a quick success even at an ALL_NODE."""
SHARED_CELLS = cython.declare(cython.const[cython.int], 16)
"""From this many empty cells up, threads mark the moves that they are searching."""
FOLLOWER_TRIES = cython.declare(cython.const[cython.int], 3)
"""In a subgame the follower gives up after this many moves, or one fewer at an ALL_NODE."""


@cython.final
@cython.cclass
class Solver(PerThread):
    board: Board
    worker: Worker
    zones: RelevanceZones
    certificate: Certificate
    follow_up: FollowUp
    proof_table: ProofTable
    model: SuccessModel
    picker: MovePicker
    shallow: ShallowSearch
    subgames: Subgames
    subgame_picker: SubgamePicker

    def __init__(self, board: Board, worker: Worker) -> None:
        self.board = board
        self.worker = worker
        self.zones = RelevanceZones(board)
        self.certificate = Certificate(self.zones)
        self.follow_up = FollowUp(self.zones, self.certificate)
        self.proof_table = ProofTable(worker.table, self.zones, self.certificate)
        self.model = SuccessModel(worker)
        self.picker = MovePicker(self.model, self.zones.lines)
        self.shallow = ShallowSearch(worker)
        self.subgames = Subgames(worker, self.follow_up, self.proof_table)
        self.subgame_picker = SubgamePicker(self.subgames, self.shallow, self.model)

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        """Forget all that is not in the shared table, so that a search repeats."""
        self.proof_table.clear_local()
        self.shallow.clear()
        self.model.clear()
        return self.picker.history.clear()

    @cython.cfunc
    @cython.nogil
    def proved_peg(self) -> Int:
        """The safe move of the best proof that holds here, or -1."""
        entry = self.proof_table.probe(WIN, WIN)
        better = self.proof_table.probe(-WIN, -WIN)
        while better:
            entry = better
            better = self.proof_table.probe(-WIN, entry_score(entry) + 1)
        if entry and self.board.safe_cells() & bit(self.proof_table.cell_of(entry)):
            return entry_peg(entry)
        return -1

    def certify(self, target: Int, send: Callable[[bytes], None]) -> int:
        """`prove` a target of 0 or 1, and send the steps. The table has no uncertified proofs."""
        self.worker.symmetries[self.board.beads] = 0  # a certificate has no rule for mirror images
        self.certificate.begin(self.proof_table.buckets(), send)
        with cython.nogil:
            score = self.prove(target)
        self.certificate.end()
        return score

    @cython.cfunc
    @cython.nogil
    def prove(self, target: Int) -> Int:
        """Can the mover, who has no win at once, score `target`? See `wide_solver.py`."""
        return self._prove(target, UNSURE_NODE)

    @cython.cfunc
    @cython.nogil
    def _prove(self, target: Int, expected: Int) -> Int:
        # Step 1. Count the node, and end at a loss, a full board, or a target out of reach.
        if not self.worker.budget.take_node():
            return 0
        safe_count = self.board.count_safe_moves()
        if safe_count == 0:
            return self._final_score(target)
        is_real: cython.bint = not self.board.promised  # in a subgame, lengths mean nothing
        if is_real and target > max(self.worker.win_in(3), 1):
            self.zones.begin(self.board.empty())
            self.zones.add_unsafe_moves()
            return self.worker.win_in(3)

        # Step 2. Play a forced move; or any, if the opponent cannot win in time.
        start = self.worker.list_start()
        if self.shallow.is_in_range():
            self.worker.update_eval()
        if safe_count == 1 or (is_real and -self.worker.win_in(4) >= target):
            self.board.safe_moves(self.worker.moves, start)
            return self._try_moves(start + 1, target, expected, False)

        # Step 3. In a race that must end in three plies, a look at each move is enough.
        if is_real and 0 < self.worker.win_in(5) < target and self._has_no_win_in_three():
            return self.worker.win_in(5)

        # Step 4. See whether follow-up alone keeps the mover from the target.
        self.proof_table.fetch(0)
        bound = self.follow_up.upper_bound(target)
        if bound < target:
            return self.follow_up.write_zone(bound)

        # Step 5. Probe the table. Listing the moves first gives the prefetch time to finish.
        end = drop_mirrored(self.worker, start, self.board.safe_moves(self.worker.moves, start))
        entry = self.proof_table.probe(target - 1, target)
        if entry:
            self.worker.best_move[self.board.beads] = self.proof_table.cell_of(entry)
            return entry_score(entry)

        # Step 6. Try a subgame, then a look one ply ahead, and only then every move in full.
        nodes, hints = self.worker.budget.nodes, self.proof_table.hints
        self.worker.best_move[self.board.beads] = self.worker.moves[start]
        score = WIN if expected == CUT_NODE else self._prove_subgame(target)
        if score >= target:
            score = self._rank(end, target, expected, hints)
            if score < target:
                score = self._try_moves(end, target, expected, self.shallow.is_wanted())

        # Step 7. Store the bound, with the work that it took.
        if not self.worker.budget.spent:
            peg = self.board.geometry.peg_of[self.worker.best_move[self.board.beads]]
            entry = proof_entry(score, target, self.worker.budget.nodes - nodes, peg)
            self.proof_table.store(entry)
        return score

    @cython.cfunc
    @cython.nogil
    def _final_score(self, target: Int) -> Int:
        """The score of a mover who has no safe move."""
        score = -self.worker.win_in(2)
        self.zones.begin(0)
        self.zones.add_unsafe_moves()
        if score >= target and self.follow_up.keeps_promise():
            self.zones.add_last_line(self.board.theirs)
            if self.certificate.covers(self.board.beads):
                self.certificate.last_line(self.board.theirs)
            return -self.worker.slowest_win()
        if self.certificate.covers(self.board.beads):
            self.certificate.every_move(0, 0)
        return score

    @cython.cfunc
    @cython.nogil
    def _has_no_win_in_three(self) -> cython.bint:
        """Whether every move leaves a safe reply. If so, write the zone of that fact."""
        cells, reachable = self.board.safe_cells(), self.board.playable
        while cells:
            cell = lowest_bit(cells)
            self.board.play(cell)
            replies = self.board.safe_cells()
            self.board.undo(cell)
            if not replies:
                return False
            reachable |= self.board.above(bit(cell) | bit(lowest_bit(replies)))
            cells &= cells - 1
        self.zones.begin(self.board.empty())
        self.zones.add_unsafe_moves()
        self.zones.add_second_moves(reachable)
        return True

    @cython.cfunc
    @cython.nogil
    def _prove_subgame(self, target: Int) -> Int:
        """An upper bound below `target`, from a subgame that favours the mover; else WIN."""
        if not self.subgames.can_answer(target):
            return WIN
        if (bound := self.subgames.recall(target)) < target:
            return bound
        filled = self.subgame_picker.choose(self.follow_up.settled_pegs(target))
        if not filled or not self.subgames.enter(filled):
            return WIN
        if self.shallow.is_in_range():
            self.worker.start_eval()
        goal = self.subgames.goal(target)
        score = self._prove(goal, ALL_NODE)
        self.subgames.leave(score < goal and not self.worker.budget.spent)
        if not self.worker.budget.spent:
            self.subgame_picker.learn(filled, score < goal)
        return max(score, -self.worker.slowest_win()) if score < goal else WIN

    @cython.cfunc
    @cython.nogil
    def _has_policy(self, target: Int) -> cython.bint:
        """Whether the network and the model rank the moves. They know nothing of a race."""
        return 0 <= target <= 1 and self.shallow.is_in_range()

    @cython.cfunc
    @cython.nogil
    def _rank(self, end: Int, target: Int, expected: Int, hints: Bits) -> Int:
        """Rank the moves. If a look one ply ahead shows one to score `target`, return that."""
        moves, start = self.worker.moves, self.worker.list_start()
        looks_up: cython.bint = self.worker.empty_cells() >= LOOKED_UP_CELLS
        for index in range(start, end if looks_up else start):
            self.proof_table.fetch(bit(moves[index]))
        self.picker.choose_aim(target, expected == ALL_NODE)
        self.picker.by_history(end, hints, self._has_policy(target))
        if expected != ALL_NODE or self.worker.empty_cells() >= DOUBTED_CELLS:
            score = self._look_ahead(end, target, looks_up)
            if score >= target:
                return score
        self.picker.by_lines(end)
        sort_moves(self.worker, start, end)
        return -WIN

    @cython.cfunc
    @cython.nogil
    def _look_ahead(self, end: Int, target: Int, looks_up: cython.bint) -> Int:
        moves, start = self.worker.moves, self.worker.list_start()
        sort_moves(self.worker, start, end)
        for index in range(start, end):
            cell = moves[index] & CELL_MASK
            self.board.play(cell)
            score = -self._quick_upper_bound(1 - target, looks_up)
            self.picker.by_replies(index, self.follow_up.contested_cells())
            self.board.undo(cell)
            if score >= target:
                self.worker.best_move[self.board.beads] = cell
                self.picker.history.update(index, end, False)
                return score
        return -WIN

    @cython.cfunc
    @cython.nogil
    def _quick_upper_bound(self, target: Int, looks_up: cython.bint) -> Int:
        """`prove`, if it takes no search to show that the mover falls short."""
        safe_count = self.board.count_safe_moves()
        if safe_count <= 1:
            self.follow_up.contested = 0
            return WIN if safe_count else self._final_score(target)
        bound = self.follow_up.upper_bound(target)
        if bound < target:
            return self.follow_up.write_zone(bound)
        entry = self.proof_table.probe(target - 1, WIN) if looks_up else 0
        return entry_score(entry) if entry else self.subgames.recall(target)

    @cython.cfunc
    @cython.nogil
    def prove_moves(self, end: Int, target: Int) -> Int:
        """`prove`, over this node's ranked moves in their order. Leave the best in `best_move`."""
        return self._try_moves(end, target, UNSURE_NODE, False)

    @cython.cfunc
    @cython.nogil
    def _try_moves(self, end: Int, target: Int, expected: Int, demotes: cython.bint) -> Int:
        moves, start, beads = self.worker.moves, self.worker.list_start(), self.board.beads
        is_far: cython.bint = self.worker.empty_cells() >= SHARED_CELLS
        shares: cython.bint = self.worker.table.storage.shared and is_far
        if shares:
            self.worker.table.hashes[beads] = scramble(self.board.mine) ^ self.board.theirs
        unsearched: Bits = self.board.playable if demotes else 0
        best: Int = -WIN
        follows = self.subgames.is_follower_to_move()
        tries: Int = FOLLOWER_TRIES - (expected == ALL_NODE) if follows else end - start
        self.zones.begin(0)
        for index in range(start, min(start + tries, end)):
            # Step 6a. Choose the next move, and put off one that another thread is busy with.
            while index + 1 < end and unsearched & bit(moves[index] & CELL_MASK):
                unsearched ^= bit(moves[index] & CELL_MASK)
                self.shallow.demote(index, end)
            splits: cython.bint = shares and index > start
            slot = claim_next(self.worker, index, end) if splits else 0
            cell = moves[index] & CELL_MASK

            # Step 6b. Try it. If it fails, its refutation may do for all the others.
            self.worker.play(cell)
            score = -self._prove(1 - target, _expected_after(expected, index - start))
            self.board.undo(cell)
            if splits:
                self.worker.busy[slot] = 0
            if self.worker.budget.spent:
                return 0
            if end > start + 1 and self._has_policy(target):
                self.model.learn(MOVE + cell, score >= target)
            if score > best:
                best = score
                self.worker.best_move[beads] = cell
            if score >= target:
                if end > start + 1:
                    self.picker.history.update(index, end, True)
                return score
            is_paired = self._refutes_all(index, score)
            if end > start + 1:
                self.picker.history.update_pairing(index, is_paired)
            if is_paired:
                return score

        # Step 6c. Account for the moves that were not tried, or had no reply.
        if end - start < count_bits(self.board.playable) or self.worker.empty_cells() == 1:
            self.zones.add_unsafe_moves()
        if self.worker.symmetries[beads]:  # mirror images were skipped, which depends on every bead
            self.zones.begin(self.board.all_cells & ~self.board.mine)
        if self.certificate.covers(beads):
            self.certificate.every_move(start, end)
        return best

    @cython.cfunc
    @cython.nogil
    def _refutes_all(self, index: Int, score: Int) -> cython.bint:
        """Whether a move's refutation holds every move to `score`. If not, it joins the zone."""
        empty_cells = self.worker.empty_cells()
        if empty_cells == 1:  # the move filled the board
            return False
        cell: Int = self.worker.moves[index] & CELL_MASK
        reply = self.worker.best_move[self.board.beads + 1]
        enters_last: cython.bint = score == 0 and empty_cells & 1 == 1
        either: cython.bint = enters_last or bit(reply) != self.board.above(bit(cell))
        # Pairing delays the two beads, which could speed up a win: so the mover must have none.
        if score <= 0 and self.zones.pair_off(cell, reply, either):
            if self.certificate.covers(self.board.beads):
                self.certificate.pair(cell, reply, either)
            return True
        self.zones.add_later(2, bit(reply))
        if self.certificate.covers(self.board.beads):
            self.certificate.refutation(index, reply)
        return False


@cython.cfunc
@cython.nogil
def _expected_after(expected: Int, failed_moves: Int) -> Int:
    """What to expect after a node's next move. A CUT_NODE gets a second chance."""
    if failed_moves == 0:
        return -expected
    return UNSURE_NODE if expected == CUT_NODE and failed_moves == 1 else CUT_NODE
