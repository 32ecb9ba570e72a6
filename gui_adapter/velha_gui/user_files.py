"""Reading the files that users write."""

import io
from itertools import islice
from pathlib import Path

from velha_gui.errors import InputError
from velha_protocol import files

MAX_ROWS = 250_000


def read_text(path: Path) -> str:
    """A file's text however it was saved, or a `InputError` that says why there is none."""
    try:
        return files.read_text(path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"cannot read {path}: {error}") from None


def read_rows(path: Path) -> list[tuple[int, str]]:
    """The lines of a file that are not blank, each with its number."""
    numbered = (row for row in enumerate(io.StringIO(read_text(path)), 1) if row[1].strip())
    rows = [(number, row.rstrip("\n")) for number, row in islice(numbered, MAX_ROWS + 1)]
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} lines")
    return rows
