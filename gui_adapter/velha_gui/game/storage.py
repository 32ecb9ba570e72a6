"""Saved games. Each has a file of its own, so that starting one never loses another."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from velha_gui.language import Refusal
from velha_protocol import Record, RecordError, read_records
from velha_protocol.files import replace_file
from velha_protocol.records import format_pgn
from velha_protocol.text import printable

FINISHED, UNFINISHED = STATUSES = ("finished", "unfinished")  # each is a folder
_GAMES_COMPARED = 20


def games_folder() -> Path:
    """Where games are saved automatically. `XDG_STATE_HOME` overrides it on every system."""
    chosen = os.environ.get("XDG_STATE_HOME")
    return Path(chosen, "velha") if chosen else user_state_path("velha", False, roaming=True)


def _files(statuses: Iterable[str]) -> Iterator[Path]:
    for status in statuses:
        yield from (games_folder() / status).glob("*.jsonl")


def saved_games(*statuses: str) -> list[Path]:
    """The files of these statuses, or of both if none is given. The latest game comes last."""
    played = {}
    for path in _files(statuses or STATUSES):
        with suppress(FileNotFoundError):  # the game has just ended in another window
            played[path] = path.stat().st_mtime_ns
    return sorted(played, key=played.__getitem__)


def find_saved(name: str) -> Path:
    """The name comes from a request, so it is only compared and never used as a path."""
    for path in _files((UNFINISHED, FINISHED)):
        if path.stem == name:
            return path
    raise Refusal("That game is not in the library.")


def read_unchecked(paths: Iterable[Path]) -> Iterator[tuple[Path, Record]]:
    """Each readable file with its game. For speed, the moves are not checked."""
    for path in paths:
        with suppress(OSError, RecordError, StopIteration):
            yield path, next(read_records(path, check_moves=False))


def identity(record: Record) -> tuple[object, ...]:
    """What is the same in two copies of a game, even if one has been through PGN."""
    white, black = (printable(name).strip() for name in (record.white, record.black))
    return record.game, white, black, record.moves, record.result


def find_copy(record: Record, paths: Iterable[Path]) -> Path | None:
    wanted = identity(record)
    return next((path for path, saved in read_unchecked(paths) if identity(saved) == wanted), None)


def new_file_name() -> str:
    """A file name that sorts by date, and that a game begun in the same second will not get."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"


def write(path: Path, record: Record) -> None:
    """Write one game atomically: as PGN if the name ends in `.pgn`, and otherwise as a record."""
    is_pgn = path.suffix.lower() == ".pgn"
    replace_file(path, [format_pgn(record) if is_pgn else record.to_json() + "\n"])


class Autosave:
    """Keeps a game's file up to date.

    A game keeps its name, unless it is also open in another window that has changed the file.
    The two then go on in two files, instead of overwriting each other.
    """

    def __init__(self, resumed: Path | None = None) -> None:
        self.path = resumed
        self.is_current = resumed is not None
        """Whether `path` holds the game as it stands."""
        self._saved = _read_bytes(resumed) if resumed else None

    def update(self, record: Record) -> Path:
        """Save the game and remove its earlier file. The file of a finished game always stays."""
        self.is_current = False
        earlier = self.path
        if earlier and (earlier.parent.name == FINISHED or _read_bytes(earlier) != self._saved):
            earlier = None
        folder = games_folder() / (UNFINISHED if record.result == "*" else FINISHED)
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / (earlier.name if earlier else new_file_name())
        if path != earlier and path.exists():
            path = folder / new_file_name()
        if earlier and folder.name == FINISHED:  # after an undo, it may have been saved already
            path = find_copy(record, saved_games(FINISHED)[-_GAMES_COMPARED:]) or path
        write(path, record)
        self.path, self._saved, self.is_current = path, _read_bytes(path), True
        if earlier and earlier != path:
            earlier.unlink(missing_ok=True)
        return path


def _read_bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
