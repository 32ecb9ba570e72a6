"""A rectangle of characters that can be painted in any order."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from velha_protocol.rules import Cell


class Canvas:
    """Each place has a character, the style of its ink, and the style of the paper under it."""

    def __init__(self, width: int, height: int, paper: str = "") -> None:
        self.width = width
        self.height = height
        self._ink = [[(" ", "")] * width for _ in range(height)]
        self._paper = [[paper] * width for _ in range(height)]
        self.cells: dict[tuple[int, int], Cell] = {}
        """The board's cell that is drawn in a row and column."""

    @property
    def levels(self) -> set[int]:
        return {level for _, _, level in self.cells.values()}

    def claim(self, row: int, centre: int, cell: Cell) -> None:
        """Note that a place and its two neighbours show this cell."""
        self.cells |= {(row, column): cell for column in range(centre - 1, centre + 2)}

    def write(self, row: int, column: int, text: str, style: str = "") -> None:
        """Write from a place rightwards, leaving the paper as it is."""
        for place, character in enumerate(text[: self.width - column], column):
            self._ink[row][place] = (character, style)

    def fill(self, row: int, column: int, width: int, paper: str) -> None:
        """Change the paper of a run of places."""
        self._paper[row][column : column + width] = [paper] * width

    def paste(self, row: int, column: int, other: "Canvas") -> None:
        """Cover a part of this canvas with a smaller one."""
        for offset in range(other.height):
            self._ink[row + offset][column : column + other.width] = other._ink[offset]
            self._paper[row + offset][column : column + other.width] = other._paper[offset]
        self.cells |= {(row + r, column + c): cell for (r, c), cell in other.cells.items()}

    def text(self) -> Text:
        """The picture, for a console."""
        return Text("\n", no_wrap=True, overflow="crop").join(map(self._row, range(self.height)))

    def _row(self, row: int) -> Text:
        places = zip(self._ink[row], self._paper[row], strict=True)
        styled = ((character, f"{paper} {ink}".strip()) for (character, ink), paper in places)
        line = Text()
        for style, run in groupby(styled, itemgetter(1)):
            line.append("".join(character for character, _ in run), style)
        if not self._paper[row][-1]:
            line.rstrip()
        return line
