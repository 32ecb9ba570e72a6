"""Saved games. Each has a file of its own, so that starting one never loses another."""

import os
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_state_path

from velha_gui.game.index import FINISHED, STATUSES, UNFINISHED, Index, fingerprint
from velha_gui.language import Refusal
from velha_protocol import Record
from velha_protocol.files import replace_file
from velha_protocol.records import format_pgn

PRIVATE_FILE = 0o600
_PRIVATE_FOLDER = 0o700
_BRANCH = "~"
"""A game that goes on from a finished one has that game's name, this sign, and a random part."""


def games_folder() -> Path:
    """Where games are saved automatically. `XDG_STATE_HOME` overrides it on every system."""
    chosen = os.environ.get("XDG_STATE_HOME")
    return Path(chosen, "velha") if chosen else user_state_path("velha", False, roaming=True)


def private_folder(name: str = "") -> Path:
    """The games' folder or one inside it, ready for writing. Other users cannot open it."""
    folder = games_folder() / name
    folder.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
    _keep_others_out()
    return folder


def _keep_others_out() -> None:
    with suppress(OSError):  # the folder is not made yet, or its disk has no permissions
        games_folder().chmod(_PRIVATE_FOLDER)


def open_index() -> Index:
    _keep_others_out()
    return Index(games_folder())


def saved_games(status: str | None = None, limit: int = -1) -> list[Path]:
    """The files of the latest `limit` games, or of all. The latest game comes last."""
    with open_index() as index:
        return index.latest(status, limit)[::-1]


def count_games(status: str) -> int:
    with open_index() as index:
        return index.count(status)


def find_saved(name: str) -> Path:
    """The name comes from a request, so it must not lead out of the library."""
    for status in UNFINISHED, FINISHED:
        path = games_folder() / status / f"{name}.jsonl"
        if path.stem == name and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
            return path
    raise Refusal("That game is not in the library.")


def in_library(file: Path) -> Path | None:
    """The library's own path of this file, if it is a saved game."""
    for status in STATUSES:
        path = games_folder() / status / file.resolve().name
        if path.suffix == ".jsonl" and path.exists() and path.samefile(file):
            return path
    return None


def new_file_name() -> str:
    """A file name that sorts by date, and that a game saved in the same second will not get."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(6)}.jsonl"


def write(path: Path, record: Record, mode: int = 0o666) -> None:
    """Write one game atomically: as PGN if the name ends in `.pgn`, and otherwise as a record."""
    is_pgn = path.suffix.lower() == ".pgn"
    replace_file(path, [format_pgn(record) if is_pgn else record.to_json() + "\n"], mode)


def save_all(records: Sequence[Record]) -> list[Path]:
    """Give each game a new file. If one cannot be written, none is."""
    folders = {status: private_folder(status) for status in set(map(_status, records))}
    paths = [folders[_status(record)] / new_file_name() for record in records]
    with TemporaryDirectory(prefix=".import-", dir=private_folder()) as waiting:
        drafts = [Path(waiting, path.name) for path in paths]
        with ThreadPoolExecutor() as threads:  # each file waits for the disk
            list(threads.map(partial(write, mode=PRIVATE_FILE), drafts, records))
        with open_index() as index:
            try:
                for draft, path in zip(drafts, paths, strict=True):
                    draft.rename(path)
            except OSError:
                for path in paths:
                    path.unlink(missing_ok=True)
                raise
            index.update(paths)
    return paths


def remove(path: Path) -> None:
    with open_index() as index:
        path.unlink()
        index.update([path])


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
        folder = private_folder(_status(record))
        with open_index() as index:
            earlier, name = self._earlier_file()
            path = folder / name
            if path != earlier and path.exists():
                path = folder / new_file_name()
            if folder.name == FINISHED:  # after an undo, it may have ended in this way already
                copies = index.copies(fingerprint(record))
                path = next((each for each in copies if _trunk(each) == _trunk(path)), path)
            write(path, record, PRIVATE_FILE)
            self.path, self._saved, self.is_current = path, _read_bytes(path), True
            if earlier and earlier != path:
                earlier.unlink(missing_ok=True)
            index.update([path, earlier or path])
        return path

    def _earlier_file(self) -> tuple[Path | None, str]:
        """The file that the next one replaces, if any, and the next one's name."""
        if self.path and self.path.parent.name == FINISHED:
            return None, f"{_trunk(self.path)}{_BRANCH}{secrets.token_hex(3)}.jsonl"
        if self.path and _read_bytes(self.path) == self._saved:
            return self.path, self.path.name
        return None, new_file_name()


def _status(record: Record) -> str:
    return UNFINISHED if record.result == "*" else FINISHED


def _trunk(path: Path) -> str:
    return path.stem.partition(_BRANCH)[0]


def _read_bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
