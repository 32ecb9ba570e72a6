"""The positions at a search's horizon, where a shallower one goes wrong, and how to reach them."""

import math
from random import Random
from typing import NamedTuple

from velha_gui.classroom.marking.playing.analyst import Analyst, plies_to_end
from velha_gui.classroom.marking.playing.seat import Seat
from velha_protocol import Move, Position
from velha_protocol.rules import after

_GIFT = 0.4
"""How often we give the program a win when we can. The other games go on to try its defence."""
_CHOICES = 3
_SLOW_MOVE = 0.3
"""In seconds of CPU time."""


class Problem(NamedTuple):
    right: list[Move]
    """Empty if no move is better than another."""
    is_a_win: bool
    luck: float
    """The chance to be right for a program that sees one move less. 1 if that is enough here."""


def problem_in(position: Position, depth: int, analyst: Analyst) -> Problem:
    ranking, horizon = analyst.ranking(position, 2 * depth + 1), 2 * depth + 1
    ends = {move: plies_to_end(info) or math.inf for move, info in ranking.items()}
    wins = [move for move in ends if 0 < ends[move] <= horizon]
    right = wins or [move for move in ends if not -horizon < ends[move] < 0]
    if len(right) in (0, len(ends)):
        return Problem([], False, 1)
    plausible = [move for move in ends if not 2 - horizon < ends[move] < 0]
    is_near = any(ends[move] < horizon for move in wins)
    return Problem(right, bool(wins), 1 if is_near else len(right) / len(plausible))


class Examiner:
    """An opponent that builds threats, and now and then allows a win just within `depth`."""

    def __init__(self, analyst: Analyst, depth: int, seed: int) -> None:
        self._analyst, self._depth, self._rng = analyst, depth, Random(seed)
        self._plies = 2 * depth + 2

    def __call__(self, position: Position) -> Move | None:
        ends, plies = self._ends(position), self._plies
        gifts = [move for move in ends if ends[move] == -plies]
        open_moves = [move for move in ends if ends[move] is None]
        if gifts and (not open_moves or self._rng.random() < _GIFT):
            return self._rng.choice(gifts)
        best = next(iter(ends))
        if not open_moves or 0 < (ends[best] or 0) < plies - 1:  # it has made a mistake
            return best
        return self._rng.choice(open_moves[: _CHOICES if position.moves[2:] else None])

    def _ends(self, position: Position) -> dict[Move, int | None]:
        ranking = self._analyst.ranking(position, self._plies)
        return {move: plies_to_end(info) for move, info in ranking.items()}


class ThriftyExaminer(Examiner):
    """Against a slow program, it plays its worst moves until one allows such a win, and leaves."""

    def __init__(self, seat: Seat, analyst: Analyst, depth: int, seed: int) -> None:
        super().__init__(analyst, depth, seed)
        self._seat, self._started, self._moves = seat, seat.cpu_seconds, 0
        self._has_given = False

    @property
    def finds_it_slow(self) -> bool:
        return self._seat.cpu_seconds > self._started + _SLOW_MOVE * self._moves

    def __call__(self, position: Position) -> Move | None:
        has_given, self._has_given, self._moves = self._has_given, False, self._moves + 1
        if not (position.moves[2:] and (self.finds_it_slow or has_given)):
            return super().__call__(position)
        if has_given:
            return None
        ends = self._ends(position)
        lucks = {
            move: problem_in(after(position, move), self._depth, self._analyst).luck
            for move in ends
            if ends[move] == -self._plies
        }
        if lucks and lucks[best := min(lucks, key=lucks.__getitem__)] < 1:
            self._has_given = True
            return best
        open_moves = [move for move in ends if ends[move] is None]
        return open_moves[-1] if open_moves else super().__call__(position)
