"""A CSV file whose cells can be changed while every other byte stays as it is.

The `csv` module cannot do that: it does not tell where a cell stands, or how it was quoted.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from velha_protocol.files import encoding_of

SEPARATORS = ",;\t"

_WITH_THE_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
"""These keep a byte-order mark as a character, so that it is written back as it was."""


class Cell(NamedTuple):
    text: str
    """Without its quotes, and without the spaces around it."""
    start: int
    end: int
    missing_separators: int = 0
    """For a cell past the end of a short line."""


class Line(NamedTuple):
    number: int
    """As a spreadsheet counts its rows."""
    cells: list[Cell]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    def cell(self, column: int) -> Cell:
        if column < len(self.cells):
            return self.cells[column]
        end = self.cells[-1].end
        return Cell("", end, end, column + 1 - len(self.cells))


class CsvFile:
    def __init__(self, data: bytes, separator: str) -> None:
        """Raises `UnicodeError` if the bytes could not be written back."""
        marked = (name for mark, name in _WITH_THE_MARK.items() if data.startswith(mark))
        self.encoding, self.separator = next(marked, None) or encoding_of(data), separator
        self._text = data.decode(self.encoding, "surrogateescape")
        self.with_cells({})
        self.lines = [line for line in self._lines() if any(line.texts)]

    def with_cells(self, texts: Mapping[Cell, str]) -> bytes:
        """The file with other texts in these cells. A text has no quotes and no line end."""
        pieces, done = [], 0
        for cell in sorted(texts, key=lambda cell: cell.start):
            text, was_quoted = texts[cell], self._text[cell.start : cell.end].startswith('"')
            pieces += [self._text[done : cell.start], self.separator * cell.missing_separators]
            pieces.append(f'"{text}"' if was_quoted or self.separator in text else text)
            done = cell.end
        return "".join([*pieces, self._text[done:]]).encode(self.encoding, "surrogateescape")

    def _lines(self) -> Iterator[Line]:
        pattern = re.compile(
            r'(?P<cell>(?: *"(?P<quoted>[^"]*(?:""[^"]*)*)")?'
            rf"(?P<bare>[^{self.separator}\r\n\x1a]*))"
            rf"(?:{self.separator}|(?P<end>\r?\r?\n|\r|\x1a|\Z))"
        )
        number, cells = 1, []
        for match in pattern.finditer(self._text, self._text.startswith("\ufeff")):
            text = (match["quoted"] or "").replace('""', '"') + match["bare"]
            cells.append(Cell(text.replace("\ufeff", "").strip(), *match.span("cell")))
            if match["end"] is not None:
                yield Line(number, cells)
                number, cells = number + 1, []
