"""Files of records, one game a line, written so that a crash loses at most the game in hand."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from velha_protocol.files import StrPath, decode, replace_file
from velha_protocol.records.record import Record, RecordError
from velha_protocol.text import printable

MAX_RECORD_BYTES = 16 << 20

_BEGUN = re.compile(r"(\{[^\r\n\0]*+)?\0*")


def read_records(path: StrPath, *, check_moves: bool = True) -> Iterator[Record]:
    """The games of a file, one at a time. `RecordError` names the first bad line.

    A last line that a crash cut short is passed over. Without `check_moves`, which replays
    each game, reading is several times as fast.
    """
    number = 1
    try:
        for line in _lines(Path(path)):
            if len(line) > MAX_RECORD_BYTES:
                raise RecordError("the line is above 16 MB")
            if line.strip() and not _is_torn(line):
                record = Record.from_json(line.strip())
                if check_moves:
                    record.position()
                yield record
            number += 1
    except ValueError as error:
        raise RecordError(f"{printable(os.fspath(path))}, line {number}: {error}") from None


def append_record(path: StrPath, record: Record, *, sync: bool = True) -> None:
    """Add a game to a file, creating it if need be. With `sync`, wait until it is on the disk."""
    drop_torn_line(path)
    with Path(path).open("ab") as file:
        file.write(record.to_json().encode() + b"\n")
        if sync:
            file.flush()
            os.fsync(file.fileno())


def write_records(path: StrPath, records: Iterable[Record]) -> None:
    """Replace a file's games: whatever happens, it holds either all the old or all the new."""
    replace_file(path, (record.to_json() + "\n" for record in records))


def drop_torn_line(path: StrPath) -> bool:
    """Make a file safe to append to, and say whether a torn last line had to go."""
    path = Path(path)
    if not path.exists():
        return False
    with path.open("rb") as file:
        start = file.read(4)
    if b"\0" in start:  # an editor saved it with wide characters, which UTF-8 cannot follow
        write_records(path, read_records(path))
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        if file.read(1) in (b"", b"\n"):
            return False
        file.seek(max(0, size - MAX_RECORD_BYTES))
        last = file.read().replace(b"\r", b"\n").rpartition(b"\n")[2]
        if torn := _is_torn(last.decode("latin-1")):
            file.truncate(size - len(last))
        else:
            file.write(b"\n")
        return torn


def _lines(path: Path) -> Iterator[str]:
    """Each line with its newline, if it has one."""
    for piece in _pieces(path):
        if not _is_torn(piece.decode("latin-1")):  # it may end in the middle of a character
            *whole, rest = decode(piece).split("\n")
            yield from (line + "\n" for line in whole)
            yield from filter(None, [rest])


def _pieces(path: Path) -> Iterator[bytes]:
    """The file, cut before each line that may have been appended since an editor saved it."""
    piece = bytearray()
    with path.open("rb") as file:
        while line := file.readline(MAX_RECORD_BYTES + 1):
            # Plain ASCII reads alike in any of their encodings, so it can go in large pieces.
            begins = line.startswith((b'{"', bytes(4))) or len(line) > MAX_RECORD_BYTES
            if begins and not (len(piece) < 1 << 16 and piece.isascii() and line[-1:] == b"\n"):
                yield bytes(piece)
                piece.clear()
            piece += line
    yield bytes(piece)


def _is_torn(line: str) -> bool:
    """Whether this is the start of a record and no more. A power cut can also leave zeros."""
    if not (0 < len(line) <= MAX_RECORD_BYTES and _BEGUN.fullmatch(line)):
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False
