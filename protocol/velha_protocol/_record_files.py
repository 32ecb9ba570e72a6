"""Files of records, one game a line, written so that a crash loses at most the game in hand."""

import json
import os
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path

from velha_protocol._records import Record, RecordError
from velha_protocol._text import decode, decode_line, printable, wide_encoding

StrPath = str | os.PathLike[str]

MAX_RECORD_BYTES = 16 << 20


def read_records(path: StrPath, *, check_moves: bool = True) -> Iterator[Record]:
    """The games of a file, one at a time. `RecordError` names the first bad line.

    A last line that a crash cut short is passed over. Without `check_moves`, which replays
    each game, reading is several times as fast.
    """
    with Path(path).open("rb") as file:
        for number, line in enumerate(_lines(file), 1):
            if not line.strip() or _is_torn(line):
                continue
            try:
                if len(line) > MAX_RECORD_BYTES:
                    raise RecordError("the line is above 16 MB")
                record = Record.from_json(line.strip())
                if check_moves:
                    record.position()
            except RecordError as error:
                raise RecordError(f"{printable(os.fspath(path))}, line {number}: {error}") from None
            yield record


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


def replace_file(path: StrPath, pieces: Iterable[str] | bytes) -> None:
    """Write text or bytes beside a file, then move it into the file's place in one step."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if isinstance(pieces, bytes):
                file.write(pieces)
            else:
                file.writelines(piece.encode(errors="replace") for piece in pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def drop_torn_line(path: StrPath) -> bool:
    """Make a file safe to append to, and say whether a torn last line had to go."""
    path = Path(path)
    if not path.exists():
        return False
    with path.open("rb") as file:
        wide = wide_encoding(file.read(4))
    if wide:  # an editor saved it as UTF-16, and what we append is UTF-8
        replace_file(path, [decode(path.read_bytes())])
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        if file.read(1) in (b"", b"\n"):
            return False
        file.seek(max(0, size - MAX_RECORD_BYTES))
        last = file.read().replace(b"\r", b"\n").rpartition(b"\n")[2]
        if torn := _is_torn(decode_line(last)):
            file.truncate(size - len(last))
        else:
            file.write(b"\n")
        return torn


def _lines(file: BufferedReader) -> Iterator[str]:
    """Each line with its newline, if it has one. UTF-8 is streamed, so memory stays flat."""
    if wide_encoding(file.peek(4)[:4]):
        chunks: Iterable[str] = [decode(file.read())]
    else:
        chunks = map(decode, iter(lambda: file.readline(MAX_RECORD_BYTES + 1), b""))
    for chunk in chunks:
        *whole, rest = chunk.split("\n")
        yield from (line + "\n" for line in whole)
        if rest:
            yield rest


def _is_torn(line: str) -> bool:
    """Whether this is the start of a record and no more. A power cut can also leave zeros."""
    if line.endswith("\n") or not line.startswith(("{", "\0")) or len(line) > MAX_RECORD_BYTES:
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False
