"""Later and earlier positions of a game, as copies."""

from collections.abc import Iterable

from velha_protocol import Move, Position


def after_moves(position: Position, moves: Iterable[Move]) -> Position:
    later = position.copy()
    for move in moves:
        later.push(move)
    return later


def rewound(position: Position, plies: int) -> Position:
    """The position after only the first `plies` of its moves."""
    earlier = position.copy()
    while len(earlier.moves) > plies:
        earlier.pop()
    return earlier
