"""The four strategies that do not search.

Each narrows the legal moves to those that it likes best, and leaves ties to its caller.
"""

from collections.abc import Callable

from velha_protocol import Move, Position
from velha_protocol.rules import lines_through, winning_moves

Strategy = Callable[[Position, list[Move]], list[Move]]


def first(position: Position, moves: list[Move]) -> list[Move]:
    """The first free peg in reading order."""
    return moves[:1]


def random(position: Position, moves: list[Move]) -> list[Move]:
    """Any free peg."""
    return moves


def prefer(position: Position, moves: list[Move]) -> list[Move]:
    """The free cells on most lines: in tic-tac-toe the centre, then corners, then the rest."""
    lines = {move: len(lines_through(position.game, position.landing(move))) for move in moves}
    most = max(lines.values())
    return [move for move in moves if lines[move] == most]


def tactics(position: Position, moves: list[Move]) -> list[Move]:
    """A winning move; else a block of the opponent's; else as `prefer`."""
    for color in (position.turn, position.turn.other):
        if urgent := [move for move in winning_moves(position, color) if move in moves]:
            return prefer(position, urgent)
    return prefer(position, moves)


STRATEGIES: dict[str, Strategy] = {
    "first": first,
    "random": random,
    "prefer": prefer,
    "tactics": tactics,
}
