"""The low steps of `Skill`: a player that does not search, like a beginner.

It looks at the lines through each cell that it could take, and overlooks some of them: the more a
line slants, the more often. Then it makes the best move among what it saw. Nothing here needs the
kernel, so moves and cells are those of the plain rules.
"""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from velha_protocol import Color, Move, Position
from velha_protocol.rules import Cell, Line, lines_through

# How hard a line is to see, by the axes that it runs along: x, y and up.
_DIFFICULTY = {
    (False, False, False): 0.0,  # k = 1
    (False, False, True): 0.3,
    (True, False, False): 0.5,
    (False, True, False): 0.5,
    (True, True, False): 1.5,
    (True, False, True): 3.0,
    (False, True, True): 3.0,
    (True, True, True): 5.0,
}
_OFF_THE_GROUND = 0.5
"""Added for a flat line above the first level, where other beads are in the way."""
_FLOATING = 4.0
"""Added for a threat one level above the bead that is about to be played."""

# What a move is worth to the player.
_WIN, _BLOCK, _UNDER_THEIR_THREAT = 10_000, 1000, -500
_TWO_THREATS, _STOPPING_TWO_THREATS = 200, 60
_FLOATING_THREAT, _UNDER_OWN_THREAT = 8, -25
_SPOILING = 0.8
"""What blocking an open line of the opponent's is worth, compared with adding to one's own."""


class Heuristic(NamedTuple):
    oversight: float
    """A line is seen with a chance of exp(-oversight × its difficulty)."""
    planning: float
    """The chance, each turn, of thinking about the threats that a move would make."""
    noise: float
    """The standard deviation of a random error in each move's worth. One bead in a line is 1."""


class _MoveScorer:
    """Scores the moves of one position. A line is seen, or overlooked, for the whole turn."""

    def __init__(self, position: Position, heuristic: Heuristic, rng: Random) -> None:
        self._position, self._heuristic, self._rng = position, heuristic, rng
        self._beads = position.beads
        self._plans = rng.random() < heuristic.planning
        self._random_draws: dict[Line, float] = {}

    def worth(self, move: Move) -> float:
        own, other = self._position.turn, self._position.turn.other
        x, y, level = cell = self._position.landing(move)
        own_gaps, other_gaps = self._gaps(cell, own), self._gaps(cell, other)
        if [] in own_gaps:
            return _WIN
        worth = self._line_worth(own_gaps) + _SPOILING * self._line_worth(other_gaps)
        worth += _BLOCK * ([] in other_gaps) + self._rng.gauss(0, self._heuristic.noise)
        has_room = level < self._position.game.height
        above = (x, y, level + 1)
        if has_room and [] in self._gaps(above, other, _FLOATING):
            return worth + _UNDER_THEIR_THREAT
        if not self._plans:
            return worth
        exposed = [above] if has_room and [] in self._gaps(above, own, _FLOATING) else []
        worth += self._plan(cell, own_gaps, exposed, _TWO_THREATS)
        worth += self._plan(cell, other_gaps, [], _STOPPING_TWO_THREATS)
        return worth + _UNDER_OWN_THREAT * len(exposed)

    def _gaps(self, cell: Cell, color: Color, harder: float = 0) -> list[list[Cell]]:
        """For each line through `cell` that is open to `color` and seen, its other empty cells."""
        return [
            [each for each in line if each != cell and each not in self._beads]
            for line in lines_through(self._position.game, cell)
            if color.other not in map(self._beads.get, line) and self._sees(line, harder)
        ]

    def _sees(self, line: Line, harder: float) -> bool:
        (x, y, level), (last_x, last_y, last_level) = line[0], line[-1]
        difficulty = harder + _DIFFICULTY[x != last_x, y != last_y, level != last_level]
        difficulty += _OFF_THE_GROUND * (level == last_level > 1)
        drawn = self._random_draws.setdefault(line, self._rng.random())
        return drawn < math.exp(-self._heuristic.oversight * difficulty)

    def _line_worth(self, gaps: list[list[Cell]]) -> float:
        """Fuller lines count for more."""
        return sum(max(self._position.game.k - 1 - len(empty), 0.5) for empty in gaps)

    def _plan(self, cell: Cell, gaps: list[list[Cell]], exposed: list[Cell], two: float) -> float:
        """The worth of the threats that a bead on `cell` makes: `two` if one block is too few."""
        threats = {empty[0] for empty in gaps if len(empty) == 1}.union(exposed)
        playable = {
            (x, y, level)
            for x, y, level in threats
            if level == 1 or (x, y, level - 1) == cell or (x, y, level - 1) in self._beads
        }
        is_stacked = any((x, y, level + 1) in threats for x, y, level in playable)
        if len(playable) > 1 or is_stacked:
            return two
        return _FLOATING_THREAT * len(threats - playable)


def heuristic_move(
    position: Position,
    moves: list[Move],
    heuristic: Heuristic,
    rng: Random,
    out_of_time: Callable[[], bool],
) -> Move:
    """The move that looks best, of those that there is time to look at."""
    scorer, worths = _MoveScorer(position, heuristic, rng), {}
    for move in rng.sample(moves, len(moves)):
        worths[move] = scorer.worth(move)
        if out_of_time():
            break
    return max(worths, key=worths.__getitem__)
