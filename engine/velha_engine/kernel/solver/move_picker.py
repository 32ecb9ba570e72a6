"""The order of the solver's moves on a bitboard. It proves nothing, but decides what a proof costs.

The smallest proof seldom starts with the strongest move. Its moves block the opponent's lines, go
on top of the opponent's beads, and give the same reply to the same move, so branches transpose.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import count_bits
    from velha_engine.kernel.native.types import Bits, Int
    from velha_engine.kernel.search.ordering import CELL_BITS, CELL_MASK, sort_moves
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.history import SolverHistory
    from velha_engine.kernel.solver.line_sets import LineSets

CONTESTED_WEIGHT = cython.declare(cython.const[cython.int], 10)
FOLLOW_UP_BONUS = cython.declare(cython.const[cython.int], 100)
HINT_BONUS = cython.declare(cython.const[cython.int], 50)

OPEN_LINE = cython.declare(cython.const[cython.int], 28)
OWN_BEAD = cython.declare(cython.const[cython.int], 88)
OWN_PAIR = cython.declare(cython.const[cython.int], 160)
OTHER_BEAD = cython.declare(cython.const[cython.int], 16)
"""For each line through the move: that the mover can fill, or that only the opponent can."""


@cython.final
@cython.cclass
class MovePicker(PerThread):
    board: Board
    worker: Worker
    lines: LineSets
    history: SolverHistory

    def __init__(self, worker: Worker, lines: LineSets) -> None:
        self.board = worker.board
        self.worker = worker
        self.lines = lines
        self.history = SolverHistory(worker)

    @cython.cfunc
    @cython.nogil
    def by_history(self, end: Int, hints: Bits, target: Int) -> Int:
        """Turn this node's cells into ranked moves (see `ordering.py`), by their history."""
        moves = self.worker.moves
        last: Int = self.worker.played[self.board.beads]
        is_race: cython.bint = target < 0 or target > 1  # the question is how soon the game ends
        on_top: Int = -1 if is_race else last + self.board.geometry.pegs
        for index in range(self.worker.list_start(), end):
            cell: Int = moves[index]
            priority: Int = self.history.priority(cell) + (hints >> cell & 1) * HINT_BONUS
            priority += (cell == on_top) * FOLLOW_UP_BONUS
            moves[index] = priority * (1 << CELL_BITS) + cell
        return sort_moves(self.worker, self.worker.list_start(), end)

    @cython.cfunc
    @cython.nogil
    def penalise(self, index: Int, contested_cells: Int) -> Int:
        """Lower a move's priority by the cells that follow-up would leave contested after it."""
        moves = self.worker.moves
        moves[index] -= contested_cells * CONTESTED_WEIGHT << CELL_BITS
        return 0

    @cython.cfunc
    @cython.nogil
    def by_lines(self, end: Int) -> Int:
        """Add what each move does to the lines, and sort again."""
        moves = self.worker.moves
        for half in range(2):
            own = self.lines.meeting(self.board.mine, half)
            other = self.lines.meeting(self.board.theirs, half)
            own_pairs = self.lines.meeting_twice(self.board.mine, half) & ~other
            for index in range(self.worker.list_start(), end):
                through = self.lines.through[2 * (moves[index] & CELL_MASK) + half]
                gain = OPEN_LINE * count_bits(through & ~other)
                gain += OWN_BEAD * count_bits(through & own & ~other)
                gain += OWN_PAIR * count_bits(through & own_pairs)
                gain += OTHER_BEAD * count_bits(through & other & ~own)
                moves[index] += gain << CELL_BITS
        return sort_moves(self.worker, self.worker.list_start(), end)
