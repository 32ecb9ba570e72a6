"""Step 3: look two plies ahead, and prefer the cells that lie on many lines."""

from collections import Counter
from functools import cache

from velha_protocol import Game, Limit, Move, Position, lines, serve

PLIES = 2
WIN = 1_000_000


@cache
def lines_through(game: Game) -> Counter:
    """How many lines pass through each cell."""
    return Counter(cell for line in lines(game) for cell in line)


def evaluate(position: Position) -> int:
    """An estimate of how well the side to move stands."""
    counts, turn = lines_through(position.game), position.turn
    beads = position.beads.items()
    return sum(counts[cell] if color is turn else -counts[cell] for cell, color in beads)


def minimax(position: Position, plies: int) -> tuple[int, Move | None]:
    """The position's value for the side to move, and the move that gives it."""
    if position.winner:  # the opponent has just won
        return -WIN, None
    if position.is_over:
        return 0, None
    if plies == 0:
        return evaluate(position), None
    values = {}
    for move in position.legal_moves():
        position.push(move)
        values[move] = -minimax(position, plies - 1)[0]  # what the opponent gains, we lose
        position.pop()
    best = max(values, key=values.get)
    return values[best], best


def choose(position: Position, limit: Limit) -> Move:
    _, move = minimax(position, PLIES)
    return move


serve(choose, name="minimax")
