"""The board cut into flat grids, one for each level."""

import math

from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import Theme
from velha_protocol.rules import Cell

_CELL = 3  # a bead, and room for a mark on either side


def draw(scene: Scene, theme: Theme, columns: int, levels: range) -> Canvas:
    """These levels, side by side as far as `columns` allows."""
    grids = _grids(scene, theme, levels)
    width, height = grids[0].width, grids[0].height + 1
    max_per_row = max(1, columns // width)
    rows = math.ceil(len(grids) / max_per_row)
    per_row = math.ceil(len(grids) / rows)
    canvas = Canvas(per_row * width, rows * height - 1, theme.backdrop)
    for index, grid in enumerate(grids):
        canvas.paste(index // per_row * height, index % per_row * width, grid)
    return canvas


def _grids(scene: Scene, theme: Theme, levels: range) -> list[Canvas]:
    game = scene.position.game
    xs, ys = range(1, game.width + 1), range(1, game.length + 1)
    if game.length == 1 and game.height > 1:  # one row of pegs reads best from the side
        rows = {level: [(x, 1, level) for x in xs] for level in range(game.height, 0, -1)}
        return [_grid(scene, theme, "", "x", rows)]
    grids = []
    for level in levels:
        title = theme.level_title.format(level=level) if game.height > 1 else ""
        rows = {y: [(x, y, level) for x in xs] for y in ys}
        grids.append(_grid(scene, theme, title, "y\\x", rows))
    return grids


def _grid(scene: Scene, theme: Theme, title: str, axes: str, rows: dict[int, list[Cell]]) -> Canvas:
    """One grid: its title, the x axis, and each row of cells after its number."""
    game = scene.position.game
    left = 3 if game.width < 10 else 4
    cells_width = game.width * _CELL
    canvas = Canvas(left + max(cells_width, len(title)) + 1, len(rows) + 2, theme.backdrop)
    canvas.write(0, left, title.center(cells_width).rstrip(), "bold")
    canvas.write(1, 0, axes.rjust(3))
    canvas.write(1, left, "".join(f"{x + 1:>2} " for x in range(game.width)))
    for row, (number, cells) in enumerate(rows.items(), 2):
        canvas.write(row, 0, f"{number:>2}")
        canvas.fill(row, left, cells_width, theme.wood)
        for index, cell in enumerate(cells):
            scene.paint(canvas, row, left + index * _CELL + 1, cell, theme)
    return canvas
