"""Users' files: read as text however they were saved, and written whole or not at all."""

import json
import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

StrPath = str | os.PathLike[str]
T = TypeVar("T")

MAX_TEXT_BYTES = 16 << 20


class StoredFileError(ValueError):
    """A file that Velha wrote cannot be used. The message names the file, and says what to do."""


def read_text(path: Path, most_bytes: int = MAX_TEXT_BYTES) -> str:
    """A file's text. Raises `OSError`, or `ValueError` if it is too large."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"it is larger than the limit of {most_bytes >> 20} MB")
    return decode(data)


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """The text in a file's bytes, with every line ended by a plain newline."""
    from charset_normalizer import from_bytes  # slow to import, and most runs read no file

    found = from_bytes(
        data.removesuffix(b"\x1a"),  # DOS ends files with Ctrl-Z
        cp_isolation=[json.detect_encoding(data).removesuffix("-sig"), legacy, "latin_1"],
        # Sample no text, and so take the first of those that fits. Its statistics are made for
        # prose, and misread one in twenty lists of moves that have an accent in a comment.
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    text = str(found.best()).replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_versioned(path: Path, newest_format: int, build: Callable[[Any], T], remedy: str) -> T:
    """What `build` makes of one of our JSON files, which has its version under the key "format".

    `build` raises `ValueError` if the contents are wrong. `remedy` is a sentence that tells the
    user what to do about a damaged file. Raises `StoredFileError`.
    """
    try:
        match json.loads(path.read_bytes()):
            case {"format": int(found)} if found > newest_format:
                problem = f"is from a newer Velha, in format {found}: upgrade to read it"
            case stored:
                return build(stored)
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
    except (ValueError, RecursionError) as error:
        where = f" ({error})" if isinstance(error, json.JSONDecodeError) else ""
        problem = f"is damaged: it is not as Velha wrote it{where}. {remedy}"
    raise StoredFileError(f"{path} {problem}")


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
