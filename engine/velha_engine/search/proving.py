"""Solving the root: yes-or-no questions to the kernel's solver, until the bounds meet."""

from velha_engine.search.lines import WIN, Line
from velha_engine.search.team import Team


class Proving:
    """Solves the best `width` moves, one after another, into `lines`.

    It can be interrupted and go on later: the hash table keeps what it had found.
    """

    def __init__(self, team: Team, width: int, exact: bool) -> None:
        self._team = team
        self._width = width
        self._exact = exact
        self.lines: list[Line] = []
        self.nodes = 0
        self._most = WIN - team.beads - 3
        self._next_line()

    def _next_line(self) -> None:
        """The next move is no better than the last; and any safe move beats losing at once."""
        self._least = self._team.beads + 2 - WIN
        self._peg: int | None = None

    @property
    def done(self) -> bool:
        return len(self.lines) == self._width

    @property
    def winner(self) -> Line | None:
        """A move that is proved to win, though perhaps not yet the fastest."""
        if self.lines or self._peg is None or self._least <= 0:
            return None
        return Line(self._peg, self._least)

    def work(self, pegs: dict[int, int], expected: int, nodes: int) -> None:
        """Go on for about so many nodes a thread. `expected` is the search's guess at the score."""
        before = self._team.nodes
        while not self.done and self._ask(pegs, expected, nodes):
            pass
        self.nodes += self._team.nodes - before

    def _ask(self, pegs: dict[int, int], expected: int, nodes: int) -> bool:
        """Narrow the bounds by one question; say whether it was answered."""
        taken = {line.peg for line in self.lines}
        rest = {peg: priority for peg, priority in pegs.items() if peg not in taken}
        if self._peg is not None:
            rest = {self._peg: 0} | rest
        target = self._halving_target() if self._exact else self._outcome_target(expected)
        score, peg = self._team.ask(lambda root: root.prove(rest, target), nodes)
        if score is None:
            return False
        if score >= target:
            self._least, self._peg = score, peg
        else:
            self._most = score
        bounds_meet = self._margin(self._least) >= self._margin(self._most)
        if self._peg is not None and (bounds_meet or self._outcome_suffices(True)):
            self._finish(Line(self._peg, self._least, solved=True))
        elif self._outcome_suffices(False):
            self._finish(Line(next(iter(rest)), self._most, solved=True))
        return True

    def _outcome_suffices(self, win: bool) -> bool:
        return not self._exact and (self._least > 0 if win else self._most < 0)

    def _finish(self, line: Line) -> None:
        self.lines.append(line)
        self._next_line()

    def _outcome_target(self, expected: int) -> int:
        """Ask first what would settle it alone: "a win?" when ahead, "a draw?" when behind."""
        return 1 if self._least >= 0 or (expected > 0 and self._most > 0) else 0

    def _halving_target(self) -> int:
        """Halve the range, but rule out quick wins and losses first: those questions are cheap."""
        least, most = self._margin(self._least), self._margin(self._most)
        margin = (least + most + 1) // 2
        margin = max(margin, most // 2) if margin > 0 else min(margin, least // 2 + 1)
        if margin in (0, 1):
            return margin
        return margin + self._slowest_win - 1 if margin > 0 else margin - self._slowest_win + 1

    @property
    def _slowest_win(self) -> int:
        return WIN - self._team.game.cells

    def _margin(self, score: int) -> int:
        """A score on a scale with no gaps: 0 is a draw, and 1 a win with the last bead."""
        size = max(abs(score) - self._slowest_win + 1, 0)
        return size if score > 0 else -size
