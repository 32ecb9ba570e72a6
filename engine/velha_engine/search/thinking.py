"""One `go`: deepen, prove and report, until a limit is reached or nothing is left to learn."""

import time
from collections.abc import Callable

from velha_engine.search.deepening import Deepening
from velha_engine.search.lines import WIN, Line, best_first, move_of
from velha_engine.search.proving import Proving
from velha_engine.search.team import Team
from velha_engine.search.timing import Allowance, patience
from velha_protocol import Info, Limit

MAX_SELECTIVE_PLIES = 120
"""The hash table counts no deeper."""
SOLVE_SHARE = 60
"""The solver's nodes for each of the search's under `go solve`. In ordinary play it is one."""
SOLVER_SLICE = 4_000_000
"""Nodes between two reports of a proof's progress."""


class Thinking:
    """`settled` are the moves that win or lose at once, and `pegs` the safe ones."""

    def __init__(
        self,
        team: Team,
        limit: Limit,
        width: int,
        moves: tuple[list[Line], dict[int, int]],
        report: Callable[[Info], None],
        started: float,
    ) -> None:
        self._team = team
        self._limit = limit
        self._width = width
        self._settled, pegs = moves
        self._report = report
        self._started = started
        self._selective = limit.max_plies is None and limit.solve is None
        open_lines = min(width - sum(line.score > 0 for line in self._settled), len(pegs))
        self._deepening = Deepening(team, pegs, max(open_lines, 0), self._selective)
        self._proving = Proving(team, max(open_lines, 0), exact=limit.solve != "outcome")
        self._reported: tuple[int, list[Line]] | None = None

    def think(self, allowance: Allowance) -> Line:
        """Search, and return the best move, having reported it."""
        steady = 0
        while not self._proving.done:
            before = self._deepening.lines[0]
            if not self._deepening.deepen():
                break
            self._tell()
            if self._is_deep_enough():
                break
            self._try_proof()
            best = self._deepening.lines[0]
            steady = steady + 1 if best.peg == before.peg else 0
            usual = allowance.usual * patience(steady, before.score - best.score)
            if time.monotonic() - self._started > usual or self._has_no_choice():
                break
        self._tell()
        return self._lines()[0]

    def _is_deep_enough(self) -> bool:
        plies = self._deepening.plies
        if plies >= (MAX_SELECTIVE_PLIES if self._selective else self._limit.max_plies or WIN):
            return True
        return all(self._is_final(line) for line in self._deepening.lines)

    def _is_final(self, line: Line) -> bool:
        return self._is_exact(line) or (line.decided and self._limit.solve == "outcome")

    def _is_exact(self, line: Line) -> bool:
        """A faster win would be at least two plies faster, and so would have been seen."""
        seen = line.decided and line.plies_to_end(self._team.beads) <= self._deepening.plies + 2
        return line.solved or seen

    def _has_no_choice(self) -> bool:
        """Whether more time could not change the outcome: then it is saved, unless analysing."""
        if not self._selective or self._limit.infinite or self._width > 1:
            return False
        only_move = len(self._deepening.pegs) == 1 and not self._limit.searchmoves
        return only_move or (self._lines()[0].decided and self._team.nodes > 200_000)

    def _solver_share(self) -> float:
        """The nodes that the solver gets for each of the search's."""
        if (self._limit.max_plies or WIN) < self._team.empty_cells:
            return 0
        if self._limit.solve:
            return SOLVE_SHARE
        # A proof in Score Four takes about twice the nodes for each 1.2 more empty cells.
        near_end = self._team.empty_cells <= 12 + 1.2 * self._team.nodes.bit_length()
        return 1 if near_end or self._deepening.lines[0].decided else 0

    def _try_proof(self) -> None:
        proving, deepening = self._proving, self._deepening
        due = int(self._solver_share() * (self._team.nodes - proving.nodes))
        while proving.nodes < due and not proving.done and not self._team.spent:
            # The slices grow, so that a table too small to carry one over stops no proof.
            nodes = min(due - proving.nodes, SOLVER_SLICE + proving.nodes // 16)
            proving.work(deepening.pegs, deepening.lines[0].score, nodes)
            if proving.nodes < due:
                self._tell()

    def _lines(self) -> list[Line]:
        """The best that is known, proofs before estimates."""
        proved = self._proving.lines
        estimates = self._deepening.lines
        if (winner := self._proving.winner) and winner.score > estimates[0].score:
            proved = [winner]
        taken = {line.peg for line in proved}
        estimates = [line for line in estimates if line.peg not in taken]
        if self._proving.lines:  # the solver takes the best first, so no other move is better
            cap = proved[-1].score
            estimates = [e if e.score <= cap else Line(e.peg, cap) for e in estimates]
        lines = (proved + estimates)[: len(self._deepening.lines)]
        return best_first(self._settled + lines)[: self._width]

    def _tell(self) -> None:
        """Report every line, unless that would repeat the last report."""
        team, lines = self._team, self._lines()
        if self._reported == (team.nodes, lines):
            return
        self._reported = (team.nodes, lines)
        plies = max(self._deepening.plies, 1)
        if self._proving.done and self._proving.lines:
            plies = team.empty_cells
        elapsed = int(1000 * (time.monotonic() - self._started))
        for rank, line in enumerate(lines, 1):
            unsure = self._limit.solve == "exact" and not self._is_exact(line)
            score = line.public_score(team.beads, unsure or self._limit.solve == "outcome")
            most = line.plies_to_end(team.beads) if line.decided else plies
            pegs = team.root.expected_line(line.peg, min(most, 64))
            pv = tuple(move_of(team.game, peg) for peg in pegs)
            multipv = rank if self._width > 1 else None
            self._report(Info(plies, score, team.nodes, elapsed, pv, multipv))
