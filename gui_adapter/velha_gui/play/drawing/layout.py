"""The best picture that fits a window."""

from velha_gui.play.drawing import grids, perspective
from velha_gui.play.drawing.canvas import Canvas
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.drawing.theme import Theme


def draw(scene: Scene, theme: Theme, columns: int, rows: int) -> Canvas:
    """Pegs beside grids; failing that the grids; failing that only the levels in use."""
    game = scene.position.game
    if pegs := pegs_within(scene, theme, columns, rows):
        levels = grids.draw(scene, theme, columns - pegs.width, game.height)
        if pegs.width + levels.width <= columns and levels.height <= rows:
            return beside(pegs, levels, theme)
    levels = grids.draw(scene, theme, columns, game.height)
    if levels.height <= rows:
        return levels
    highest = max((level for _, _, level in (*scene.position.beads, *scene.marks)), default=1)
    return grids.draw(scene, theme, columns, highest)


def pegs_within(scene: Scene, theme: Theme, columns: int, rows: int) -> Canvas | None:
    """The board in perspective, if that suits it and fits."""
    if not perspective.suits(scene.position.game):
        return None
    pegs = perspective.draw(scene, theme)
    return pegs if pegs.width <= columns and pegs.height <= rows else None


def beside(left: Canvas, right: Canvas, theme: Theme) -> Canvas:
    """Two pictures as one, level at their middles."""
    canvas = Canvas(left.width + right.width, max(left.height, right.height), theme.backdrop)
    canvas.paste((canvas.height - left.height) // 2, 0, left)
    canvas.paste((canvas.height - right.height + 1) // 2, left.width, right)
    return canvas
