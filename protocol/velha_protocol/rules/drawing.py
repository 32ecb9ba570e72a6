"""A board in plain text: one grid for each level, with labelled axes."""

from collections.abc import Mapping

from velha_protocol.rules.geometry import Cell
from velha_protocol.rules.notation import Color
from velha_protocol.rules.settings import Game

_SYMBOLS = {Color.WHITE: "W", Color.BLACK: "B", None: "."}
_GAP = "   "
_COLUMNS = 80


def draw(game: Game, beads: Mapping[Cell, Color]) -> str:
    """The levels from the bottom up, side by side as far as there is room."""
    xs, cell_width = range(1, game.width + 1), len(str(game.width)) + 1

    def row(label: object, entries: list[str]) -> str:
        return f"{label:>3}" + "".join(entry.rjust(cell_width) for entry in entries)

    def cells(y: int, level: int) -> list[str]:
        return [_SYMBOLS[beads.get((x, y, level))] for x in xs]

    axis, levels = list(map(str, xs)), range(1, game.height + 1)
    if game.length == 1:  # a single row of pegs reads better from the side
        rows = [row(level, cells(1, level)) for level in reversed(levels)]
        return "\n".join(["level", *rows, row("x", axis)])
    ys = range(1, game.length + 1)
    grids = [
        [f"level {level}", row("y\\x", axis), *(row(y, cells(y, level)) for y in ys)]
        for level in levels
    ]
    width = max(len(text) for grid in grids for text in grid)
    per_band = max(1, (_COLUMNS + len(_GAP)) // (width + len(_GAP)))
    bands = (grids[i : i + per_band] for i in range(0, len(grids), per_band))
    return "\n\n".join(_side_by_side(band, width) for band in bands)


def _side_by_side(grids: list[list[str]], width: int) -> str:
    rows = zip(*grids, strict=True)
    return "\n".join(_GAP.join(line.ljust(width) for line in row).rstrip() for row in rows)
