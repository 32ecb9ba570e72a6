"""Step 2: take a win, and never leave the opponent one."""

from random import Random

from velha_protocol import Color, Limit, Move, Position, serve

rng = Random(1)


def winning_moves(position: Position, color: Color) -> list[Move]:
    """The pegs on which a bead of this colour would complete a line."""
    moves = position.legal_moves()
    return [move for move in moves if position.line_at(position.landing(move), color)]


def is_safe(position: Position, move: Move) -> bool:
    """Whether the opponent cannot win at once after this move."""
    position.push(move)
    replies = winning_moves(position, position.turn)
    position.pop()
    return not replies


def choose(position: Position, limit: Limit) -> Move:
    moves = position.legal_moves()
    safe = [move for move in moves if is_safe(position, move)]
    return rng.choice(winning_moves(position, position.turn) or safe or moves)


serve(choose, name="threats")
