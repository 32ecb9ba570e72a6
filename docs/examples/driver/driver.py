"""A driver for students who write `choose(board, player, depth)` in player.py.

`board[z][y][x]` is 0, 1 for White or 2 for Black. The function returns (x, y), counted from 0.
"""

import sys
from contextlib import redirect_stdout

from velha_protocol import Color, Move, serve

with redirect_stdout(sys.stderr):  # `serve` does the same for what is printed later
    from player import choose


def play(position, limit):
    game = position.game
    board = [[[0] * game.width for _ in range(game.length)] for _ in range(game.height)]
    for (x, y, z), color in position.beads.items():
        board[z - 1][y - 1][x - 1] = 1 if color is Color.WHITE else 2
    depth = 2 if limit.depth is None else limit.depth
    x, y = choose(board, 1 if position.turn is Color.WHITE else 2, depth)
    return Move(int(x) + 1, int(y) + 1)


serve(play)
