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

FINISHED, UNFINISHED = SHELVES = ("finished", "unfinished")
_GAMES_COMPARED = 20


def games_folder() -> Path:
    """Where games are kept without being asked for. `XDG_STATE_HOME` counts on every system."""
    chosen = os.environ.get("XDG_STATE_HOME")
    return Path(chosen, "velha") if chosen else user_state_path("velha", False, roaming=True)


def saved_games(*shelves: str) -> list[Path]:
    """The games on these shelves, the most recently played last."""
    played = {}
    for shelf in shelves:
        for path in (games_folder() / shelf).glob("*.jsonl"):
            with suppress(FileNotFoundError):  # it has just ended, in another window
                played[path] = path.stat().st_mtime_ns
    return sorted(played, key=played.__getitem__)


def unfinished_games() -> list[Path]:
    """The games that `--resume` can continue."""
    return saved_games(UNFINISHED)


def find_saved(name: str) -> Path:
    """The saved game that goes by this name. The name is only compared, and never made a path."""
    for shelf in (UNFINISHED, FINISHED):
        for path in (games_folder() / shelf).glob("*.jsonl"):
            if path.stem == name:
                return path
    raise Refusal("That game is not in the library.")


def skim(paths: Iterable[Path]) -> Iterator[tuple[Path, Record]]:
    """Each file that can be read with its game, whose moves are not checked."""
    for path in paths:
        with suppress(OSError, RecordError, StopIteration):
            yield path, next(read_records(path, check_moves=False))


def identity(record: Record) -> tuple[object, ...]:
    """What is the same in two copies of a game, even if one has been through PGN."""
    white, black = (printable(name).strip() for name in (record.white, record.black))
    return record.game, white, black, record.moves, record.result


def find_copy(record: Record, paths: Iterable[Path]) -> Path | None:
    wanted = identity(record)
    return next((path for path, saved in skim(paths) if identity(saved) == wanted), None)


def fresh_name() -> str:
    """A file name that sorts by date, and that a game begun in the same second will not get."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"


def write(path: Path, record: Record) -> None:
    """Write one game, whole or not at all: as PGN if the name says so, else as a record."""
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
        self._saved = _content(resumed) if resumed else None

    def update(self, record: Record) -> Path:
        """Save the game, then remove the file that it was in before. A finished game stays."""
        self.is_current = False
        earlier = self.path
        if earlier and (earlier.parent.name == FINISHED or _content(earlier) != self._saved):
            earlier = None
        shelf = games_folder() / (UNFINISHED if record.result == "*" else FINISHED)
        shelf.mkdir(parents=True, exist_ok=True)
        path = shelf / (earlier.name if earlier else fresh_name())
        if path != earlier and path.exists():
            path = shelf / fresh_name()
        if earlier and shelf.name == FINISHED:  # after an undo, it may have ended as it did before
            path = find_copy(record, saved_games(FINISHED)[-_GAMES_COMPARED:]) or path
        write(path, record)
        self.path, self._saved, self.is_current = path, _content(path), True
        if earlier and earlier != path:
            earlier.unlink(missing_ok=True)
        return path


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
