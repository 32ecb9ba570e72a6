"""A board's opening book: a text file with one position in each row.

    velha book 1
    BOARD SCORE MOVE...

The moves of a row are equally good, and the score is that of the best. Of positions that mirror
each other, only one is listed.
"""

from typing import NamedTuple

from velha_engine.assets.registry import shipped
from velha_protocol import Game, Move, Position
from velha_protocol.rules import format_moves, mirrored_fens, parse_moves
from velha_protocol.text import whole_number

HEADER = "velha book 1"
MAX_BEADS = 12


class BookEntry(NamedTuple):
    score: int
    moves: list[Move]


class Book:
    def __init__(self, text: str = HEADER) -> None:
        text = (text.strip() or HEADER).lower()
        header, *rows = [" ".join(row.split()) for row in text.split("\n")]
        if header != HEADER:
            raise ValueError(f"a book starts with the line {HEADER!r}")
        self._entries: dict[str, BookEntry] = {}
        for row in filter(None, rows):
            fen, score, moves, *_ = [*row.split(" ", 2), "", ""]
            self._entries[fen] = BookEntry(
                whole_number(score, f"the score of {fen}"), parse_moves(moves)
            )

    def __str__(self) -> str:
        rows = (f"{fen} {e.score} {format_moves(e.moves)}" for fen, e in self._entries.items())
        return "\n".join([HEADER, *rows, ""])

    def add(self, position: Position, entry: BookEntry) -> None:
        self._entries[position.fen()] = entry

    def find(self, position: Position) -> BookEntry | None:
        if not self._entries or len(position.beads) > MAX_BEADS:
            return None
        for fen, mirror in mirrored_fens(position.game, position.fen()):
            if entry := self._entries.get(fen):
                return BookEntry(entry.score, [mirror[move] for move in entry.moves])
        return None


def shipped_book(game: Game) -> Book:
    """An empty one, for a board that has none."""
    path = shipped(game).book
    return Book(path.read_text("utf-8")) if path else Book()
