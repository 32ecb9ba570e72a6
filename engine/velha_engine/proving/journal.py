"""The tree on disk: a heading, then each job's result as a row of JSON, in the order they came.

A row depends only on those above it, so a killed run can always resume. Each row starts with a
checksum of the rest, because one changed digit could make a false proof.
"""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import filelock

from velha_engine.proving.jobs import Expanded, Result, Solved
from velha_protocol import Position
from velha_protocol.files import replace_file
from velha_protocol.rules import format_moves
from velha_protocol.text import printable

FORMAT = 1
PROOF_FILE = "proof.txt"
MAX_ROW_BYTES = 1 << 20
_MEND = "delete from there to the end, and the run goes on"
_KINDS: dict[str, type[Result]] = {"expanded": Expanded, "solved": Solved}

Recorder = Callable[[Result, float], None]
"""Takes a result, and the seconds of the run that passed since the last."""


@contextmanager
def journal(folder: Path, start: Position, replay: Recorder) -> Iterator[Recorder]:
    """Give `replay` the results so far, and then add to them. Raises `ValueError`."""
    path, name = folder / "tree.jsonl", printable(str(folder))
    heading = {"format": FORMAT, "game": str(start.game), "moves": format_moves(start.moves)}
    if not path.exists() and (folder / PROOF_FILE).exists():
        advice = "move it away, or choose another --out"
        raise ValueError(f"{name} holds a {PROOF_FILE} but no tree.jsonl: {advice}")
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
        rows = iter(partial(file.readline, MAX_ROW_BYTES), b"")
        first = next(rows, b"")
        if _encode(heading).startswith(first.strip(b" \r\n\0")) and not file.peek(1):
            return 0  # a run was stopped before it had a result
        try:
            found = dict(json.loads(first))
        except (ValueError, TypeError, RecursionError):
            advice = "delete it to start again, or choose another --out"
            raise ValueError(f"{name} has no heading: {advice}") from None
        for key, value in heading.items():
            if found.get(key) != value:
                raise ValueError(
                    f"{name} has {key} {found.get(key)!r}, not {value!r}: choose another --out"
                )
        size = len(first) if first.endswith(b"\n") else 0
        for number, text in enumerate(rows, 2):
            if len(text) == MAX_ROW_BYTES:
                cause = f"it is longer than the limit of {MAX_ROW_BYTES >> 20} MB"
                raise ValueError(f"{name} is damaged at line {number}: {cause}; {_MEND}")
            if not text.endswith(b"\n"):
                break
            try:
                if text.strip():
                    replay(*_result(text))
            except (ValueError, TypeError, LookupError, RecursionError):
                raise ValueError(f"{name} is damaged at line {number}: {_MEND}") from None
            size += len(text)
    return size


def _result(text: bytes) -> tuple[Result, float]:
    checksum, *row = json.loads(text)
    if checksum != zlib.crc32(_encode(row)):
        raise ValueError("its checksum is wrong")
    kind, seconds, *fields = row
    return _KINDS[kind](*fields), seconds
