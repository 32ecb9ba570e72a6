"""Positions made to test one direction, for an engine that can be given them."""

from random import Random

from velha_gui.authoring.check.directions import Test, lines_by_direction, urgent_move
from velha_gui.authoring.check.sparring import wins
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import Cell, Line

_ATTEMPTS = 40


def position_for(test: Test, game: Game, chance: Random) -> Position | None:
    """None if the board is too small to have one, or we did not hit on it."""
    for _ in range(_ATTEMPTS):
        line = chance.choice(lines_by_direction(game)[test.direction])
        gap = line[-1] if test.direction == "z" else chance.choice(line)
        owner = chance.choice(list(Color))
        position = _built(game, line, gap, owner, chance)
        if position and (position.turn is owner) != (test.task == "win"):
            position = _with_one_more(position, gap, chance)
        if position and (urgent := urgent_move(position)) and urgent[0] == test:
            return position
    return None


def _built(game: Game, line: Line, gap: Cell, owner: Color, chance: Random) -> Position | None:
    """Both sides help: `owner` fills the line but for the gap, and either fills what is below."""
    position, tops = Position(game), {Move(x, y): level for x, y, level in line}
    tops[Move(*gap[:2])] -= 1
    while unfinished := [peg for peg, top in tops.items() if len(position.peg(peg)) < top]:
        is_owner = position.turn is owner
        useful = [peg for peg in unfinished if is_owner or position.landing(peg) not in line]
        idle = [peg for peg in position.legal_moves() if peg not in tops]
        moves = (*chance.sample(useful, len(useful)), *chance.sample(idle, len(idle)))
        move = next((move for move in moves if not wins(position, move)), None)
        if move is None:
            return None
        position.push(move)
    return position


def _with_one_more(position: Position, gap: Cell, chance: Random) -> Position | None:
    moves = [move for move in position.legal_moves() if move != gap[:2]]
    if not moves or wins(position, move := chance.choice(moves)):
        return None
    position.push(move)
    return position
