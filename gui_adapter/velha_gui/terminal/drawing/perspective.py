"""The board as it stands on a table: pegs on a slab, seen from the front.

The pegs of each row stand between those of the row in front of it, so that no bead
ever hides another. Every peg has its own (x,y) written at its foot.

            |       |
         /  X       |   /
       /|  1,1  X  2,1 /
      / O       O     /
    /  1,2     2,2  /
"""

from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import Theme
from velha_protocol import Game, Move
from velha_protocol.rules import pegs

_CLEARANCE = 4  # columns from a peg to its nearest neighbour, or to the slab's edge


def can_draw(game: Game) -> bool:
    """A flat board has no pegs to show, and labels have room for one digit each."""
    return game.height > 1 and max(game.width, game.length) <= 9


def draw(scene: Scene, theme: Theme) -> Canvas:
    """The slab, then the pegs from the back row to the front."""
    game = scene.position.game
    front = game.length * game.height
    width = _slant(game, game.height - 1) + _slab_width(game)
    canvas = Canvas(width, front + 2, theme.backdrop)
    _draw_slab(canvas, game, theme)
    for peg in pegs(game):
        _draw_peg(canvas, scene, peg, theme)
    return canvas


def _row_shift(game: Game) -> int:
    """Columns from a row of pegs to the one behind: one per line of text, or the clearance."""
    return max(game.height, _CLEARANCE)


def _peg_step(game: Game) -> int:
    return _row_shift(game) + _CLEARANCE if game.length > 1 else _CLEARANCE + 2


def _slab_width(game: Game) -> int:
    return (game.width - 1) * _peg_step(game) + 2 * _CLEARANCE + 1


def _slant(game: Game, row: int) -> int:
    """The column at which the slab begins in a row of the picture."""
    return 1 + (game.length * game.height - row) * _row_shift(game) // game.height


def _draw_slab(canvas: Canvas, game: Game, theme: Theme) -> None:
    front, width = game.length * game.height, _slab_width(game)
    for row in range(game.height - 1, front + 1):
        left = _slant(game, row)
        canvas.write(row, left, *theme.left_edge)
        canvas.fill(row, left + 1, width - 2, theme.wood)
        canvas.write(row, left + width - 1, *theme.right_edge)
    edge = theme.front_edge
    canvas.write(front + 1, 1, edge.text * (width - 1), edge.style)


def _draw_peg(canvas: Canvas, scene: Scene, peg: Move, theme: Theme) -> None:
    game = scene.position.game
    foot = peg.y * game.height
    column = _slant(game, foot) + _CLEARANCE + (peg.x - 1) * _peg_step(game)
    canvas.write(foot, column - 1, f"{peg.x},{peg.y}", theme.peg_label)
    canvas.register_cell(foot, column, (peg.x, peg.y, 1))
    for level in range(1, game.height + 1):
        scene.paint(canvas, foot - level, column, (peg.x, peg.y, level), theme, on_peg=True)
