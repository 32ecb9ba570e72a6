"""The JSON files that the commands keep for themselves, read into typed values."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from velha_gui.errors import Failure
from velha_protocol.files import StoredFileError, read_versioned, replace_file
from velha_protocol.text import printable

T = TypeVar("T")


def read_stored(path: Path, newest_format: int, kind: type[T], remedy: str) -> T:
    """`remedy` is a sentence that tells the user what to do if the file is damaged."""
    try:
        return read_versioned(path, newest_format, lambda data: msgspec.convert(data, kind), remedy)
    except StoredFileError as error:
        raise Failure(printable(str(error))) from None


def write_stored(path: Path, value: object) -> None:
    text = json.dumps(msgspec.to_builtins(value), indent=2)
    try:
        replace_file(path, [text, "\n"])
    except OSError as error:
        raise Failure(printable(f"cannot write {path}: {error.strerror}")) from None
