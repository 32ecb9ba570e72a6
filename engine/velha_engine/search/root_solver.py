"""Solving the root: yes-or-no questions to the kernel's solver, until the bounds meet."""

from bisect import bisect_left, bisect_right

from velha_engine.kernel.native.constants import WIN
from velha_engine.search.root_move import RootMove
from velha_engine.search.threads import Threads

SLOW_SHARE = 128
"""The length of a win is narrowed one move at a time, from the slowest and from the fastest end,
as the questions in the middle cost the most. Most wins are slow, so the slow end gets this many
nodes for each node of the fast end. Each time the win proves faster, that share is quartered."""
LEAST_SLOW_SHARE = 2


class RootSolver:
    """Solves the best `multipv` moves, one after another, into `best`.

    It can be interrupted and go on later: the transposition table keeps what it had found.
    """

    def __init__(self, threads: Threads, multipv: int, exact: bool) -> None:
        self._threads = threads
        self._multipv = multipv
        self._exact = exact
        self.best: list[RootMove] = []
        self.nodes = 0
        first, last = threads.beads + 2, threads.game.cells  # the beads that may end the game
        losses = range(first - WIN, last + 1 - WIN, 2)
        wins = range(WIN - first - 1, WIN - last - 1, -2)
        self._scores = [*losses, 0, *reversed(wins)]
        """All that a safe move can score, in order. The bounds are always among them."""
        self._upper = self._scores[-1]
        self._next_move()

    def _next_move(self) -> None:
        """The next move is no better than the last; and any safe move beats losing at once."""
        self._lower = self._scores[0]
        self._slow_share = SLOW_SHARE
        self._credit = 0.0  # the nodes that the fast end may spend
        self._peg: int | None = None

    @property
    def done(self) -> bool:
        return len(self.best) == self._multipv

    @property
    def winner(self) -> RootMove | None:
        """A move that is proved to win, though perhaps not yet the fastest."""
        if self.best or self._peg is None or self._lower <= 0:
            return None
        return RootMove(self._peg, self._lower)

    def work(
        self, pegs: dict[int, int], expected: int, nodes: int, *, own_order: bool = False
    ) -> None:
        """Go on for about this many nodes a thread. `expected` is the search's score.

        With `own_order` the solver tries every safe move, in the order that it likes best.
        """
        before = self._threads.nodes
        while not self.done and self._ask(pegs, expected, nodes, own_order):
            pass
        self.nodes += self._threads.nodes - before

    def _ask(self, pegs: dict[int, int], expected: int, nodes: int, own_order: bool) -> bool:
        """Narrow the bounds by one question; say whether it was answered."""
        rest = dict(pegs) if self._peg is None else {self._peg: 0} | pegs
        for move in self.best:
            del rest[move.peg]
        is_race = not self._lower <= 0 <= self._upper
        fast, before = is_race and self._credit > 0, self._threads.nodes
        target = self._target(expected, fast)
        score, peg = self._threads.ask(
            lambda root: root.prove(target) if own_order else root.prove_moves(rest, target), nodes
        )
        self._credit += (self._threads.nodes - before) / (-1 if fast else self._slow_share)
        if score is None:
            return False
        if is_race and (score >= target) == (target > 0):
            self._slow_share = max(self._slow_share // 4, LEAST_SLOW_SHARE)
        if score >= target:
            self._lower, self._peg = self._scores[bisect_left(self._scores, score)], peg
        else:
            self._upper = self._scores[bisect_right(self._scores, score) - 1]
        won, lost = self._lower > 0, self._upper < 0
        if self._peg is not None and (self._lower >= self._upper or (won and not self._exact)):
            self._finish(RootMove(self._peg, self._lower, solved=True))
        elif lost and not self._exact:
            self._finish(RootMove(next(iter(rest)), self._upper, solved=True))
        return True

    def _finish(self, move: RootMove) -> None:
        self.best.append(move)
        self._next_move()

    def _target(self, expected: int, fast: bool) -> int:
        """The score to ask about: first the likely outcome, and then one end of the lengths."""
        if self._lower <= 0 <= self._upper:
            return 1 if self._lower == 0 or (expected > 0 and self._upper > 0) else 0
        if fast == (self._lower > 0) or self._lower == self._upper:
            return self._upper
        return self._scores[self._scores.index(self._lower) + 1]
