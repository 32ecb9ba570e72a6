"""An opponent that steers a game towards the directions not yet tried.

A console program can only be played against. So we build our own lines for it to block, leave its
lines alone until it can win by them, and place its beads for it by threats that it must answer.
"""

import time
from collections import defaultdict
from random import Random

from velha_gui.authoring.check.directions import DirectionTests, lines_by_direction, urgent_move
from velha_protocol import Color, Move, Position
from velha_protocol.rules import Line, winning_moves

_PER_BEAD = 5.0
"""How much more a line is worth with each bead of its owner's."""
_PER_HOLE = 0.75
"""How much less, with each cell that must be filled beneath it first."""
_FOCUS = 8.0
_A_TEST = 1e12


class Steerer:
    """For one game. It never wins, and gives up when nothing more can be tested."""

    def __init__(self, directions: DirectionTests, chance: Random, deadline: float) -> None:
        self._directions, self._chance, self._deadline = directions, chance, deadline
        self._focus = chance.choice(directions.untried)

    def __call__(self, position: Position) -> Move | None:
        we, wanted = position.turn, self._wanted(position)
        is_stuck = bool(winning_moves(position, we))  # it would hide every other test
        if is_stuck or not wanted or time.monotonic() > self._deadline:
            return None
        moves = position.legal_moves()
        return max(moves, key=lambda move: self._gain(position, move, wanted))

    def _wanted(self, position: Position) -> dict[Move, list[tuple[Line, Color, float]]]:
        """By peg: each line that could still serve, with its owner and its weight."""
        wanted = defaultdict(list)
        for test in self._directions.untried:
            owner = position.turn.other if test.task == "win" else position.turn
            weight = _FOCUS if test == self._focus else 1.0
            for line in lines_by_direction(position.game)[test.direction]:
                if _worth(position, line, owner):
                    for peg in {Move(x, y) for x, y, _ in line}:
                        wanted[peg].append((line, owner, weight))
        return wanted

    def _gain(
        self, position: Position, move: Move, wanted: dict[Move, list[tuple[Line, Color, float]]]
    ) -> float:
        """After the move, and the block that it forces."""
        we, depth = position.turn, len(position.moves)
        position.push(move)
        theirs, ours = winning_moves(position, we.other), winning_moves(position, we)
        urgent = urgent_move(position) if theirs or ours else None
        is_test = urgent is not None and urgent[0] in self._directions.untried
        if ours and not theirs:
            position.push(ours[0])
        is_ruined = theirs or position.is_over or winning_moves(position, we)
        touched = {each for peg in position.moves[depth:] for each in wanted.get(peg, ())}
        gain = sum(weight * _worth(position, line, owner) for line, owner, weight in touched)
        while len(position.moves) > depth:
            position.pop()
        gain -= sum(weight * _worth(position, line, owner) for line, owner, weight in touched)
        if is_test or is_ruined:
            return _A_TEST if is_test else -_A_TEST
        return gain + abs(gain) * 0.3 * self._chance.random() + self._chance.random()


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
