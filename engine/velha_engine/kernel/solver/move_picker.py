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
    from velha_engine.kernel.search.ordering import sort_moves
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.history import SolverHistory
    from velha_engine.kernel.solver.line_sets import LineSets

LEAD = cython.declare(cython.const[cython.int], 0)
FOLLOW = cython.declare(cython.const[cython.int], 1)
ATTACK = cython.declare(cython.const[cython.int], 2)
DEFENCE = cython.declare(cython.const[cython.int], 3)
"""The mover's aim. For a win or a draw, it matters who gets the last cell: that side can FOLLOW
up, and the other must LEAD. In a race, the aim is to win in time, or to last long enough."""

HINTED = cython.declare(cython.const[cython.int], 0)
ON_TOP = cython.declare(cython.const[cython.int], 1)
LEVEL = cython.declare(cython.const[cython.int], 2)
BOTTOM = cython.declare(cython.const[cython.int], 3)
UNDER_THREAT = cython.declare(cython.const[cython.int], 4)
FORCING = cython.declare(cython.const[cython.int], 5)
REPLY = cython.declare(cython.const[cython.int], 6)
CONTESTED = cython.declare(cython.const[cython.int], 7)
EVEN_THREAT = cython.declare(cython.const[cython.int], 8)
ODD_THREAT = cython.declare(cython.const[cython.int], 9)
OPEN_LINE = cython.declare(cython.const[cython.int], 10)
OWN_BEAD = cython.declare(cython.const[cython.int], 11)
OWN_ODD = cython.declare(cython.const[cython.int], 12)
OWN_PAIR = cython.declare(cython.const[cython.int], 13)
OTHER_BEAD = cython.declare(cython.const[cython.int], 14)
OTHER_FLAT = cython.declare(cython.const[cython.int], 15)
OTHER_PAIR = cython.declare(cython.const[cython.int], 16)

MOVE_WEIGHTS = {
    HINTED: (22, 150, 58, 25),  # it succeeded in a position with the same heights
    ON_TOP: (178, 38, 9, 45),  # of the opponent's last bead
    LEVEL: (60, 99, 52, 128),  # for each level under it
    BOTTOM: (-88, -26, 55, 32),  # it lands on the first level
    UNDER_THREAT: (-500, -510, -675, -905),  # it lets the opponent block a threat of the mover's
    FORCING: (0, 104, 58, 438),  # it leaves one safe reply
    REPLY: (-41, -39, -32, -58),  # for each safe reply
    CONTESTED: (-9, -13, -3, -28),  # for each cell that follow-up would not settle after it
    EVEN_THREAT: (51, 46, 60, 51),  # it makes a floating threat on the top level, or two below
    ODD_THREAT: (138, 37, 7, 126),  # or on one of the other levels
    OPEN_LINE: (30, 14, 47, 52),  # for each line through it that the mover can fill
    OWN_BEAD: (108, 85, 69, 111),  # and more, if the mover has a bead on that line
    OWN_ODD: (57, -55, -49, -54),  # and more, if that line lies on the odd levels, above the first
    OWN_PAIR: (162, 181, 224, 234),  # and more, if the mover has two beads on it
    OTHER_BEAD: (-4, 23, -15, 101),  # for each line through it that only the opponent has entered
    OTHER_FLAT: (68, 57, 68, 45),  # and more, if that line lies on one level above the first
    OTHER_PAIR: (53, 66, -5, 86),  # and more, if the opponent has two beads on it
}
"""What each fact about a move adds to its priority, for each of the four aims. They were tuned by
SPSA, for the cheapest proofs of positions of Score Four and Connect Four."""


@cython.final
@cython.cclass
class MovePicker(PerThread):
    board: Board
    worker: Worker
    lines: LineSets
    history: SolverHistory
    weights: Ints  # [fact][aim]
    odd_lines: Words  # [half]: those on one odd level, above the first
    flat_lines: Words  # [half]: those on any one level above the first
    aim: Int  # at the node that `by_history` last saw

    def __init__(self, worker: Worker, lines: LineSets) -> None:
        super().__init__()
        self.board = worker.board
        self.worker = worker
        self.lines = lines
        self.history = SolverHistory(worker)
        self.weights = self.new_ints(4 * len(MOVE_WEIGHTS))
        for fact, weights in MOVE_WEIGHTS.items():
            for aim in range(4):
                self.weights[4 * fact + aim] = weights[aim]
        self.odd_lines, self.flat_lines = self.new_words(2), self.new_words(2)
        raised = self.board.above(self.board.all_cells)
        for half in range(2):
            self.odd_lines[half] = lines.within(raised & ~self.board.top_levels, half)
            even_lines = lines.within(raised & self.board.top_levels, half)
            self.flat_lines[half] = self.odd_lines[half] | even_lines

    @cython.cfunc
    @cython.nogil
    def _weight(self, fact: Int) -> Int:
        return self.weights[4 * fact + self.aim]

    @cython.cfunc
    @cython.nogil
    def by_history(self, end: Int, hints: Bits, target: Int) -> Int:
        """Turn this node's cells into ranked moves (see `ordering.py`), by their history."""
        moves = self.worker.moves
        outcome_aim: Int = FOLLOW if self.worker.empty_cells() & 1 else LEAD
        self.aim = ATTACK if target > 1 else DEFENCE if target < 0 else outcome_aim
        on_top: Int = self.worker.played[self.board.beads] + self.board.geometry.pegs
        under_threats = self.board.below(self.board.my_threats)
        for index in range(self.worker.list_start(), end):
            cell: Int = moves[index]
            priority: Int = self.history.priority(cell) + (hints >> cell & 1) * self._weight(HINTED)
            priority += (cell == on_top) * self._weight(ON_TOP)
            priority += self.board.geometry.level_of[cell] * self._weight(LEVEL)
            priority += (cell < self.board.geometry.pegs) * self._weight(BOTTOM)
            priority += (under_threats >> cell & 1) * self._weight(UNDER_THREAT)
            moves[index] = priority * (1 << CELL_BITS) + cell
        return sort_moves(self.worker, self.worker.list_start(), end)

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
        """Add what each move does to the lines, and sort again."""
        moves = self.worker.moves
        for half in range(2):
            own = self.lines.meeting(self.board.mine, half)
            other = self.lines.meeting(self.board.theirs, half)
            own_pairs = self.lines.meeting_twice(self.board.mine, half) & ~other
            other_pairs = self.lines.meeting_twice(self.board.theirs, half) & ~own
            own_odd = own & ~other & self.odd_lines[half]
            other_flat = other & ~own & self.flat_lines[half]
            for index in range(self.worker.list_start(), end):
                through = self.lines.through[2 * (moves[index] & CELL_MASK) + half]
                gain: Int = self._weight(OPEN_LINE) * count_bits(through & ~other)
                gain += self._weight(OWN_BEAD) * count_bits(through & own & ~other)
                gain += self._weight(OWN_PAIR) * count_bits(through & own_pairs)
                gain += self._weight(OTHER_BEAD) * count_bits(through & other & ~own)
                gain += self._weight(OWN_ODD) * count_bits(through & own_odd)
                gain += self._weight(OTHER_FLAT) * count_bits(through & other_flat)
                gain += self._weight(OTHER_PAIR) * count_bits(through & other_pairs)
                moves[index] += gain * (1 << CELL_BITS)
        return sort_moves(self.worker, self.worker.list_start(), end)
