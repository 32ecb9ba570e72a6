"""A rectangle of characters that can be painted in any order."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text


class Canvas:
    """Each place has a character, the style of its ink, and the style of the paper under it."""

    def __init__(self, width: int, height: int, paper: str = "") -> None:
        self.width = width
        self.height = height
        self._ink = [[(" ", "")] * width for _ in range(height)]
        self._paper = [[paper] * width for _ in range(height)]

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
