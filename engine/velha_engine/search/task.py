"""One `go`: deepen, prove and report, until a limit is reached or nothing is left to learn."""

import time

from velha_engine.kernel.native.constants import WIN
from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import RootMove, best_first, move_of
from velha_engine.search.root_solver import RootSolver
from velha_engine.search.threads import ENDLESS, Threads
from velha_engine.search.time_control import TimeLimits, time_factor
from velha_protocol import Info, Limit
from velha_protocol.server import Report

MAX_SELECTIVE_PLIES = 120
"""A selective search stops here. The table records at most 63 plies, and helps less beyond."""
SOLVE_SHARE = 60
"""Under `go solve`, the solver gets this many nodes for each node of the search; in play, one."""
HEAD_START = 20_000
"""Under `go solve`, the search begins only when one of the solver's questions takes more nodes."""
SOLVER_SLICE = 4_000_000


def solver_slice(nodes_so_far: int) -> int:
    """The nodes until a proof starts again from the root, and may choose other moves.

    The slices grow, in case the table is too small to keep the work of the last one.
    """
    return SOLVER_SLICE + nodes_so_far // 16


def needs_selective(limit: Limit) -> bool:
    """Whether to search selectively. A limit of depth, and `go solve`, ask for every move."""
    return limit.max_plies is None and limit.solve is None


class Task:
    """`settled` are the moves that win or lose at once, and `pegs` the safe ones."""

    def __init__(
        self,
        threads: Threads,
        limit: Limit,
        multipv: int,
        moves: tuple[list[RootMove], dict[int, int]],
        report: Report,
        started: float,
    ) -> None:
        self._threads = threads
        self._limit = limit
        self._multipv = multipv
        self._settled, pegs = moves
        self._report = report
        self._started = started
        self._selective = needs_selective(limit)
        open_ranks = max(0, min(multipv - sum(move.score > 0 for move in self._settled), len(pegs)))
        self._deepening = Deepening(threads, pegs, open_ranks, self._selective)
        self._solver = RootSolver(threads, open_ranks, exact=limit.solve != "outcome")
        self._reported: list[RootMove] = []
        self._reported_nodes = 0

    def run(self, times: TimeLimits, *, any_move: bool) -> RootMove:
        """Search, and return the best move, having reported it.

        `any_move` says that one best move is wanted, and that any of the equal ones will do.
        """
        if not self._solver.done and self._solver_goes_first(times):
            pegs, expected = self._deepening.pegs, self._deepening.best[0].score
            self._solver.work(pegs, expected, HEAD_START, own_order=any_move)
        steady = 0
        while not self._solver.done:
            # Step 1. Search deeper, and report.
            before, plies = self._deepening.best[0], self._deepening.plies
            if not self._deepening.deepen(self._limit.max_plies):
                break
            self._report_ranks()
            if self._is_deep_enough():
                break
            # Step 2. Give the solver its share of the nodes.
            self._try_proof()
            # Step 3. Stop if the move has had its time, which grows while the best move changes.
            best = self._deepening.best[0]
            steady = steady + self._deepening.plies - plies if best.peg == before.peg else 0
            optimum = times.optimum * time_factor(steady, before.score - best.score)
            if time.monotonic() - self._started > optimum or self._has_no_choice():
                break
        self._report_ranks()
        return self._reported[0]

    def _solver_goes_first(self, times: TimeLimits) -> bool:
        """Not under a tight limit, which might then leave no search to choose the move."""
        is_tight = times.maximum < 1 or (self._limit.nodes or ENDLESS) < 100 * HEAD_START
        return self._solver_share() == SOLVE_SHARE and not is_tight

    def _is_deep_enough(self) -> bool:
        plies = self._deepening.plies
        if plies >= (MAX_SELECTIVE_PLIES if self._selective else self._limit.max_plies or WIN):
            return True
        return all(self._is_final(move) for move in self._deepening.best)

    def _is_final(self, move: RootMove) -> bool:
        return self._is_exact(move) or (move.decided and self._limit.solve == "outcome")

    def _is_exact(self, move: RootMove) -> bool:
        """Whether its distance is exact: a faster win, two plies shorter, would have been seen."""
        seen = move.decided and move.plies_to_end(self._threads.beads) <= self._deepening.plies + 2
        return move.solved or seen

    def _has_no_choice(self) -> bool:
        """Whether a game gains nothing from more time: the move is forced, or the end is known."""
        if not self._selective or self._limit.infinite or self._multipv > 1:
            return False
        only_move = len(self._deepening.pegs) == 1 and not self._limit.searchmoves
        # An only move still gets a search, or its score would be a guess.
        enough = 50_000 if only_move else 200_000
        return (only_move or self._ranking()[0].decided) and self._threads.nodes > enough

    def _solver_share(self) -> float:
        """The nodes that the solver gets for each of the search's."""
        if (self._limit.max_plies or WIN) < self._threads.empty_cells:
            return 0
        if self._limit.solve:
            return SOLVE_SHARE
        # A proof in Score Four takes about twice the nodes for each 1.2 more empty cells.
        near_end = self._threads.empty_cells <= 12 + 1.2 * self._threads.nodes.bit_length()
        return 1 if near_end or self._deepening.best[0].decided else 0

    def _try_proof(self) -> None:
        solver, deepening = self._solver, self._deepening
        due = int(self._solver_share() * (self._threads.nodes - solver.nodes))
        while solver.nodes < due and not solver.done and not self._threads.spent:
            nodes = min(due - solver.nodes, solver_slice(solver.nodes))
            solver.work(deepening.pegs, deepening.best[0].score, nodes)
            if solver.nodes < due:
                self._report_ranks()

    def _ranking(self) -> list[RootMove]:
        """The best moves so far. A proved score replaces the score of the search."""
        proved = self._solver.best
        searched = self._deepening.best
        if (winner := self._solver.winner) and winner.score > searched[0].score:
            proved = [winner]
        taken = {move.peg for move in proved}
        searched = [move for move in searched if move.peg not in taken]
        if self._solver.best:  # the solver takes the best first, so no other move is better
            cap = proved[-1].score
            searched = [m if m.score <= cap else RootMove(m.peg, cap) for m in searched]
        ranking = (proved + searched)[: len(self._deepening.best)]
        return best_first(self._settled + ranking)[: self._multipv]

    def _report_ranks(self) -> None:
        """Report every rank, unless that would repeat the last report."""
        threads, ranking = self._threads, self._ranking()
        if self._reported_nodes == threads.nodes and self._reported == ranking:
            return
        self._reported_nodes, self._reported = threads.nodes, ranking
        plies = max(self._deepening.plies, 1)
        if self._solver.done and self._solver.best:
            plies = threads.empty_cells
        elapsed = int(1000 * (time.monotonic() - self._started))
        for rank, move in enumerate(ranking, 1):
            unsure = self._limit.solve == "exact" and not self._is_exact(move)
            score = move.public_score(threads.beads, unsure or self._limit.solve == "outcome")
            most = move.plies_to_end(threads.beads) if move.decided else plies
            pegs = threads.root.principal_variation(move.peg, min(most, 64))
            pv = tuple(move_of(threads.game, peg) for peg in pegs)
            shown_rank = rank if self._multipv > 1 else None
            self._report(Info(plies, score, threads.nodes, elapsed, pv, shown_rank))
