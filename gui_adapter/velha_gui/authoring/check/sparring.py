"""An opponent that wants a long game, because engines go wrong when the pegs fill up."""

import random

from velha_protocol import Game, Move, Position
from velha_protocol.rules import winning_moves

_PLIES_TO_SPEND = 10_000


def sparring_move(position: Position, rng: random.Random) -> Move:
    """Block a threat if there is one, and win only if there is no other move."""
    blocks = winning_moves(position, position.turn.other)
    return _non_winning_move(position, blocks, rng) or _any_move(position, rng)


def nearly_full_boards(game: Game, rng: random.Random) -> list[Position]:
    """The fullest unfinished boards that random games reach, with either side to move."""
    tries = max(1, _PLIES_TO_SPEND // game.cells)
    games = [_long_game(game, rng) for _ in range(min(tries, 200))]
    longest = sorted(games, key=len, reverse=True)[:3]
    return [Position(game, moves[:-back]) for moves in longest for back in (1, 2)]


def _long_game(game: Game, rng: random.Random) -> list[Move]:
    position = Position(game)
    while not position.is_over:
        position.push(_any_move(position, rng))
    return position.moves


def _any_move(position: Position, rng: random.Random) -> Move:
    moves = position.legal_moves()
    return _non_winning_move(position, moves, rng) or moves[0]


def _non_winning_move(position: Position, moves: list[Move], rng: random.Random) -> Move | None:
    """One of `moves` that does not win."""
    shuffled = rng.sample(moves, len(moves))
    return next((move for move in shuffled if not wins(position, move)), None)


def wins(position: Position, move: Move) -> bool:
    return bool(position.line_at(position.landing(move), position.turn))
