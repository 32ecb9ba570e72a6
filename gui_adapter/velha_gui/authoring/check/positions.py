"""Positions made to test one direction, for an engine that can be given them."""

from random import Random

from velha_gui.authoring.check.directions import Test, lines_by_direction, urgent_move
from velha_gui.authoring.check.sparring import wins
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import Cell, Line

_ATTEMPTS = 40


def position_for(test: Test, game: Game, rng: Random) -> Position | None:
    """A random position for this test, or None if none was found, as on a very small board."""
    for _ in range(_ATTEMPTS):
        line = rng.choice(lines_by_direction(game)[test.direction])
        gap = line[-1] if test.direction == "z" else rng.choice(line)
        owner = rng.choice(list(Color))
        position = _build_line(game, line, gap, owner, rng)
        if position and (position.turn is owner) != (test.task == "win"):
            position = _with_waiting_move(position, gap, rng)
        if position and (urgent := urgent_move(position)) and urgent[0] == test:
            return position
    return None


def _build_line(game: Game, line: Line, gap: Cell, owner: Color, rng: Random) -> Position | None:
    """`owner` fills all of the line except the gap. Both sides fill the cells below it."""
    position, tops = Position(game), {Move(x, y): level for x, y, level in line}
    tops[Move(*gap[:2])] -= 1
    while unfinished := [peg for peg, top in tops.items() if len(position.peg(peg)) < top]:
        is_owner = position.turn is owner
        useful = [peg for peg in unfinished if is_owner or position.landing(peg) not in line]
        idle = [peg for peg in position.legal_moves() if peg not in tops]
        moves = (*rng.sample(useful, len(useful)), *rng.sample(idle, len(idle)))
        move = next((move for move in moves if not wins(position, move)), None)
        if move is None:
            return None
        position.push(move)
    return position


def _with_waiting_move(position: Position, gap: Cell, rng: Random) -> Position | None:
    moves = [move for move in position.legal_moves() if move != gap[:2]]
    if not moves or wins(position, move := rng.choice(moves)):
        return None
    position.push(move)
    return position
