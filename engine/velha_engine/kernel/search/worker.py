"""All that one searching thread owns: a board, its evaluation, move lists and a budget."""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.board.geometry import Geometry
    from velha_engine.kernel.eval.features import Features
    from velha_engine.kernel.eval.linear import Linear
    from velha_engine.kernel.eval.network import Network
    from velha_engine.kernel.native.constants import LANES, MAX_EVAL, WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit
    from velha_engine.kernel.native.types import Int, Ints, Words, as_ints, as_words
    from velha_engine.kernel.search.budget import Budget
    from velha_engine.kernel.search.counters import Counters
    from velha_engine.kernel.search.history.continuations import ContinuationHistory
    from velha_engine.kernel.search.history.corrections import CorrectionHistory
    from velha_engine.kernel.search.history.policy import PolicyHistory
    from velha_engine.kernel.search.parameters import Parameters
    from velha_engine.kernel.search.refuted_moves import RefutedMoves
    from velha_engine.kernel.search.transposition import TranspositionTable

STALE = cython.declare(cython.const[cython.int], 10001)
UPDATED = cython.declare(cython.const[cython.int], 10000)
"""In place of a static score: the evaluation lacks the last move; or has it, but has not run."""


@cython.final
@cython.cclass
class Worker(PerThread):
    """An array with an item for each node on the path is indexed by the node's number of beads."""

    geometry: Geometry
    board: Board
    features: Features
    linear: Linear
    network: Network
    has_network: cython.bint
    table: TranspositionTable
    refuted: RefutedMoves
    budget: Budget
    selective: cython.bint  # whether the search may prune and reduce
    tuned: Parameters
    counters: Counters
    corrections: CorrectionHistory  # all 0, except in a selective search with a network
    continuations: ContinuationHistory
    policy_history: PolicyHistory  # only with a network
    root_beads: Int
    moves: Ints  # [beads * pegs + index]
    forcing_moves: Ints  # likewise: listing these must leave `moves` as it is
    scratch: Ints  # room for a number for each peg, which no function keeps
    played: Ints  # [beads]: the move that led here
    static_evals: Ints  # [beads]: cached, since a move is often searched again at once
    best_move: Ints  # [beads]
    best_score: Ints  # [beads]
    symmetries: Ints  # [beads]: a bit for each symmetry that leaves the position as it is
    history: Ints  # [2 * cell + colour]: how often the move was good
    votes: Ints  # [beads * pegs + peg]: the cutoffs by that move among the node's siblings
    busy_memory: object
    busy: Words  # shared: moves that some thread is searching now

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.geometry = geometry = board.geometry
        self.selective = False
        self.tuned = Parameters({})
        self.counters = Counters()
        self.features = Features(self.board)
        self.table = TranspositionTable(self.board)
        self.refuted = RefutedMoves(geometry.pegs)
        self.budget = Budget(16 if cython.compiled and geometry.pegs <= 64 else 1)
        self.moves = self.new_ints((geometry.cells + 1) * geometry.pegs + LANES)
        self.scratch = self.new_ints(geometry.pegs + 3)
        self.forcing_moves = self.new_ints((geometry.cells + 1) * geometry.pegs + 1)
        played = self.arena.take(geometry.cells + 1, 4)
        self.played = as_ints(played)
        self.corrections = CorrectionHistory(board, played)
        self.continuations = ContinuationHistory(played, geometry.cells)
        self.static_evals = self.new_ints(geometry.cells + 1)
        self.best_move = self.new_ints(geometry.cells + 1)
        self.best_score = self.new_ints(geometry.cells + 1)
        self.symmetries = self.new_ints(geometry.cells + 1)
        self.votes = self.new_ints((geometry.cells + 1) * geometry.pegs)
        self.history = self.new_ints(2 * geometry.cells)

    def use_weights(self, weights: tuple[int, ...] | memoryview) -> None:
        """Evaluate with the linear evaluation's weights, or with a network's."""
        self.has_network = not isinstance(weights, tuple)
        if isinstance(weights, tuple):
            self.linear = Linear(self.features, weights)
        else:
            self.network = Network(self.features, weights)
            self.policy_history = PolicyHistory(self.network)

    def attach(self, table: memoryview, number: int, oldest: int, busy: memoryview | None) -> None:
        self.table.attach(table, number, oldest, busy is not None)
        self.refuted.clear()
        if busy is not None:
            self.busy_memory = busy
            self.busy = as_words(busy)
        kept: cython.int = self.tuned.history_memory if oldest < number else 0
        for move in range(2 * self.geometry.cells):
            self.history[move] = self.history[move] * kept >> 8
        self.continuations.fade(kept)
        self.corrections.fade(kept)
        if self.has_network:
            self.policy_history.clear()

    def load(self, white: list[int], black: list[int]) -> None:
        self.board.load(white, black)
        self.root_beads = self.board.beads
        # The last two moves are unknown, but they must not be left from another search.
        self.played[self.root_beads] = self.played[max(self.root_beads - 1, 0)] = 0
        self.start_eval()
        self.symmetries[self.root_beads] = 0
        for symmetry in range(1, self.geometry.symmetries):
            if self._is_symmetric(symmetry):
                self.symmetries[self.root_beads] |= bit(symmetry)

    @cython.cfunc
    def _is_symmetric(self, symmetry: Int) -> cython.bint:
        """A mirror that moves no peg does not count. A board of one row has such a mirror."""
        moves_a_peg: cython.bint = False
        for peg in range(self.geometry.pegs):
            image = self.geometry.mirrored[symmetry * self.geometry.pegs + peg]
            moves_a_peg |= image != peg
            for colour in range(2):
                if self.board.peg_beads(peg, colour) != self.board.peg_beads(image, colour):
                    return False
        return moves_a_peg

    @cython.cfunc
    @cython.nogil
    def play(self, cell: Int) -> Int:
        kept = self.symmetries[self.board.beads]
        if kept:
            peg = self.geometry.peg_of[cell]
            for symmetry in range(1, self.geometry.symmetries):
                if self.geometry.mirrored[symmetry * self.geometry.pegs + peg] != peg:
                    kept &= ~(1 << symmetry)
        self.board.play(cell)
        self.symmetries[self.board.beads] = kept
        self.played[self.board.beads] = cell
        self.static_evals[self.board.beads] = STALE
        return 0

    @cython.cfunc
    @cython.nogil
    def start_eval(self) -> Int:
        """Give the whole board to the incremental evaluation."""
        self.static_evals[self.board.beads] = UPDATED
        self.features.list_all()
        return self.network.start(self.board.beads) if self.has_network else self.linear.start()

    @cython.cfunc
    @cython.nogil
    def update_eval(self) -> Int:
        """Give the last move to the incremental evaluation, which has had all those before it."""
        if self.static_evals[self.board.beads] != STALE:
            return 0
        self.static_evals[self.board.beads] = UPDATED
        if not self.has_network:
            return self.linear.update(self.played[self.board.beads])
        return self.network.update(self.board.beads, self.played[self.board.beads])

    @cython.cfunc
    @cython.nogil
    def static_eval(self) -> Int:
        """The score without a search. Call `update_eval` first."""
        beads = self.board.beads
        if self.static_evals[beads] == UPDATED:
            score = (
                self.network.evaluate(beads) if self.has_network else self.linear.evaluate(beads)
            )
            self.static_evals[beads] = max(-MAX_EVAL, min(score, MAX_EVAL))
        return self.static_evals[beads]

    @cython.cfunc
    @cython.nogil
    def preview(self, cell: Int) -> cython.bint:
        """If a move is *quiet*, give it to the network without playing it, and say so.

        A quiet move makes no threat, and its peg has none. Call `update_eval` first.
        """
        peg = self.geometry.peg_of[cell]
        if self.board.peg_threats(peg, 0) | self.board.peg_threats(peg, 1):
            return False
        return self.network.preview(self.board.beads, cell)

    @cython.cfunc
    @cython.nogil
    def previewed_eval(self) -> Int:
        """`static_eval` after that move."""
        return max(-MAX_EVAL, min(self.network.evaluate(self.board.beads + 1), MAX_EVAL))

    @cython.cfunc
    @cython.nogil
    def corrected_eval(self) -> Int:
        """`static_eval` plus the correction history. Not for the root."""
        score = self.static_eval() + self.corrections.total()
        return max(-MAX_EVAL, min(score, MAX_EVAL))

    @cython.cfunc
    @cython.nogil
    def eval_gain(self) -> Int:
        """What the last move added to its side's static score, if the one before is known."""
        before: Int = self.static_evals[self.board.beads - 1]
        return -self.static_eval() - before if before < UPDATED else 0

    @cython.cfunc
    @cython.nogil
    def list_start(self) -> Int:
        """Where this node's list starts in `moves`."""
        return self.board.beads * self.geometry.pegs

    @cython.cfunc
    @cython.nogil
    def empty_cells(self) -> Int:
        return self.geometry.cells - self.board.beads

    @cython.cfunc
    @cython.nogil
    def landing(self, peg: Int) -> Int:
        """The cell where a bead on this peg comes to rest."""
        return self.board.peg_height(peg) * self.geometry.pegs + peg

    @cython.cfunc
    @cython.nogil
    def slowest_win(self) -> Int:
        """The score of a win with the last bead: what is known of a win of unknown length."""
        return WIN - self.geometry.cells

    @cython.cfunc
    @cython.nogil
    def win_in(self, plies: Int) -> Int:
        """The score of a win this many plies from now; a draw if the board fills first."""
        return WIN - self.board.beads - plies if plies <= self.empty_cells() else 0
