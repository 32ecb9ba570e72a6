"""Reading users' text files and our own JSON files, and replacing a file atomically."""

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from velha_protocol.text import Cause

StrPath = str | os.PathLike[str]
T = TypeVar("T")

MAX_TEXT_BYTES = 16 << 20
MAX_STORED_BYTES = 256 << 20
_MAX_WIDE_BYTES = 128 << 20  # a file in UTF-16 or UTF-32 is decoded whole

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_UNICODE += ["utf-32", "utf-32-le", "utf-32-be"]


class StoredFileError(ValueError):
    """A file that Velha wrote cannot be used. The message names the file, and says what to do."""


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """A file's text. Raises `OSError`, or `ValueError` if it is too large."""
    with path.open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise too_large(max_bytes)
    return decode(data)


def too_large(max_bytes: int) -> ValueError:
    return ValueError(
        Cause("it is larger than the limit of {megabytes} MB", megabytes=max_bytes >> 20)
    )


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Each line with its newline, if it has one. A line above `MAX_TEXT_BYTES` comes in pieces."""
    line = file.read(4)  # a newline among these bytes may be half of a wide character
    if is_utf16_or_32(line):
        if len(data := line + file.read(_MAX_WIDE_BYTES)) > _MAX_WIDE_BYTES:
            raise ValueError(
                Cause(
                    "it is not in UTF-8, and is larger than the limit of {megabytes} MB",
                    megabytes=_MAX_WIDE_BYTES >> 20,
                )
            )
        yield from io.StringIO(decode(data))
        return
    line += file.readline(MAX_TEXT_BYTES + 1)
    while line:
        try:
            text = line.decode().replace("\ufeff", "").removesuffix("\x1a")
        except UnicodeDecodeError:  # an editor saved this line, but perhaps not the later ones
            text = decode(line)
        yield from io.StringIO(text, newline=None)  # a carriage return also ends a line
        line = file.readline(MAX_TEXT_BYTES + 1)


def is_utf16_or_32(start: bytes) -> bool:
    return b"\0" in start[:4]


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """The text of a user's file, however it was saved, with every line ended by a plain newline."""
    data = data.removesuffix(b"\x1a")  # DOS ends files with Ctrl-Z
    text = data.decode(encoding_of(data, code_page), "replace").replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, code_page: str = "cp1252") -> str:
    import chardet  # slow to load, and most runs read no such file

    # Only one code page: given cp1257 as well, chardet reads a short text with "Luís" as "Luķs".
    found = chardet.detect(data, include_encodings=[*_UNICODE, code_page], max_bytes=len(data) + 1)
    return found["encoding"] or code_page


def read_versioned(path: Path, newest_format: int, build: Callable[[Any], T], remedy: str) -> T:
    """What `build` makes of one of our JSON files, which has its version under the key "format".

    `build` raises `ValueError` if the contents are wrong. `remedy` is a sentence that tells the
    user what to do about a damaged file. Raises `StoredFileError`.
    """
    try:
        if path.stat().st_size > MAX_STORED_BYTES:
            raise OSError(0, f"it is larger than the limit of {MAX_STORED_BYTES >> 20} MB")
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


def replace_file(path: StrPath, pieces: Iterable[str] | bytes, mode: int = 0o666) -> None:
    """Write text or bytes beside a file, then move it into the file's place in one step."""
    target = Path(path).resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if isinstance(pieces, bytes):
                file.write(pieces)
            else:
                file.writelines(piece.encode(errors="replace") for piece in pieces)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
