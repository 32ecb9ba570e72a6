"""The order of the solver's moves on a bitboard. It proves nothing, but decides what a proof costs.

The smallest proof seldom starts with the strongest move. Its moves block the opponent's lines, go
on top of the opponent's beads, and give the same reply to the same move, so branches transpose.
In a *race* the question is how soon the game ends. There the defender gains by using up time.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import count_bits
    from velha_engine.kernel.native.types import Bits, Int, Ints
    from velha_engine.kernel.search.ordering import CELL_BITS, CELL_MASK, sort_moves
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.history import SolverHistory
    from velha_engine.kernel.solver.line_sets import LineSets

OUTCOME = cython.declare(cython.const[cython.int], 0)
ATTACK = cython.declare(cython.const[cython.int], 1)
DEFENCE = cython.declare(cython.const[cython.int], 2)
"""The mover's aim: a win or a draw; or in a race, to win in time or to last long enough."""

HINTED = cython.declare(cython.const[cython.int], 0)
ON_TOP = cython.declare(cython.const[cython.int], 1)
LEVEL = cython.declare(cython.const[cython.int], 2)
UNDER_THREAT = cython.declare(cython.const[cython.int], 3)
FORCING = cython.declare(cython.const[cython.int], 4)
CONTESTED = cython.declare(cython.const[cython.int], 5)
OPEN_LINE = cython.declare(cython.const[cython.int], 6)
OWN_BEAD = cython.declare(cython.const[cython.int], 7)
OWN_PAIR = cython.declare(cython.const[cython.int], 8)
OTHER_BEAD = cython.declare(cython.const[cython.int], 9)

MOVE_WEIGHTS = {
    HINTED: (70, 70, 70),  # it succeeded in a position with the same heights
    ON_TOP: (60, 0, 0),  # of the opponent's last bead
    LEVEL: (30, 30, 100),  # for each level under it
    UNDER_THREAT: (-250, -500, -550),  # it lets the opponent block a threat of the mover's
    FORCING: (80, 30, 380),  # it leaves one safe reply
    CONTESTED: (-12, 0, -24),  # for each cell that follow-up would not settle after it
    OPEN_LINE: (32, 20, 40),  # for each line through it that the mover can fill
    OWN_BEAD: (80, 65, 110),  # and more, if the mover has a bead on that line
    OWN_PAIR: (190, 170, 170),  # and more again, if it has two
    OTHER_BEAD: (30, 0, 95),  # for each line through it that only the opponent has entered
}
"""What each fact about a move adds to its priority, for each of the three aims."""


@cython.final
@cython.cclass
class MovePicker(PerThread):
    board: Board
    worker: Worker
    lines: LineSets
    history: SolverHistory
    weights: Ints  # [fact][aim]
    aim: Int  # at the node that `by_history` last saw

    def __init__(self, worker: Worker, lines: LineSets) -> None:
        super().__init__()
        self.board = worker.board
        self.worker = worker
        self.lines = lines
        self.history = SolverHistory(worker)
        self.weights = self.new_ints(3 * len(MOVE_WEIGHTS))
        for fact, weights in MOVE_WEIGHTS.items():
            for aim in range(3):
                self.weights[3 * fact + aim] = weights[aim]

    @cython.cfunc
    @cython.nogil
    def _weight(self, fact: Int) -> Int:
        return self.weights[3 * fact + self.aim]

    @cython.cfunc
    @cython.nogil
    def by_history(self, end: Int, hints: Bits, target: Int) -> Int:
        """Turn this node's cells into ranked moves (see `ordering.py`), by their history."""
        moves = self.worker.moves
        self.aim = ATTACK if target > 1 else DEFENCE if target < 0 else OUTCOME
        on_top: Int = self.worker.played[self.board.beads] + self.board.geometry.pegs
        under_threats = self.board.below(self.board.my_threats)
        for index in range(self.worker.list_start(), end):
            cell: Int = moves[index]
            priority: Int = self.history.priority(cell) + (hints >> cell & 1) * self._weight(HINTED)
            priority += (cell == on_top) * self._weight(ON_TOP)
            priority += self.board.geometry.level_of[cell] * self._weight(LEVEL)
            priority += (under_threats >> cell & 1) * self._weight(UNDER_THREAT)
            moves[index] = priority * (1 << CELL_BITS) + cell
        return sort_moves(self.worker, self.worker.list_start(), end)

    @cython.cfunc
    @cython.nogil
    def by_replies(self, index: Int, contested_cells: Int) -> Int:
        """Add what the position after a move shows. That move is on the board."""
        gain: Int = contested_cells * self._weight(CONTESTED)
        gain += (self.board.count_safe_moves() == 1) * self._weight(FORCING)
        moves = self.worker.moves
        moves[index] += gain * (1 << CELL_BITS)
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
                gain: Int = self._weight(OPEN_LINE) * count_bits(through & ~other)
                gain += self._weight(OWN_BEAD) * count_bits(through & own & ~other)
                gain += self._weight(OWN_PAIR) * count_bits(through & own_pairs)
                gain += self._weight(OTHER_BEAD) * count_bits(through & other & ~own)
                moves[index] += gain << CELL_BITS
        return sort_moves(self.worker, self.worker.list_start(), end)
