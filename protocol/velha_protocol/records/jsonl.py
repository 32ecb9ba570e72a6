"""Files of records, one game a line in UTF-8, to which games are only appended.

So a crash can harm only the last line. A line that it cut short is called torn.
"""

import io
import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from velha_protocol.files import StrPath, decode, replace_file
from velha_protocol.records.record import Record, RecordError, replay
from velha_protocol.text import decode_line, printable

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
    line = _checked_line(record)
    if notice := move_torn_line(Path(path)):
        logging.getLogger("velha").warning(notice)
    with Path(path).open("ab") as file:
        file.write(line.encode())
        if sync:
            file.flush()
            os.fsync(file.fileno())


def write_records(path: StrPath, records: Iterable[Record]) -> None:
    """Replace a file's games: whatever happens, it holds either all the old or all the new."""
    replace_file(path, map(_checked_line, records))


def torn_notice(path: Path) -> str:
    """What to tell whoever reads a file whose last record was cut short; else nothing."""
    return f"The last record of {printable(str(path))} was cut short." if _torn_end(path) else ""


def move_torn_line(path: Path) -> str:
    """Make a file safe to append to. If a torn record had to go, say where it is kept."""
    if not path.exists():
        return ""
    with path.open("rb") as file:
        must_convert = _is_utf16_or_32(file)  # or the lines that we append could not be read
    if must_convert:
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


def _checked_line(record: Record) -> str:
    """The line to store. It is parsed first, so that we never write what we could not read."""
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
    return last if _is_torn(decode_line(last)) else b""


def _lines(path: Path) -> Iterator[str]:
    """Each line with its newline, if it has one."""
    with path.open("rb") as file:
        if _is_utf16_or_32(file):
            yield from io.StringIO(decode(file.read()))
        while line := file.readline(MAX_RECORD_BYTES + 1):
            try:
                text = line.decode().replace("\ufeff", "").removesuffix("\x1a")
            except UnicodeDecodeError:  # an editor saved this line, but perhaps not the later ones
                text = decode(line)
            yield from io.StringIO(text, newline=None)  # a carriage return also ends a line


def _is_utf16_or_32(file: io.BufferedReader) -> bool:
    return b"\0" in file.peek(4)[:4]


def _is_torn(line: str) -> bool:
    """Whether this is the start of one record and no more, or the zeros that a power cut leaves."""
    text = line.rstrip("\0")
    if not text.startswith("{") or "\n" in text or len(line) > MAX_RECORD_BYTES:
        # Up to three zeros may be the end of the last character of a file in UTF-32.
        return not text and 4 <= len(line) <= MAX_RECORD_BYTES
    try:
        json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        return "Unterminated" in error.msg or bool(_UNFINISHED_WORD.fullmatch(text, error.pos))
    except (ValueError, RecursionError):
        pass
    return False
