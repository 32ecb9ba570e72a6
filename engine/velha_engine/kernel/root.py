"""The kernel as the rest of the engine sees it. Here moves are pegs, numbered in reading order."""

from collections.abc import Callable, Mapping
from dataclasses import asdict

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import CELL_BITS, CELL_MASK, WIN
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.alphabeta import search_moves
    from velha_engine.kernel.search.ordering import rank_moves
    from velha_engine.kernel.search.parameters import Parameters
    from velha_engine.kernel.search.perft import count_after
    from velha_engine.kernel.search.selectivity import PLY
    from velha_engine.kernel.search.transposition import entry_peg
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.bitboard_solver import Solver


@cython.final
@cython.cclass
class Root:
    """The position that one thread has loaded, and all that can be asked about it.

    The long questions release Python's lock, so that other threads can search or listen.
    """

    worker: Worker
    solver: Solver

    def __init__(self, solver: Solver, weights: tuple[int, ...] | memoryview) -> None:
        self.solver = solver
        self.worker = solver.worker
        self.worker.use_weights(weights)

    def tune(self, changes: Mapping[str, int]) -> None:
        """Search with the default parameters, except these."""
        self.worker.tuned = Parameters(changes)

    def parameters(self) -> Parameters:
        return self.worker.tuned

    def counters(self) -> dict[str, int]:
        """What all the searches so far did."""
        return {"nodes": self.nodes(), **asdict(self.worker.counters)}

    def attach(self, table: memoryview, number: int, oldest: int, busy: memoryview | None) -> None:
        """Begin search `number` on this table. `busy` is given if other threads use it too."""
        self.worker.attach(table, number, oldest, busy)
        self.solver.clear()

    def load(self, white: list[int], black: list[int]) -> None:
        """Set up the position with beads on these cells. Nobody has won it."""
        self.worker.load(white, black)

    def set_limits(self, nodes: int, time: float, stop: bytearray, cancel: bytearray) -> None:
        """Allow this many more nodes and seconds, unless either flag is set sooner."""
        self.worker.budget.set_limits(nodes, time, stop, cancel)

    def nodes(self) -> int:
        """All the nodes searched so far, from any position."""
        return self.worker.budget.nodes

    def static_eval(self) -> int:
        """The static score."""
        return self.worker.static_eval()

    def winning_pegs(self, colour: Int) -> list[int]:
        """The pegs on which a bead of this colour would win now."""
        pegs = range(self.worker.geometry.pegs)
        return [peg for peg in pegs if self.worker.board.peg_threats(peg, colour) & 1]

    def safe_pegs(self, selective: bool = True) -> dict[int, int]:
        """The moves that allow no winning reply, with their priorities, the highest first."""
        worker = self.worker
        worker.selective = selective  # each kind of search has its own priorities
        start = worker.list_start()
        end = worker.board.safe_moves(worker.moves, start)
        rank_moves(worker, start, end, worker.geometry.cells + 2)
        pegs = {}
        for index in range(start, end):
            move = worker.moves[index]
            pegs[worker.geometry.peg_of[move & CELL_MASK]] = move >> CELL_BITS
        return pegs

    def mirror_images(self, peg: Int) -> list[int]:
        """This move and those that the position's symmetries make its equals, in order."""
        geometry = self.worker.geometry
        images = {peg}
        for symmetry in range(geometry.symmetries):
            if self.worker.symmetries[self.worker.root_beads] >> symmetry & 1:
                images.add(geometry.mirrored[symmetry * geometry.pegs + peg])
        return sorted(images)

    def search(
        self, pegs: dict[int, int], plies: Int, alpha: Int, beta: Int, selective: bool
    ) -> tuple[int | None, tuple[int, int] | None]:
        """Search some of `safe_pegs` in the order given.

        Return the score, or None if the budget ran out; and the last move to beat `alpha` with
        its score, if any did.
        """
        worker = self.worker
        worker.selective = selective
        worker.table.locate()  # threads name their moves by its hash
        end: Int = self._list_moves(pegs)
        worker.best_score[worker.root_beads] = -WIN
        with cython.nogil:
            score = search_moves(worker, end, plies * PLY, alpha, beta, 0)
        best = worker.best_score[worker.root_beads]
        leader = (self._best_peg(), best) if best > -WIN else None
        return None if worker.budget.spent else score, leader

    def prove_moves(self, pegs: dict[int, int], target: Int) -> tuple[int | None, int]:
        """Can one of these safe moves score `target`? The solver's bound or None, and the move."""
        worker = self.worker
        end: Int = self._list_moves(pegs)
        worker.table.locate()
        with cython.nogil:
            score = self.solver.prove_moves(end, target)
        return None if worker.budget.spent else score, self._best_peg()

    def prove(self, target: Int) -> tuple[int | None, int]:
        """`prove_moves`, over all moves, in the solver's own order. The table keeps the result."""
        with cython.nogil:
            score = self.solver.prove(target)
        return None if self.worker.budget.spent else score, self._best_peg()

    def certify(self, target: Int, send: Callable[[bytes], None]) -> tuple[int | None, int]:
        """`prove`, while sending a certificate. It holds if the score is below `target`."""
        score = self.solver.certify(target, send)
        return None if self.worker.budget.spent else score, self._best_peg()

    def perft(self, peg: Int, plies: Int) -> int | None:
        """The sequences of this many plies that begin on a free peg; None if the budget ran out."""
        with cython.nogil:
            count = count_after(self.worker, peg, plies)
        return None if self.worker.budget.spent else count

    def principal_variation(self, peg: Int, most: Int) -> list[int]:
        """A move and the play after it, as far as the table knows it, up to `most` plies."""
        worker = self.worker
        play = []
        while peg >= 0:
            play.append(peg)
            if len(play) >= most or worker.board.peg_threats(peg, worker.board.beads & 1) & 1:
                break
            worker.play(worker.landing(peg))
            peg = self._next_pv_peg()
        while worker.board.beads > worker.root_beads:
            worker.board.undo(worker.played[worker.board.beads])
        return play

    def _next_pv_peg(self) -> int:
        """A win, a block, the only safe move or the table's move; else -1."""
        worker = self.worker
        colour = worker.board.beads & 1
        urgent = self.winning_pegs(colour) or self.winning_pegs(1 - colour)
        if urgent:
            return urgent[0]
        start = worker.list_start()
        if worker.board.safe_moves(worker.moves, start) == start + 1:
            return worker.geometry.peg_of[worker.moves[start]]
        if (peg := self.solver.proved_peg()) >= 0:
            return peg
        worker.table.locate()
        entry = worker.table.probe()
        return entry_peg(entry) if entry else -1

    def _list_moves(self, pegs: dict[int, int]) -> int:
        end = self.worker.list_start()
        for peg, priority in pegs.items():
            self.worker.moves[end] = priority * (1 << CELL_BITS) + self.worker.landing(peg)
            end += 1
        return end

    def _best_peg(self) -> int:
        return self.worker.geometry.peg_of[self.worker.best_move[self.worker.root_beads]]
