"""A program's screen, in a terminal emulator: what a person would have seen during one turn."""

import codecs
import re
from functools import lru_cache
from typing import Any, NamedTuple

import pyte

_COLUMNS, _LINES = 400, 100  # more than we tell the program, so that no drawing is wrapped
_KEPT_BYTES = 48 << 10
_LEGIBLE = {0xDC00 + byte: bytes([byte]).decode("cp437") for byte in range(128, 256)}
"""Bytes that are not UTF-8 most often come from a drawing that was made for DOS."""
_IGNORED = re.compile("[\u200b-\u200f\ufe00-\ufe0f\ufeff]|\x1b(?=\x1b)")
"""pyte drops the text after a joiner, and prints an escape code that begins twice."""


class Glyph(NamedTuple):
    text: str
    color: str = "plain"


BLANK = Glyph(" ")
Row = tuple[Glyph, ...]
"""One glyph for each character, even for one that is two columns wide."""


class Screen(pyte.Screen):
    """Keeps the rows of this turn, including those that have scrolled away or been erased."""

    def __init__(self) -> None:
        self._past: list[Row] = []
        self._rows: tuple[Row, ...] | None = None
        self._top = 0
        self._has_news = False
        super().__init__(_COLUMNS, _LINES)
        self._stream = pyte.Stream(self)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._unread = bytearray()

    def take(self, printed: bytes) -> None:
        """Emulating is slow, so we put it off, and keep only the end of a long output."""
        self._unread += printed
        del self._unread[:-_KEPT_BYTES]

    def rows(self) -> tuple[Row, ...]:
        if self._unread or self._rows is None:
            self._catch_up()
            self._rows = (*self._past, *self._visible())
        return self._rows

    def new_turn(self) -> None:
        self._catch_up()
        if self.cursor.x:  # as when a person presses Enter
            self._stream.feed("\r\n")
        self._past, self._top, self._has_news, self._rows = [], self.cursor.y, False, None

    def draw(self, data: str) -> None:
        if self.cursor.y < self._top:  # it redraws in place, so the whole screen counts
            self._top = 0
        self._has_news = True
        super().draw(data)

    def index(self) -> None:
        if self.cursor.y == self.lines - 1:
            self._past += [] if self._top else [self._row(0)]
            self._top = max(0, self._top - 1)
        super().index()

    def erase_in_display(self, how: int = 0, *arguments: Any, **options: Any) -> None:
        self._keep()
        super().erase_in_display(how)

    def reset(self) -> None:
        self._keep()
        super().reset()

    def _keep(self) -> None:
        self._past += self._visible() if self._has_news else []
        self._top, self._has_news = 0, False

    def _catch_up(self) -> None:
        text = _IGNORED.sub("", self._decoder.decode(self._unread).translate(_LEGIBLE))
        self._unread.clear()
        try:
            self._stream.feed(text)
        except (TypeError, ValueError):  # pyte's answer to a malformed escape code
            self._stream = pyte.Stream(self)

    def _visible(self) -> list[Row]:
        rows = [self._row(line) for line in range(self._top, self.lines)]
        while len(rows) > self.cursor.y - self._top + 1 and rows and not rows[-1]:
            rows.pop()
        return rows

    def _row(self, line: int) -> Row:
        if not (cells := self.buffer.get(line)):
            return ()
        chars = (cells[column] for column in range(max(cells) + 1))
        glyphs = [_glyph(char) for char in chars if char.data]
        while glyphs and glyphs[-1] == BLANK:
            glyphs.pop()
        return tuple(glyphs)


@lru_cache(maxsize=4096)
def _glyph(char: pyte.screens.Char) -> Glyph:
    ink, paper = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
    names = [ink] * (ink != "default" and char.data != " ") + ["on", paper] * (paper != "default")
    return Glyph(char.data, " ".join(names) or "plain")
