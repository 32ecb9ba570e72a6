"""Iterative deepening: each search orders the moves for one that goes further."""

from velha_engine.kernel.native.constants import MAX_ESTIMATE, WIN
from velha_engine.search.root_move import RootMove, best_first
from velha_engine.search.threads import Threads

WINDOW = 24
"""How far from the last score a selective search first looks."""


class Deepening:
    """Keeps the best `width` of some safe moves in `best`, even before the first search."""

    def __init__(self, threads: Threads, pegs: dict[int, int], width: int, selective: bool) -> None:
        self._threads = threads
        self.pegs = pegs
        """The moves and their priorities, in the order to search them."""
        self._selective = selective
        self.plies = 0
        """The plies of the last search that finished."""
        estimate = threads.root.estimate()
        self.best = [RootMove(peg, estimate) for peg in list(pegs)[:width]]

    def deepen(self, step: int = 1) -> bool:
        """Search so many plies deeper, and say whether that finished."""
        found: list[RootMove] = []
        rest = dict(self.pegs)
        for previous in self.best:
            move, finished = self._best_of(rest, previous, self.plies + step)
            if not finished:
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

    def _salvage(self, leader: RootMove, previous: RootMove) -> RootMove:
        """What an unfinished search is worth: its leader is only the best of the moves it reached.

        If that one loses, the position need not; so keep the old score, and try another move.
        """
        if previous.decided:
            return previous
        if leader.score >= -MAX_ESTIMATE:
            return leader
        others = (peg for peg in self.pegs if peg not in (leader.peg, previous.peg))
        return RootMove(next(others, leader.peg), previous.score)

    def _best_of(
        self, pegs: dict[int, int], previous: RootMove, plies: int
    ) -> tuple[RootMove | None, bool]:
        """The best of these moves, in a narrow window that widens until the score is inside."""
        narrow = self._selective and plies > 3 and not previous.decided
        margin = WINDOW if narrow else 2 * WIN
        alpha, beta = _widened(previous.score - margin), _widened(previous.score + margin)
        solved = not self._selective and plies >= self._threads.empty_cells
        move = None
        while True:
            score, leader = self._search(pegs, plies, alpha, beta)
            if leader is not None:
                move = RootMove(*leader, solved=solved and score is not None)
                pegs = {move.peg: pegs[move.peg]} | pegs
            if score is None or alpha < score < beta:
                return move, score is not None
            margin *= 2
            if score <= alpha:
                alpha = _widened(score - margin)
            else:
                beta = _widened(score + margin)

    def _search(
        self, pegs: dict[int, int], plies: int, alpha: int, beta: int
    ) -> tuple[int | None, tuple[int, int] | None]:
        return self._threads.ask(
            lambda root: root.search(pegs, plies, alpha, beta, self._selective)
        )


def _widened(bound: int) -> int:
    """A window that reaches the proofs takes in all of them."""
    return bound if abs(bound) < MAX_ESTIMATE else WIN if bound > 0 else -WIN
