"""The files that users write, and the JSON files that the commands keep for themselves."""

import io
import json
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec

from velha_gui.errors import Failure, InputError
from velha_protocol import files
from velha_protocol.files import StoredFileError, read_versioned, replace_file
from velha_protocol.text import printable

T = TypeVar("T")

MAX_ROWS = 250_000


def read_text(path: Path) -> str:
    """A user's file as text, in any usual encoding. Raises `InputError` if it cannot be read."""
    try:
        return files.read_text(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def read_rows(path: Path) -> list[tuple[int, str]]:
    """The lines of a file that are not blank, each with its number."""
    numbered = (row for row in enumerate(io.StringIO(read_text(path)), 1) if row[1].strip())
    rows = [(number, row.rstrip("\n")) for number, row in islice(numbered, MAX_ROWS + 1)]
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} lines")
    return rows


def read_stored(path: Path, newest_format: int, kind: type[T], remedy: str) -> T:
    """Read one of our JSON files. `remedy` tells the user what to do if it is damaged."""
    try:
        return read_versioned(path, newest_format, lambda data: msgspec.convert(data, kind), remedy)
    except StoredFileError as error:
        raise Failure(printable(str(error))) from None


def write_stored(path: Path, value: object, *, escaped: bool = False) -> None:
    """Write one of our JSON files. `escaped` writes only ASCII, so that any path survives."""
    text = json.dumps(msgspec.to_builtins(value), indent=2, ensure_ascii=escaped)
    try:
        replace_file(path, [text, "\n"])
    except OSError as error:
        raise Failure(printable(f"cannot write {path}: {error.strerror}")) from None
