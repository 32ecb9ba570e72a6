"""An opponent that steers a game towards the directions not yet tried.

A console program cannot be given a position, so we must reach each test in a game. We build lines
for it to block, and do not block its own lines. We also make threats that it must block, so that
its beads land where a test needs them.
"""

import time
from collections import defaultdict
from random import Random

from velha_gui.authoring.check.directions import DirectionTests, lines_by_direction, urgent_move
from velha_protocol import Color, Move, Position
from velha_protocol.rules import Line, winning_moves

_PER_BEAD = 5.0
"""A line's worth is multiplied by this for each bead that its owner has on it."""
_PER_HOLE = 0.75
"""And by this for each empty cell under the line, which must be filled first."""
_FOCUS_WEIGHT = 8.0
"""Each game aims mainly at one test, whose lines count this many times."""
_DECISIVE = 1e12


class Steerer:
    """Plays one game. It never wins, and leaves the game when nothing more can be tested."""

    def __init__(self, directions: DirectionTests, rng: Random, deadline: float) -> None:
        self._directions, self._rng, self._deadline = directions, rng, deadline
        self._focus = rng.choice(directions.untried)

    def __call__(self, position: Position) -> Move | None:
        we, wanted = position.turn, self._wanted(position)
        is_stuck = bool(winning_moves(position, we))  # our own win would hide any test
        if is_stuck or not wanted or time.monotonic() > self._deadline:
            return None
        moves = position.legal_moves()
        return max(moves, key=lambda move: self._gain(position, move, wanted))

    def _wanted(self, position: Position) -> dict[Move, list[tuple[Line, Color, float]]]:
        """For each peg, the lines over it that could still give a test, with owner and weight."""
        wanted = defaultdict(list)
        for test in self._directions.untried:
            owner = position.turn.other if test.task == "win" else position.turn
            weight = _FOCUS_WEIGHT if test == self._focus else 1.0
            for line in lines_by_direction(position.game)[test.direction]:
                if _worth(position, line, owner):
                    for peg in {Move(x, y) for x, y, _ in line}:
                        wanted[peg].append((line, owner, weight))
        return wanted

    def _gain(
        self, position: Position, move: Move, wanted: dict[Move, list[tuple[Line, Color, float]]]
    ) -> float:
        """How much the wanted lines gain from the move, and from the block that it forces."""
        we, ply = position.turn, len(position.moves)
        position.push(move)
        theirs, ours = winning_moves(position, we.other), winning_moves(position, we)
        urgent = urgent_move(position) if theirs or ours else None
        is_test = urgent is not None and urgent[0] in self._directions.untried
        if ours and not theirs:
            position.push(ours[0])
        is_ruined = theirs or position.is_over or winning_moves(position, we)
        touched = {each for peg in position.moves[ply:] for each in wanted.get(peg, ())}
        gain = sum(weight * _worth(position, line, owner) for line, owner, weight in touched)
        while len(position.moves) > ply:
            position.pop()
        gain -= sum(weight * _worth(position, line, owner) for line, owner, weight in touched)
        if is_test or is_ruined:
            return _DECISIVE if is_test else -_DECISIVE
        return gain + abs(gain) * 0.3 * self._rng.random() + self._rng.random()


def _worth(position: Position, line: Line, owner: Color) -> float:
    worth, beads = 1.0, position.beads
    for x, y, level in line:
        if (bead := beads.get((x, y, level))) is owner:
            worth *= _PER_BEAD
        elif bead:
            return 0.0
        elif line[0][:2] != line[1][:2]:
            worth *= _PER_HOLE ** (level - 1 - len(position.peg(Move(x, y))))
    return worth
