"""A game or a position from a file: records, PGN, typed moves or a fen."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO

from velha_protocol.files import MAX_TEXT_BYTES, decode, read_lines, too_large
from velha_protocol.records.jsonl import parse_records
from velha_protocol.records.pgn import parse_pgn
from velha_protocol.records.record import Record, RecordError, at_line, naming_file
from velha_protocol.records.typed_games import several_games, typed_games, typed_position
from velha_protocol.rules import DEFAULT_GAME, Game, Position
from velha_protocol.text import Cause, printable

MAX_RECORDS_BYTES = 1 << 30
MAX_PGN_BYTES = 256 << 20
_SAMPLE_BYTES = 1 << 16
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
        raise RecordError(Cause("{file} holds no whole game and no moves", file=name))
    if chosen is None:
        raise RecordError(
            Cause(
                "{file} has no game {number}: its last is game {count}",
                file=name,
                number=number,
                count=count,
            )
        )
    if game not in (None, chosen.game):
        raise RecordError(
            Cause(
                "{file} holds a game of {found}, not of {game}",
                file=name,
                found=chosen.game,
                game=game,
            )
        )
    return chosen, count


def pasted_position(text: str, game: Game) -> Position:
    """The end of one game, as PGN, typed moves or a fen. Raises `ValueError`."""
    if _PGN_TAG.search(text):
        first, *others = parse_pgn(text, game)
        if others:
            raise several_games(text)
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
    with path.open("rb") as file, naming_file(path):
        yield from parse_games(file, game)


def parse_games(file: BinaryIO, game: Game | None) -> Iterator[Record | Position]:
    """The same for an open file. Raises `ValueError`. A large file is read piece by piece."""
    start = file.read(MAX_TEXT_BYTES + 1)
    if (is_large := len(start) > MAX_TEXT_BYTES) and not file.seekable():
        raise too_large(MAX_TEXT_BYTES)
    sample = start[:_SAMPLE_BYTES] if is_large else start
    # A file that begins as we write ours needs no decoding, whose first call is slow.
    if start.startswith(b'{"') or _RECORDS.search(text := decode(sample)):
        whole = _from_start(file, MAX_RECORDS_BYTES) if is_large else BytesIO(start)
        yield from parse_records(whole, check_moves=not is_large)
    elif _PGN_TAG.search(text):
        game = game or DEFAULT_GAME
        yield from _large_pgn(file, game) if is_large else parse_pgn(text, game)
    elif is_large:
        raise too_large(MAX_TEXT_BYTES)
    else:
        yield from typed_games(text, game)


def records_in(path: Path) -> Iterator[Record]:
    """Every game of a file, checked: PGN if its name ends in `.pgn`, and otherwise records."""
    with path.open("rb") as file, naming_file(path):
        if path.suffix.lower() != ".pgn":
            yield from parse_records(_from_start(file, MAX_RECORDS_BYTES), check_moves=True)
        elif path.stat().st_size > MAX_TEXT_BYTES:
            yield from _large_pgn(file, DEFAULT_GAME)
        else:
            yield from parse_pgn(decode(file.read()))


def _from_start(file: BinaryIO, max_bytes: int) -> BinaryIO:
    """The file, ready to be read from its start, unless it is too large. A pipe has no size."""
    if file.seekable():
        if file.seek(0, SEEK_END) > max_bytes:
            raise too_large(max_bytes)
        file.seek(0)
    return file


def _large_pgn(file: BinaryIO, game: Game) -> Iterator[Record]:
    """The text is cut into pieces, each at a tag that follows the moves of a game."""
    piece: list[str] = []
    size, first_line, is_in_tags = 0, 1, True
    for number, line in enumerate(read_lines(_from_start(file, MAX_PGN_BYTES)), 1):
        is_tag = bool(_PGN_TAG.match(line))
        if is_tag and not is_in_tags and size > _SAMPLE_BYTES:
            yield from parse_pgn("".join(piece), game, first_line)
            piece, size, first_line = [], 0, number
        piece.append(line)
        if (size := size + len(line)) > MAX_TEXT_BYTES:
            raise at_line(first_line, Cause("a game is above 16 MB"))
        is_in_tags = is_tag or (is_in_tags and line.lstrip()[:1] in ("", ";", "%"))
    yield from parse_pgn("".join(piece), game, first_line)
