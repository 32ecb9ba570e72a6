"""The best picture that fits a window."""

from collections.abc import Sequence

from velha_gui.terminal.drawing import grids, perspective
from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import Theme

RANKING_COLUMNS = 26


def draw(scene: Scene, theme: Theme, columns: int, rows: int) -> Canvas:
    """The pegs beside the grids if both fit, and otherwise as many of the grids as fit."""
    if pegs := pegs_within(scene, theme, columns, rows):
        every_level = range(1, scene.position.game.height + 1)
        levels = grids.draw(scene, theme, columns - pegs.width, every_level)
        if pegs.width + levels.width <= columns and levels.height <= rows:
            return pegs.beside(levels)
    return grids.draw(scene, theme, columns, levels_within(scene, theme, columns, rows))


def levels_within(scene: Scene, theme: Theme, columns: int, rows: int) -> range:
    """As many levels as fit, always with the one that the scene has in focus."""
    one, height = grids.draw(scene, theme, columns, range(1, 2)), scene.position.game.height
    room = max(1, columns // one.width) * max(1, (rows + 1) // (one.height + 1))
    if room >= height or scene.position.game.length == 1:
        return range(1, height + 1)
    highest = max(scene.levels_in_use, default=1)
    first = max(1, min(scene.focus, highest - room + 1))
    return range(first, min(first + room, highest + 1))


def pegs_within(scene: Scene, theme: Theme, columns: int, rows: int) -> Canvas | None:
    """The board in perspective, if it can be drawn so and fits."""
    if not perspective.can_draw(scene.position.game):
        return None
    pegs = perspective.draw(scene, theme)
    return pegs if pegs.width <= columns and pegs.height <= rows else None


def pegs_and_ranking(
    scene: Scene, theme: Theme, ranking: Sequence[str], columns: int, rows: int
) -> Canvas | None:
    """The pegs beside a row of text for each move, if that fits."""
    pegs = pegs_within(scene, theme, columns - RANKING_COLUMNS, rows)
    moves = scene.position.legal_moves()
    if not pegs or len(moves) > pegs.height:
        return None
    panel = Canvas(RANKING_COLUMNS, len(moves), theme.backdrop)
    for row, text in enumerate(ranking):
        panel.write(row, 4, text)
    return pegs.beside(panel)
