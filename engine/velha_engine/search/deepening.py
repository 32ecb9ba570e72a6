"""Iterative deepening: each search orders the moves for one that goes further."""

from functools import partial
from typing import TYPE_CHECKING

from velha_engine.kernel.native.constants import MAX_EVAL, WIN
from velha_engine.search.root_move import RootMove, best_first
from velha_engine.search.threads import Threads

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root


class Deepening:
    """Searches some safe moves. `best` always holds the best `multipv` of them, so far."""

    def __init__(
        self, threads: Threads, pegs: dict[int, int], multipv: int, selective: bool
    ) -> None:
        self._threads = threads
        self._tuned = threads.root.parameters()
        self.pegs = pegs
        """The moves and their priorities, in the order to search them."""
        self._selective = selective
        self.plies = 0
        """The plies of the last search that finished."""
        score = threads.root.static_eval()
        self.best = [RootMove(peg, score) for peg in list(pegs)[:multipv]]

    def _step(self, goal: int | None) -> int:
        """How many plies to add: two, where the search in between costs more than it saves."""
        if goal:
            return 2 - (goal - self.plies) % 2
        return self._tuned.iteration_plies if self._selective else 1

    def deepen(self, goal: int | None = None) -> bool:
        """Search deeper, on the way to `goal` plies, and say whether that finished."""
        step = self._step(goal)
        found: list[RootMove] = []
        rest = dict(self.pegs)
        for previous in self.best:
            score, move = self._threads.ask(
                partial(self._best_of, rest, previous, self.plies + step)
            )
            if score is None:
                if move is not None and len(self.best) == 1:
                    self.best = [self._salvage(move, previous)]
                return False
            assert move is not None
            found.append(move)
            del rest[move.peg]
        self.plies += step
        self.best = best_first(found)
        top = max(self.pegs.values())
        self.pegs = {move.peg: top for move in self.best} | rest
        return True

    def spend(self, nodes: int) -> RootMove:
        """Deepen for about this many nodes, or until the game is decided; return the best move."""
        while self.deepen() and 2 * self._threads.nodes < nodes:
            if self.best[0].decided or self.plies >= self._threads.empty_cells:
                break
        return self.best[0]

    def _salvage(self, leader: RootMove, previous: RootMove) -> RootMove:
        """The move to keep from an unfinished search, whose best move so far is `leader`.

        If `leader` loses, an unsearched move may not. So keep the old score, and take another move.
        """
        if previous.decided:
            return previous
        if leader.score >= -MAX_EVAL:
            return leader
        others = (peg for peg in self.pegs if peg not in (leader.peg, previous.peg))
        return RootMove(next(others, leader.peg), previous.score)

    def _best_of(
        self, pegs: dict[int, int], previous: RootMove, plies: int, root: "Root"
    ) -> tuple[int | None, RootMove | None]:
        """The score, or None if a limit came first; and the best of these moves so far.

        The aspiration window widens until the score is inside it. Each thread widens its own,
        because threads that wait for each other take long to wake.
        """
        narrow = self._selective and plies >= self._tuned.aspiration_plies and not previous.decided
        margin = self._tuned.aspiration_margin if narrow else 2 * WIN
        alpha, beta = _widened(previous.score - margin), _widened(previous.score + margin)
        solved = not self._selective and plies >= self._threads.empty_cells
        move = None
        while True:
            score, leader = root.search(pegs, plies, alpha, beta, self._selective)
            if leader is not None:
                move = RootMove(*leader, solved=solved and score is not None)
                pegs = {move.peg: pegs[move.peg]} | pegs
            if score is None or alpha < score < beta:
                return score, move
            margin = margin * self._tuned.aspiration_growth >> 8
            if score <= alpha:
                alpha = _widened(score - margin)
            else:
                beta = _widened(score + margin)


def _widened(bound: int) -> int:
    """A bound among the scores of wins or losses moves out, to take in all of them."""
    return bound if abs(bound) < MAX_EVAL else WIN if bound > 0 else -WIN
