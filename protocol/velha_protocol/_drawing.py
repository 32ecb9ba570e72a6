"""A board in plain text: one grid for each level, with labelled axes."""

from velha_protocol._notation import Color
from velha_protocol._rules import Position

_SYMBOLS = {Color.WHITE: "W", Color.BLACK: "B", None: "."}
_GAP = "   "


def draw(position: Position, columns: int = 80) -> str:
    """The levels from the bottom up, side by side as far as `columns` allows."""
    game = position.game
    if game.length == 1:
        return "\n".join(_side_view(position))
    grids = [_level(position, level) for level in range(1, game.height + 1)]
    width = max(len(line) for grid in grids for line in grid)
    abreast = max(1, (columns + len(_GAP)) // (width + len(_GAP)))
    bands = (grids[i : i + abreast] for i in range(0, len(grids), abreast))
    return "\n\n".join(_side_by_side(band, width) for band in bands)


def _level(position: Position, level: int) -> list[str]:
    rows = [_row(position, y, y, level) for y in range(1, position.game.length + 1)]
    return [f"level {level}", _x_axis(position, "y\\x"), *rows]


def _side_view(position: Position) -> list[str]:
    """A single row of pegs reads better from the side, as Connect Four stands."""
    rows = [_row(position, level, 1, level) for level in range(position.game.height, 0, -1)]
    return ["level", *rows, _x_axis(position, "x")]


def _x_axis(position: Position, label: str) -> str:
    return _spaced(position, label, [str(x + 1) for x in range(position.game.width)])


def _row(position: Position, label: int, y: int, level: int) -> str:
    beads = (position.beads.get((x + 1, y, level)) for x in range(position.game.width))
    return _spaced(position, str(label), [_SYMBOLS[bead] for bead in beads])


def _spaced(position: Position, label: str, entries: list[str]) -> str:
    room = len(str(position.game.width)) + 1
    return label.rjust(3) + "".join(entry.rjust(room) for entry in entries)


def _side_by_side(grids: list[list[str]], width: int) -> str:
    rows = zip(*grids, strict=True)
    return "\n".join(_GAP.join(line.ljust(width) for line in row).rstrip() for row in rows)
