"""A rectangle of characters that can be painted in any order."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from velha_protocol.rules import Cell


class Canvas:
    """Each place has a character, a foreground style and a background style."""

    def __init__(self, width: int, height: int, backdrop: str = "") -> None:
        self.width, self.height, self._backdrop = width, height, backdrop
        self._characters = [[(" ", "")] * width for _ in range(height)]
        self._backgrounds = [[backdrop] * width for _ in range(height)]
        self.cells: dict[tuple[int, int], Cell] = {}
        """The board's cell that is drawn in a row and column."""

    @property
    def levels(self) -> set[int]:
        return {level for _, _, level in self.cells.values()}

    def register_cell(self, row: int, centre: int, cell: Cell) -> None:
        """Record that a place and its two neighbours show this cell, for mouse clicks."""
        self.cells |= {(row, column): cell for column in range(centre - 1, centre + 2)}

    def write(self, row: int, column: int, text: str, style: str = "") -> None:
        """Write from a place rightwards, keeping the background."""
        for place, character in enumerate(text[: self.width - column], column):
            self._characters[row][place] = (character, style)

    def fill(self, row: int, column: int, width: int, background: str) -> None:
        """Change the background of a run of places."""
        self._backgrounds[row][column : column + width] = [background] * width

    def paste(self, row: int, column: int, other: "Canvas") -> None:
        """Cover a part of this canvas with a smaller one."""
        covered = slice(column, column + other.width)
        for offset in range(other.height):
            self._characters[row + offset][covered] = other._characters[offset]
            self._backgrounds[row + offset][covered] = other._backgrounds[offset]
        self.cells |= {(row + r, column + c): cell for (r, c), cell in other.cells.items()}

    def beside(self, right: "Canvas", gap: int = 0) -> "Canvas":
        """Two pictures as one, side by side and centred vertically."""
        column = self.width + gap
        both = Canvas(column + right.width, max(self.height, right.height), self._backdrop)
        both.paste((both.height - self.height) // 2, 0, self)
        both.paste((both.height - right.height + 1) // 2, column, right)
        return both

    def text(self) -> Text:
        """The picture, for a console."""
        return Text("\n", no_wrap=True, overflow="crop").join(map(self._row, range(self.height)))

    def _row(self, row: int) -> Text:
        places = zip(self._characters[row], self._backgrounds[row], strict=True)
        styled = ((character, f"{back} {fore}".strip()) for (character, fore), back in places)
        line = Text()
        for style, run in groupby(styled, itemgetter(1)):
            line.append("".join(character for character, _ in run), style)
        if not self._backgrounds[row][-1]:
            line.rstrip()
        return line
