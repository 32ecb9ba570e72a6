"""The shape of a board: its pegs, lines and symmetries."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from velha_protocol.rules.notation import Move
from velha_protocol.rules.settings import Game, as_game

Cell = tuple[int, int, int]
"""(x, y, level), each counted from 1."""

Line = tuple[Cell, ...]

# A cell has 26 neighbours. Opposite steps give the same line, so keep one of each pair: 13.
DIRECTIONS = tuple(step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0))


@lru_cache(maxsize=16)  # most of the cost of a new position at n=16
def pegs(game: Game) -> tuple[Move, ...]:
    """Every peg, in reading order."""
    return tuple(Move(x + 1, y + 1) for y in range(game.length) for x in range(game.width))


@lru_cache(maxsize=512)  # replaying a game is four times as slow without it
def lines_through(game: Game, cell: Cell) -> tuple[Line, ...]:
    """Every run of exactly `k` cells that holds `cell`."""
    x, y, level = (int(each + 0) for each in cell)  # the cache treats 1.0 as 1, so store only ints
    cell = x, y, level
    if game.k == 1:
        return ((cell,),)
    return tuple(line for step in DIRECTIONS for line in _lines_along(game, cell, step))


@lru_cache(maxsize=512)
def partners(settings: str, cell: Cell) -> tuple[tuple[frozenset[Cell], Line], ...]:
    """Each of the `lines_through` a cell, after the set of its other cells.

    Every move asks for these, and the cache finds a game's text sooner than a `Game`.
    """
    game = Game.parse(settings)
    return tuple((frozenset(line) - {cell}, line) for line in lines_through(game, cell))


def lines(game: Game | str) -> tuple[Line, ...]:
    """Every run of `k` cells that wins, once each. A cell is (x, y, level), counted from 1."""
    game = as_game(game)
    cells = ((*peg, level) for level in range(1, game.height + 1) for peg in pegs(game))
    return tuple(line for cell in cells for line in lines_through(game, cell) if line[0] == cell)


def _lines_along(game: Game, cell: Cell, step: tuple[int, ...]) -> Iterator[Line]:
    (x, y, level), (dx, dy, up) = cell, step
    nearby = ((x + i * dx, y + i * dy, level + i * up) for i in range(1 - game.k, game.k))
    row = tuple(other for other in nearby if _on_board(game, other))
    for start in range(len(row) - game.k + 1):
        yield row[start : start + game.k]


def _on_board(game: Game, cell: Cell) -> bool:
    x, y, level = cell
    return 1 <= x <= game.width and 1 <= y <= game.length and 1 <= level <= game.height


def symmetries(game: Game) -> list[dict[Move, Move]]:
    """Where each peg goes under each distinct rotation or reflection, the identity first.

    Gravity rules out turning the board over, so there are at most eight.
    """
    found: list[dict[Move, Move]] = []
    swaps = (False, True) if game.width == game.length else (False,)
    for swap, flip_x, flip_y in product(swaps, (False, True), (False, True)):
        images = {}
        for peg in pegs(game):
            x = game.width + 1 - peg.x if flip_x else peg.x
            y = game.length + 1 - peg.y if flip_y else peg.y
            images[peg] = Move(y, x) if swap else Move(x, y)
        if images not in found:
            found.append(images)
    return found
