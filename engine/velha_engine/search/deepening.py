"""Iterative deepening: each search orders the moves for one that goes a ply further."""

from velha_engine.search.lines import MAX_ESTIMATE, WIN, Line, best_first
from velha_engine.search.team import Team

WINDOW = 24
"""How far from the last score a selective search first looks."""


class Deepening:
    """Keeps the best `width` of some safe moves in `lines`, even before the first search."""

    def __init__(self, team: Team, pegs: dict[int, int], width: int, selective: bool) -> None:
        self._team = team
        self.pegs = pegs
        """The moves and their priorities, in the order to search them."""
        self._selective = selective
        self.plies = 0
        """The depth of the last search that finished."""
        estimate = team.root.estimate()
        self.lines = [Line(peg, estimate) for peg in list(pegs)[:width]]

    def deepen(self) -> bool:
        """Search one ply deeper, and say whether that finished."""
        found: list[Line] = []
        rest = dict(self.pegs)
        for previous in self.lines:
            line, finished = self._best_of(rest, previous)
            if not finished:
                if line is not None and len(self.lines) == 1:
                    self.lines = [self._salvage(line, previous)]
                return False
            assert line is not None
            found.append(line)
            del rest[line.peg]
        self.plies += 1
        self.lines = best_first(found)
        top = max(self.pegs.values())
        self.pegs = {line.peg: top for line in self.lines} | rest
        return True

    def _salvage(self, leader: Line, previous: Line) -> Line:
        """What an unfinished search is worth: its leader is only the best of the moves it reached.

        If that one loses, the position need not; so keep the old score, and try another move.
        """
        if previous.decided:
            return previous
        if leader.score >= -MAX_ESTIMATE:
            return leader
        others = (peg for peg in self.pegs if peg not in (leader.peg, previous.peg))
        return Line(next(others, leader.peg), previous.score)

    def _best_of(self, pegs: dict[int, int], previous: Line) -> tuple[Line | None, bool]:
        """The best of these moves, in a narrow window that widens until the score is inside."""
        plies = self.plies + 1
        narrow = self._selective and plies > 3 and not previous.decided
        margin = WINDOW if narrow else 2 * WIN
        alpha, beta = _widened(previous.score - margin), _widened(previous.score + margin)
        solved = not self._selective and plies >= self._team.empty_cells
        line = None
        while True:
            score, leader = self._search(pegs, plies, alpha, beta)
            if leader is not None:
                line = Line(*leader, solved=solved and score is not None)
                pegs = {line.peg: pegs[line.peg]} | pegs
            if score is None or alpha < score < beta:
                return line, score is not None
            margin *= 2
            if score <= alpha:
                alpha = _widened(score - margin)
            else:
                beta = _widened(score + margin)

    def _search(
        self, pegs: dict[int, int], plies: int, alpha: int, beta: int
    ) -> tuple[int | None, tuple[int, int] | None]:
        return self._team.ask(lambda root: root.search(pegs, plies, alpha, beta, self._selective))


def _widened(bound: int) -> int:
    """A window that reaches the proofs takes in all of them."""
    return bound if abs(bound) < MAX_ESTIMATE else WIN if bound > 0 else -WIN
