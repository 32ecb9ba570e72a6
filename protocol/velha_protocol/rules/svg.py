"""A board as an SVG picture, for notebooks: one grid for each level, in the web page's colours."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from velha_protocol.rules.geometry import Cell, Line
from velha_protocol.rules.notation import Color
from velha_protocol.rules.settings import Game

_CELL, _MARGIN, _CAPTION, _WIDEST = 28, 12, 26, 1100
_LEFT, _TOP = 28, 40  # the room for a grid's labels and its title
_PAPER, _INK, _FAINT_INK = "#f5f2ea", "#1d2c36", "#66707a"
_WOOD, _PLAYABLE, _WINNING, _GRAIN, _LAST = "#a97846", "#e0b988", "#ffc83d", "#7a5230", "#d6452c"
_BEADS = {Color.WHITE: "#fffaf0", Color.BLACK: "#1d232e"}


class _Grid(NamedTuple):
    title: str
    rows: dict[str, list[Cell]]
    """From the top, each with its label."""


def picture(
    game: Game, beads: Mapping[Cell, Color], last: Cell | None, line: Line, caption: str
) -> str:
    """The `last` bead gets a dot. The winning `line` is gold, and cells to play on are light."""

    def draw_cell(cell: Cell, left: int, top: int) -> Iterator[str]:
        x, y, level = cell
        is_playable = not line and cell not in beads and (level == 1 or (x, y, level - 1) in beads)
        fill = _WINNING if cell in line else _PLAYABLE if is_playable else _WOOD
        yield _tag("rect", x=left, y=top, width=_CELL, height=_CELL, fill=fill, stroke=_GRAIN)
        centre = {"cx": left + _CELL // 2, "cy": top + _CELL // 2}
        if cell in beads:
            yield _tag("circle", **centre, r=10.5, fill=_BEADS[beads[cell]], stroke=_INK)
        if cell == last:
            yield _tag("circle", **centre, r=3.5, fill=_LAST)

    def draw_grid(grid: _Grid, left: int, top: int) -> Iterator[str]:
        yield _tag("text", grid.title, x=left, y=top - 24, fill=_INK, font_weight="bold")
        for column in range(game.width):
            yield _label(f"x{column + 1}", left + column * _CELL + _CELL // 2, top - 6)
        for row, (label, cells) in enumerate(grid.rows.items()):
            yield _label(label, left - 13, top + row * _CELL + _CELL // 2 + 4)
            for column, cell in enumerate(cells):
                yield from draw_cell(cell, left + column * _CELL, top + row * _CELL)

    grids = _grids(game)
    top = _TOP if grids[0].title else _TOP // 2
    across, down = _LEFT + game.width * _CELL + _MARGIN, top + len(grids[0].rows) * _CELL + _MARGIN
    bands = ceil(len(grids) / (_WIDEST // across))
    per_band = ceil(len(grids) / bands)
    width, height = per_band * across + 2 * _MARGIN, bands * down + _MARGIN + _CAPTION
    width = max(width, 2 * (_MARGIN + _LEFT) + 7 * len(caption))  # a letter is 7 pixels wide
    parts = [_tag("rect", width=width, height=height, rx=8, fill=_PAPER)]
    for index, grid in enumerate(grids):
        band, place = divmod(index, per_band)
        parts += draw_grid(grid, _MARGIN + place * across + _LEFT, _MARGIN + band * down + top)
    parts.append(_tag("text", caption, x=_MARGIN + _LEFT, y=height - 16, fill=_INK))
    frame = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    looks = {"font_family": "sans-serif", "font_size": 13, "style": "max-width:100%;height:auto"}
    return _tag("svg", "".join(parts), xmlns="http://www.w3.org/2000/svg", **frame, **looks)


def _grids(game: Game) -> list[_Grid]:
    xs, ys, levels = (range(1, size + 1) for size in (game.width, game.length, game.height))
    if game.length == 1:  # a single row of pegs reads better from the side
        return [_Grid("", {str(level): [(x, 1, level) for x in xs] for level in reversed(levels)})]
    titles = {level: f"level {level}" if game.height > 1 else "" for level in levels}
    return [
        _Grid(title, {f"y{y}": [(x, y, level) for x in xs] for y in ys})
        for level, title in titles.items()
    ]


def _label(text: str, x: int, y: int) -> str:
    return _tag("text", text, x=x, y=y, fill=_FAINT_INK, font_size=11, text_anchor="middle")


def _tag(name: str, content: str = "", /, **attributes: object) -> str:
    words = (f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {' '.join(words)}>{content}</{name}>"
