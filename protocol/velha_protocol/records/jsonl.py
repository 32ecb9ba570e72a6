"""Files of records, one game a line in UTF-8, to which games are only appended.

So a crash can harm only the last line. A line that it cut short is called torn.
"""

import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from velha_protocol.files import MAX_TEXT_BYTES, StrPath, is_utf16_or_32, read_lines, replace_file
from velha_protocol.records.record import Record, RecordError, at_line, naming_file, replay
from velha_protocol.text import Cause, decode_line, printable

MAX_RECORD_BYTES = MAX_TEXT_BYTES

_UNFINISHED_WORD = re.compile(r"[\w.+\\-]*")


def read_records(path: StrPath, *, check_moves: bool = True) -> Iterator[Record]:
    """The games of a file, one at a time. `RecordError` names the first bad line.

    A last line that a crash cut short is passed over. Without `check_moves`, which replays
    each game, reading is several times as fast.
    """
    with Path(path).open("rb") as file, naming_file(path):
        yield from parse_records(file, check_moves)


def parse_records(file: BinaryIO, check_moves: bool) -> Iterator[Record]:
    for number, line in enumerate(read_lines(file), 1):
        try:
            is_blank = len(line) <= MAX_RECORD_BYTES and not line.replace("\0", "").strip()
            if not is_blank and not _is_torn(line):
                yield _read(line, check_moves)
        except RecordError as error:
            raise at_line(number, error) from None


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
    name = printable(str(path))
    return Cause("The last record of {file} was cut short.", file=name) if _torn_end(path) else ""


def move_torn_line(path: Path) -> str:
    """Make a file safe to append to. If a torn record had to go, say where it is kept."""
    if not path.exists():
        return ""
    with path.open("rb") as file:
        must_convert = is_utf16_or_32(file.read(4))  # or the lines that we append could not be read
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
        raise RecordError(Cause("the line is above 16 MB"))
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
        return torn_line(file)


def torn_line(file: BinaryIO) -> bytes:
    """The file's last line if it is torn, and else nothing."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - 1))
    if file.read(1) in (b"", b"\n"):
        return b""
    file.seek(max(0, size - MAX_RECORD_BYTES))
    last = file.read().replace(b"\r", b"\n").rpartition(b"\n")[2]
    return last if _is_torn(decode_line(last)) else b""


def _lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        yield from read_lines(file)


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
