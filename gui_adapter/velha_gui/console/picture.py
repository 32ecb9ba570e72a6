"""A picture of the program's empty board. We find it on the screen, and see which cells differ.

In a picture's lines, `{.}` is a cell that looks like `.` while it is empty, and `{o:blue}` is one
whose colour matters too. A blank matches anything. Every other character must be on the screen.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from velha_gui.console.screen import BLANK, Glyph, Row
from velha_protocol import Game, Move
from velha_protocol.rules import Cell, lines_through
from velha_protocol.text import quoted

_CELL = re.compile(r"\{([^{}]*?)(?::([a-z0-9 ]+))?\}")
_WALLS = frozenset("|│┃║¦,;")
_SPACES = frozenset(" []()'\"")
_NEAR = 3
"""A drawing that differs from our board in no more cells than this is meant to show the game."""

Place = tuple[int, int]
"""A line and a column."""
Beads = dict[Cell, int]
"""For each taken cell, 0 if it is White's and 1 if it is Black's."""


class Picture(NamedTuple):
    frame: tuple[tuple[Place, str], ...]
    cells: tuple[tuple[Place, Glyph], ...]
    """How each looks while it is empty, in reading order. An empty colour matches any."""
    axes: str
    by_words: bool

    def check(self) -> None:
        names = [axis.removeprefix("-") for axis in self.axes.split()]
        if not names or len({*names} & {*"xyz"}) != len(names):
            raise ValueError(f"the axes {quoted(self.axes)} need x, y or z, as in '-z x'")
        if not self.cells:
            raise ValueError("it needs a mark in braces for each cell, as in '{.} {.} {.}'")

    def fits(self, game: Game) -> bool:
        return len(self.cells) == game.cells == len(cells_in_order(self.axes, game))

    def new_move(self, rows: Sequence[Row], game: Game, played: Sequence[Move]) -> Move | None:
        """The move of the last drawing that shows our board with just one more bead."""
        ours = beads_after(played)
        for drawn in self.drawings(rows, game):
            if len(drawn) == len(ours) + 1 and ours.keys() < drawn.keys():
                [(x, y, level)] = drawn.keys() - ours.keys()
                is_held = level == played.count(Move(x, y)) + 1
                beads = ours | {(x, y, level): len(played) % 2}
                # A program may draw a finished game in other marks.
                if is_held and (_same_owners(drawn, beads) or has_line(game, beads, (x, y, level))):
                    return Move(x, y)
        return None

    def shows(self, rows: Sequence[Row], game: Game, played: Sequence[Move]) -> bool:
        """Whether some drawing shows exactly the board after these moves."""
        ours = beads_after(played)
        drawings = self.drawings(rows, game)
        return any(each.keys() == ours.keys() and _same_owners(each, ours) for each in drawings)

    def contradicts(self, rows: Sequence[Row], game: Game, played: Sequence[Move]) -> bool:
        """Whether it draws this game, but neither before our last move nor right after it."""
        ours = beads_after(played).keys()
        is_drawn = any(
            each and len(each.keys() ^ ours) <= _NEAR for each in self.drawings(rows, game)
        )
        return is_drawn and not any(self.shows(rows, game, each) for each in (played, played[:-1]))

    def marks(self, rows: Sequence[Row], game: Game) -> list[str]:
        """The beads' marks in these drawings, the commonest first."""
        found = (glyph.text for each in self.drawings(rows, game) for glyph in each.values())
        return [text for text, _ in Counter(found).most_common()]

    def drawings(self, rows: Sequence[Row], game: Game) -> Iterator[dict[Cell, Glyph]]:
        """The cells that are not empty, wherever the frame is on the screen; the last first."""
        rows = [words_of(row) for row in rows] if self.by_words else rows
        cells = cells_in_order(self.axes, game)
        height = 1 + max(line for (line, _), _ in (*self.frame[-1:], self.cells[-1]))
        for top in range(len(rows) - height, -1, -1):
            if all(glyph_at(rows, top + y, x).text == text for (y, x), text in self.frame):
                seen = ((glyph_at(rows, top + y, x), empty) for (y, x), empty in self.cells)
                yield {
                    cell: glyph
                    for cell, (glyph, empty) in zip(cells, seen, strict=True)
                    if glyph.text != empty.text or empty.color not in ("", glyph.color)
                }


@lru_cache(maxsize=1024)
def parse_picture(lines: tuple[str, ...], axes: str, by_words: bool) -> Picture:
    frame, cells = [], []
    for number, line in enumerate(lines):
        looks = (Glyph(text or " ", color) for text, color in _CELL.findall(line))
        row = tuple(map(Glyph, _CELL.sub("\0", line)))
        for column, glyph in enumerate(words_of(row) if by_words else row):
            if glyph.text == "\0":
                cells.append(((number, column), next(looks)))
            elif glyph != BLANK:
                frame.append(((number, column), glyph.text))
    return Picture(tuple(frame), tuple(cells), axes, by_words)


@lru_cache(maxsize=4096)
def words_of(row: Row) -> Row:
    """A row with one glyph for each word, for a drawing whose marks differ in width.

    Where no word stands between two walls such as `|`, there is a blank.
    """
    words: list[Glyph] = []
    count = 0
    for is_gap, group in groupby(row, lambda each: each.text in _WALLS or each.text in _SPACES):
        glyphs = list(group)
        if not is_gap:
            words.append(Glyph("".join(each.text for each in glyphs), glyphs[0].color))
            continue
        for _ in (each for each in glyphs if each.text in _WALLS):
            words += [BLANK] * (len(words) == count)
            count = len(words)
    return tuple(words)


def glyph_at(rows: Sequence[Row], line: int, column: int) -> Glyph:
    return rows[line][column] if column < len(rows[line]) else BLANK


@lru_cache(maxsize=256)
def cells_in_order(axes: str, game: Game) -> list[Cell]:
    """The cells in the order of these axes: `-z y x` is from the top level down, row by row."""
    sizes = {"x": game.width, "y": game.length, "z": game.height}
    names = [axis[-1] for axis in axes.split()]
    runs = [range(1, sizes[axis[-1]] + 1)[:: -1 if axis[0] == "-" else 1] for axis in axes.split()]
    places = (dict(zip(names, place, strict=True)) for place in product(*runs))
    return [(place.get("x", 1), place.get("y", 1), place.get("z", 1)) for place in places]


def beads_after(played: Sequence[Move]) -> Beads:
    return _beads_after(tuple(played))


@lru_cache(maxsize=1024)  # hundreds of hypotheses share a few boards
def _beads_after(played: tuple[Move, ...]) -> Beads:
    return {(*move, played[: ply + 1].count(move)): ply % 2 for ply, move in enumerate(played)}


def _same_owners(drawn: dict[Cell, Glyph], beads: Beads) -> bool:
    """We need not know the marks: it is enough that no mark stands for both sides."""
    white, black = ({drawn[cell] for cell in beads if beads[cell] == side} for side in (0, 1))
    return white.isdisjoint(black) and BLANK not in white | black


def has_line(game: Game, beads: Beads, cell: Cell) -> bool:
    lines = lines_through(game, cell)
    return any(all(beads.get(each) == beads[cell] for each in line) for line in lines)
