"""The tree on disk: a heading, then each job's result as a row of JSON, in the order they came.

A row depends only on those above it, so a killed run can always resume. Each row starts with a
checksum of the rest, because one changed digit could make a false proof.
"""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from velha_engine.proving.jobs import Expanded, Result, Solved
from velha_protocol import Position
from velha_protocol.files import replace_file
from velha_protocol.rules import format_moves
from velha_protocol.text import printable

FORMAT = 1
_KINDS: dict[str, type[Result]] = {"expanded": Expanded, "solved": Solved}

Recorder = Callable[[Result, float], None]
"""Takes a result, and the seconds of the run that passed since the last."""


@contextmanager
def journal(folder: Path, start: Position, replay: Recorder) -> Iterator[Recorder]:
    """Give `replay` the results so far, and then add to them. Raises `ValueError`."""
    path, name = folder / "tree.jsonl", printable(str(folder))
    heading = {"format": FORMAT, "game": str(start.game), "moves": format_moves(start.moves)}
    if not path.exists() and any(file.name[0] != "." for file in folder.glob("*")):
        raise ValueError(f"{name} is not empty, and holds no tree.jsonl")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise ValueError(f"another run is using {name}") from None
    with lock:
        size = _read(path, heading, replay) if path.exists() else 0
        if not size:
            replace_file(path, _encode(heading))
            size = path.stat().st_size
        with path.open("ab", buffering=0) as file:
            file.truncate(size)

            def keep(result: Result, seconds: float) -> None:
                row = [type(result).__name__.lower(), round(seconds, 3), *result]
                file.write(_encode([zlib.crc32(_encode(row)), *row]))

            yield keep


def _encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _read(path: Path, heading: dict[str, object], replay: Recorder) -> int:
    """Return the size of its complete rows."""
    name = printable(str(path))
    with path.open("rb") as file:
        try:
            found = dict(json.loads(first := file.readline()))
        except (ValueError, TypeError):
            raise ValueError(f"{name} has no heading") from None
        for key, value in heading.items():
            if found.get(key) != value:
                raise ValueError(f"{name} has {key} {found.get(key)!r}, not {value!r}")
        size = len(first) if first.endswith(b"\n") else 0
        for number, text in enumerate(file, 2):
            if not text.endswith(b"\n"):
                break
            try:
                if text.strip():
                    replay(*_result(text))
            except (ValueError, TypeError, LookupError):
                advice = "delete from there to the end, and the run goes on"
                raise ValueError(f"{name} is damaged at line {number}: {advice}") from None
            size += len(text)
    return size


def _result(text: bytes) -> tuple[Result, float]:
    checksum, *row = json.loads(text)
    if checksum != zlib.crc32(_encode(row)):
        raise ValueError("its checksum is wrong")
    kind, seconds, *fields = row
    return _KINDS[kind](*fields), seconds
