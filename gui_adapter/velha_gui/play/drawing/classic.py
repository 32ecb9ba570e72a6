"""Tic-tac-toe, in the frame that the assignment prescribes."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from velha_gui.play.drawing.scene import Scene
from velha_protocol import Color

_RULE = "+---+---+---+"


def draw(scene: Scene, symbols: Mapping[Color, str]) -> Text:
    """The board. The frame leaves no room for marks, so they are a matter of style alone."""
    cells = []
    for cell in ((x, y, 1) for y in (1, 2, 3) for x in (1, 2, 3)):
        color, mark = scene.position.beads.get(cell), scene.marks.get(cell)
        style = f"{mark.value[2]} reverse" if mark else "bold"
        cells.append(Text(f" {symbols[color] if color else ' '} ", style))
    return _framed(cells)


def key() -> Text:
    """The number of each cell."""
    return _framed([Text(f" {number} ") for number in range(1, 10)])


def _framed(cells: Sequence[Text]) -> Text:
    picture = Text(_RULE)
    for row in (cells[:3], cells[3:6], cells[6:]):
        picture += Text.assemble("\n|", Text("|").join(row), "|\n", _RULE)
    return picture
