"""Saved games. Each has a file of its own, so that starting one never loses another."""

import os
import secrets
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from velha_protocol import Record
from velha_protocol.files import replace_file
from velha_protocol.records import format_pgn


def games_folder() -> Path:
    """Where games are kept without being asked for. `XDG_STATE_HOME` counts on every system."""
    chosen = os.environ.get("XDG_STATE_HOME")
    return Path(chosen, "velha") if chosen else user_state_path("velha", False, roaming=True)


def unfinished_games() -> list[Path]:
    """The games that `--resume` can continue, the most recently played last."""
    games = (games_folder() / "unfinished").glob("*.jsonl")
    return sorted(games, key=lambda path: path.stat().st_mtime_ns)


def fresh_name() -> str:
    """A file name that sorts by date, and that a game begun in the same second will not get."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"


def write(path: Path, record: Record) -> None:
    """Write one game, whole or not at all: as PGN if the name says so, else as a record."""
    is_pgn = path.suffix.lower() == ".pgn"
    replace_file(path, [format_pgn(record) if is_pgn else record.to_json() + "\n"])


class Autosave:
    """Keeps a game's file up to date.

    A resumed game moves to a new name when it is first saved. If it is still open in another
    window, the two then go on in two files instead of overwriting each other.
    """

    def __init__(self, resumed: Path | None = None) -> None:
        self.path = resumed
        self.is_current = resumed is not None
        """Whether `path` holds the game as it stands."""
        self._name = fresh_name()

    def update(self, record: Record) -> None:
        """Save the game, then remove the file that it was in before. A finished game stays."""
        if self.path and self.path.parent.name == "finished":
            self.path, self._name = None, fresh_name()
        self.is_current = False
        shelf = games_folder() / ("unfinished" if record.result == "*" else "finished")
        shelf.mkdir(parents=True, exist_ok=True)
        write(shelf / self._name, record)
        earlier, self.path, self.is_current = self.path, shelf / self._name, True
        if earlier and earlier != self.path:
            earlier.unlink(missing_ok=True)
