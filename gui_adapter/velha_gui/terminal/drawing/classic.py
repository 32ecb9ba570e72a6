"""Tic-tac-toe, in the frame that the assignment prescribes."""

from collections.abc import Mapping, Sequence

from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import Glyph
from velha_protocol import Color

_RULE, _ROW = "+---+---+---+", "|   |   |   |"
_CELLS = [(x, y, 1) for y in (1, 2, 3) for x in (1, 2, 3)]
_GAP = 5


def draw(scene: Scene, symbols: Mapping[Color, str]) -> Canvas:
    """The board. The frame leaves no room for marks, so only a cell's style shows them."""
    glyphs = []
    for cell in _CELLS:
        color, mark = scene.position.beads.get(cell), scene.marks.get(cell)
        style = f"{mark.value[2]} reverse" if mark else "bold"
        glyphs.append(Glyph(symbols[color] if color else " ", style))
    return _framed(glyphs)


def key(style: str = "") -> Canvas:
    """The number of each cell."""
    return _framed([Glyph(str(number), style) for number in range(1, 10)], style)


def with_key(scene: Scene, symbols: Mapping[Color, str]) -> Canvas:
    return draw(scene, symbols).beside(key("dim"), _GAP)


def _framed(glyphs: Sequence[Glyph], style: str = "") -> Canvas:
    canvas = Canvas(len(_RULE), 7)
    for row in range(canvas.height):
        canvas.write(row, 0, _ROW if row % 2 else _RULE, style)
    for cell, glyph in zip(_CELLS, glyphs, strict=True):
        row, centre = 2 * cell[1] - 1, 4 * cell[0] - 2
        canvas.write(row, centre - 1, f" {glyph.text} ", glyph.style)
        canvas.register_cell(row, centre, cell)
    return canvas
