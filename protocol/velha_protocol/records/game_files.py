"""A game or a position from a file: records, PGN, typed moves or a fen."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from velha_protocol.files import MAX_TEXT_BYTES, decode
from velha_protocol.records.jsonl import read_records
from velha_protocol.records.pgn import parse_pgn
from velha_protocol.records.record import Record, RecordError
from velha_protocol.records.typed_games import typed_games, typed_position
from velha_protocol.rules import DEFAULT_GAME, Game, Position
from velha_protocol.text import printable, quoted

_RECORDS = re.compile(r'\A\s*+\{\s*+"|"format"\s*+:')
_PGN_TAG = re.compile(r'^[ \t]*\[\s*\w+\s*["“]', re.MULTILINE)


def load_game(path: Path, game: Game | None, number: int | None) -> tuple[Record | Position, int]:
    """A file's game `number`, or else its last; and how many it holds. A fen is a `Position`."""
    chosen, count = None, 0
    for count, found in enumerate(read_games(path, game), 1):
        if number in (None, count):
            chosen = found
    name = printable(str(path))
    if not count:
        raise RecordError(f"{name} holds no whole game and no moves")
    if chosen is None:
        raise RecordError(f"{name} has no game {number}: its last is game {count}")
    if game not in (None, chosen.game):
        raise RecordError(f"{name} holds a game of {chosen.game}, not of {game}")
    return chosen, count


def pasted_position(text: str, game: Game) -> Position:
    """The end of one game, as PGN, typed moves or a fen. Raises `ValueError`."""
    if _PGN_TAG.search(text):
        first, *others = parse_pgn(text, game)
        if others:
            raise ValueError(f"{quoted(text)} holds more than one game")
        return first.position()
    try:
        return typed_position(text, game)
    except ValueError:
        with suppress(ValueError):  # a fen shows its own board
            if (found := typed_position(text, None)).start_fen:
                return found
        raise


def read_games(path: Path, game: Game | None) -> Iterator[Record | Position]:
    """Every game of a file. `game` is the board of typed moves that name none."""
    with path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    # A file that begins as we write ours needs no decoding, whose first call is slow.
    if data.startswith(b'{"') or _RECORDS.search(text := decode(data[:MAX_TEXT_BYTES])):
        yield from read_records(path, check_moves=len(data) <= MAX_TEXT_BYTES)
        return
    if len(data) > MAX_TEXT_BYTES:
        raise RecordError(f"{printable(str(path))} is above 16 MB, the most for PGN or moves")
    try:
        is_pgn = _PGN_TAG.search(text)
        yield from parse_pgn(text, game or DEFAULT_GAME) if is_pgn else typed_games(text, game)
    except ValueError as error:
        raise RecordError(f"{printable(str(path))}, {error}") from None
