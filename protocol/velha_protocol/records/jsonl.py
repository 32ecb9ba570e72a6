"""Files of records, one game a line, written so that a crash loses at most the game in hand."""

import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from velha_protocol.files import StrPath, decode, replace_file
from velha_protocol.records.record import Record, RecordError, replay
from velha_protocol.text import printable

MAX_RECORD_BYTES = 16 << 20

_UNFINISHED_WORD = re.compile(r"[\w.+\\-]*")


def read_records(path: StrPath, *, check_moves: bool = True) -> Iterator[Record]:
    """The games of a file, one at a time. `RecordError` names the first bad line.

    A last line that a crash cut short is passed over. Without `check_moves`, which replays
    each game, reading is several times as fast.
    """
    for number, line in enumerate(_lines(Path(path)), 1):
        try:
            is_blank = len(line) <= MAX_RECORD_BYTES and not line.replace("\0", "").strip()
            if not is_blank and not _is_torn(line):
                yield _read(line, check_moves)
        except RecordError as error:
            raise RecordError(f"{printable(os.fspath(path))}, line {number}: {error}") from None


def append_record(path: StrPath, record: Record, *, sync: bool = True) -> None:
    """Add a game to a file, creating it if need be. With `sync`, wait until it is on the disk."""
    line = _readable_line(record)
    if notice := move_torn_line(Path(path)):
        logging.getLogger("velha").warning(notice)
    with Path(path).open("ab") as file:
        file.write(line.encode())
        if sync:
            file.flush()
            os.fsync(file.fileno())


def write_records(path: StrPath, records: Iterable[Record]) -> None:
    """Replace a file's games: whatever happens, it holds either all the old or all the new."""
    replace_file(path, map(_readable_line, records))


def torn_notice(path: Path) -> str:
    """What to tell whoever reads a file whose last record was cut short; else nothing."""
    return f"The last record of {printable(str(path))} was cut short." if _torn_end(path) else ""


def move_torn_line(path: Path) -> str:
    """Make a file safe to append to. If a torn record had to go, say where it is kept."""
    if not path.exists():
        return ""
    with path.open("rb") as file:
        is_wide = b"\0" in file.read(4)  # an editor saved it so, and UTF-8 cannot follow that
    if is_wide:
        replace_file(path, _lines(path) if list(read_records(path)) else [])
    notice, kept = torn_notice(path), path.with_name(f"{path.name}.torn")
    with path.open("r+b") as file:
        if torn := _torn_end(path):
            with kept.open("ab") as aside:
                aside.write(torn + b"\n")
            file.truncate(path.stat().st_size - len(torn))
        file.seek(max(0, path.stat().st_size - 1))
        if file.read(1) not in (b"", b"\n"):
            file.write(b"\n")
    return notice and f"{notice} What there was of it is now in {printable(str(kept))}."


def _read(line: str, check_moves: bool = True) -> Record:
    if len(line) > MAX_RECORD_BYTES:
        raise RecordError("the line is above 16 MB")
    record = Record.from_json(line.strip().rstrip("\0"))
    if check_moves:
        replay(record)
    return record


def _readable_line(record: Record) -> str:
    """Nothing is written that would not be read back."""
    try:
        line = record.to_json() + "\n"
    except (TypeError, ValueError) as error:
        raise RecordError(f"the record cannot be written: {error}") from None
    _read(line)
    return line


def _torn_end(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        if file.read(1) in (b"", b"\n"):
            return b""
        file.seek(max(0, path.stat().st_size - MAX_RECORD_BYTES))
        last = file.read().replace(b"\r", b"\n").rpartition(b"\n")[2]
    return last if _is_torn(last.decode("latin-1")) else b""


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
            begins = line.startswith(b'{"') or len(line) > MAX_RECORD_BYTES
            if begins and not (len(piece) < 1 << 16 and piece.isascii() and line[-1:] == b"\n"):
                yield bytes(piece)
                piece.clear()
            piece += line
    yield bytes(piece)


def _is_torn(line: str) -> bool:
    """Whether this is the start of one record and no more, or the zeros that a power cut leaves."""
    text = line.rstrip("\0")
    if not text.startswith("{") or "\n" in text or len(line) > MAX_RECORD_BYTES:
        return not text and 4 <= len(line) <= MAX_RECORD_BYTES  # fewer can end a wide character
    try:
        json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        return "Unterminated" in error.msg or bool(_UNFINISHED_WORD.fullmatch(text, error.pos))
    except (ValueError, RecursionError):
        pass
    return False
