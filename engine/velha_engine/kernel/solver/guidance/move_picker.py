"""The order of the solver's moves on a bitboard. It proves nothing, but decides what a proof costs.

The smallest proof seldom starts with the strongest move. Its moves block the opponent's lines, go
on top of the opponent's beads, and give the same reply to the same move, so branches transpose.
In a *race* the question is how soon the game ends. There the defender gains by using up time.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import count_bits
    from velha_engine.kernel.native.types import Bits, Int, Ints, Words
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.guidance.history import SolverHistory
    from velha_engine.kernel.solver.guidance.move_weights import (
        AIMS,
        ATTACK,
        BOTTOM,
        CONTESTED,
        DEFENCE,
        EVEN_THREAT,
        FOLLOW,
        FOLLOW_IN_VAIN,
        FORCING,
        HINTED,
        LEAD,
        LEAD_IN_VAIN,
        LEVEL,
        MOVE_WEIGHTS,
        ODD_THREAT,
        ODDS,
        ON_TOP,
        OPEN_LINE,
        OTHER_ABOVE,
        OTHER_BEAD,
        OTHER_FLAT,
        OTHER_PAIR,
        OWN_ABOVE,
        OWN_BEAD,
        OWN_ODD,
        OWN_PAIR,
        POLICY,
        REPLY,
        TOP,
        UNDER_THREAT,
    )
    from velha_engine.kernel.solver.guidance.success_model import MOVE, SuccessModel
    from velha_engine.kernel.solver.line_sets import LineSets


@cython.final
@cython.cclass
class MovePicker(PerThread):
    board: Board
    worker: Worker
    lines: LineSets
    history: SolverHistory
    model: SuccessModel
    weights: Ints  # [fact][aim]
    odd_lines: Words  # [half]: those on one odd level, above the first
    flat_lines: Words  # [half]: those on any one level above the first
    lines_above: Words  # [cell][half]: those through the cell above it
    aim: Int  # at the node being ranked

    def __init__(self, model: SuccessModel, lines: LineSets) -> None:
        super().__init__()
        self.board = model.worker.board
        self.worker = model.worker
        self.lines = lines
        self.history = SolverHistory(model.worker)
        self.model = model
        self.weights = self.new_ints(AIMS * len(MOVE_WEIGHTS))
        for fact, weights in MOVE_WEIGHTS.items():
            for aim in range(AIMS):
                self.weights[AIMS * fact + aim] = weights[aim]
        self.odd_lines, self.flat_lines = self.new_words(2), self.new_words(2)
        raised = self.board.above(self.board.all_cells)
        for half in range(2):
            self.odd_lines[half] = lines.within(raised & ~self.board.top_levels, half)
            even_lines = lines.within(raised & self.board.top_levels, half)
            self.flat_lines[half] = self.odd_lines[half] | even_lines
        self.lines_above = self.new_words(2 * 64)
        for place in range(2 * count_bits(raised)):
            self.lines_above[place] = lines.through[place + 2 * self.board.geometry.pegs]

    @cython.cfunc
    @cython.nogil
    def _weight(self, fact: Int) -> Int:
        return self.weights[AIMS * fact + self.aim]

    @cython.cfunc
    @cython.nogil
    def choose_aim(self, target: Int, in_vain: cython.bint) -> Int:
        if target > 1 or target < 0:
            self.aim = ATTACK if target > 1 else DEFENCE
        elif self.worker.empty_cells() & 1:
            self.aim = FOLLOW_IN_VAIN if in_vain else FOLLOW
        else:
            self.aim = LEAD_IN_VAIN if in_vain else LEAD
        return 0

    @cython.cfunc
    @cython.nogil
    def by_history(self, end: Int, hints: Bits, has_policy: cython.bint) -> Int:
        """Turn this node's cells into ranked moves (see `ordering.py`), not yet sorted."""
        moves, start, beads = self.worker.moves, self.worker.list_start(), self.board.beads
        if has_policy:
            self.worker.network.compute_policy(beads, moves, start, end)
        on_top: Int = self.worker.played[beads] + self.board.geometry.pegs
        under_threats = self.board.below(self.board.my_threats)
        top = ~self.board.below(self.board.all_cells)
        for index in range(start, end):
            cell: Int = moves[index]
            priority: Int = self.history.priority(cell, self.aim)
            priority += (hints >> cell & 1) * self._weight(HINTED)
            priority += (cell == on_top) * self._weight(ON_TOP)
            priority += self.board.geometry.level_of[cell] * self._weight(LEVEL)
            priority += (cell < self.board.geometry.pegs) * self._weight(BOTTOM)
            priority += (top >> cell & 1) * self._weight(TOP)
            priority += (under_threats >> cell & 1) * self._weight(UNDER_THREAT)
            if has_policy:
                policy = self.worker.network.policy(beads, index - start, cell)
                priority += policy * self._weight(POLICY) >> 8
                priority += self.model.odds(MOVE + cell) * self._weight(ODDS) >> 8
            moves[index] = priority * (1 << CELL_BITS) + cell
        return 0

    @cython.cfunc
    @cython.nogil
    def by_replies(self, index: Int, contested_cells: Int) -> Int:
        """Add what the position after a move shows. That move is on the board."""
        gain: Int = contested_cells * self._weight(CONTESTED)
        replies = self.board.count_safe_moves()
        gain += (replies == 1) * self._weight(FORCING) + replies * self._weight(REPLY)
        made = self.board.their_threats & ~self.board.earlier_threats[self.board.beads - 1]
        floating = made & self.board.above(self.board.empty())
        gain += (floating & self.board.top_levels != 0) * self._weight(EVEN_THREAT)
        gain += (floating & ~self.board.top_levels != 0) * self._weight(ODD_THREAT)
        moves = self.worker.moves
        moves[index] += gain * (1 << CELL_BITS)
        return 0

    @cython.cfunc
    @cython.nogil
    def by_lines(self, end: Int) -> Int:
        """Add what each move does to the lines."""
        moves = self.worker.moves
        for half in range(2):
            own = self.lines.meeting(self.board.mine | self.board.promised, half)
            other = self.lines.meeting(self.board.theirs | self.board.promised, half)
            own_pairs = self.lines.meeting_twice(self.board.mine, half) & ~other
            other_pairs = self.lines.meeting_twice(self.board.theirs, half) & ~own
            own_odd = own & ~other & self.odd_lines[half]
            other_flat = other & ~own & self.flat_lines[half]
            for index in range(self.worker.list_start(), end):
                place: Int = 2 * (moves[index] & CELL_MASK) + half
                through, above = self.lines.through[place], self.lines_above[place]
                gain: Int = self._weight(OPEN_LINE) * count_bits(through & ~other)
                gain += self._weight(OWN_BEAD) * count_bits(through & own & ~other)
                gain += self._weight(OWN_PAIR) * count_bits(through & own_pairs)
                gain += self._weight(OTHER_BEAD) * count_bits(through & other & ~own)
                gain += self._weight(OWN_ODD) * count_bits(through & own_odd)
                gain += self._weight(OTHER_FLAT) * count_bits(through & other_flat)
                gain += self._weight(OTHER_PAIR) * count_bits(through & other_pairs)
                gain += self._weight(OWN_ABOVE) * count_bits(above & own & ~other)
                gain += self._weight(OTHER_ABOVE) * count_bits(above & other & ~own)
                moves[index] += gain * (1 << CELL_BITS)
        return 0
