"""An event's folder. Only one referee at a time may use it, and only that one writes to it.

event.json       the settings, the programs' checksums, and Swiss pairings as they are made
games.jsonl      the records
faults/, logs/   a file for each forfeit and, with --log, for each game
replaced/N/      the games that the Nth --replay or withdrawal set aside
checks.json      what `check` found in the class, for the feedback
"""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from time import monotonic
from typing import IO

from filelock import FileLock, Timeout

from velha_gui.errors import Failure
from velha_gui.files import write_stored
from velha_gui.referee.storage.manifest import Manifest
from velha_gui.referee.storage.renaming import renamed_record
from velha_protocol import Record, read_records, write_records
from velha_protocol.files import replace_file
from velha_protocol.records import move_torn_line

CHECKS = "checks.json"
SYNC_SECONDS = 1.0
"""Each game is written as it ends, but we wait for the disk at most once in this time."""


class EventFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._games = path / "games.jsonl"
        self._renamed_games = path / "games.jsonl.renamed"
        self._manifest = path / "event.json"
        self._appending: IO[bytes] | None = None
        self._next_sync = 0.0

    def read_manifest(self) -> Manifest | None:
        """None if no event has begun here."""
        if not self._manifest.exists():
            if self._games.exists() and self._games.stat().st_size:
                raise Failure(f"{self.path} has games but no event.json: choose another --out")
            return None
        manifest = Manifest.read(self._manifest)
        if manifest.renaming:
            self._finish_renaming(manifest)
        return manifest

    def rename(self, manifest: Manifest, names: Mapping[str, str]) -> None:
        """`manifest` has the new names. After a kill at any step, the folder has all or none."""
        records = (renamed_record(record, names) for record in self.records(check_moves=False))
        write_records(self._renamed_games, records)
        manifest.renaming = True
        self.write_manifest(manifest)
        self._finish_renaming(manifest)

    def _finish_renaming(self, manifest: Manifest) -> None:
        if self._renamed_games.exists():
            self._renamed_games.replace(self._games)
        manifest.renaming = False
        self.write_manifest(manifest)

    def write_manifest(self, manifest: Manifest) -> None:
        write_stored(self._manifest, manifest.as_json(), escaped=True)
        self._games.touch()

    def keep_checks(self, checks: Path) -> None:
        if checks.is_file():
            replace_file(self.path / CHECKS, checks.read_bytes())

    def move_torn_record(self) -> str:
        return move_torn_line(self._games)

    def records(self, *, check_moves: bool = True) -> Iterator[Record]:
        if self._games.exists():
            yield from read_records(self._games, check_moves=check_moves)

    def add(self, record: Record, fault_report: str | None, log: str | None) -> None:
        """The record comes last, so that a game which counts also has its other files."""
        for name, text in zip(_files_of(record), (fault_report, log), strict=True):
            if text:
                (self.path / name).parent.mkdir(exist_ok=True)
                (self.path / name).write_text(text, encoding="utf-8", errors="replace")
        self._appending = self._appending or self._games.open("ab")
        self._appending.write(record.to_json().encode() + b"\n")
        self._appending.flush()
        if monotonic() >= self._next_sync:
            os.fsync(self._appending.fileno())
            self._next_sync = monotonic() + SYNC_SECONDS

    def close(self) -> None:
        if self._appending:
            with self._appending:
                os.fsync(self._appending.fileno())

    def set_aside(self, names: Collection[str]) -> Path:
        """Move these entrants' games to a new folder. They are copied first, and then removed."""

        def theirs(record: Record) -> bool:
            return record.white in names or record.black in names

        # Writing a record checks its moves, so reading need not check them too.
        records = partial(self.records, check_moves=False)
        places = (self.path / "replaced" / str(number) for number in count(1))
        aside = next(place for place in places if not place.exists())
        aside.mkdir(parents=True)
        write_records(aside / self._games.name, filter(theirs, records()))
        for record in filter(theirs, records()):
            for name in _files_of(record):
                if (self.path / name).exists():
                    (aside / name).parent.mkdir(exist_ok=True)
                    (self.path / name).replace(aside / name)
        write_records(self._games, (record for record in records() if not theirs(record)))
        return aside


def _files_of(record: Record) -> tuple[str, str]:
    return f"faults/game-{record.extra['id']}.txt", f"logs/game-{record.extra['id']}.log"


@contextmanager
def locked(path: Path) -> Iterator[EventFolder]:
    """Lock the folder. The system releases the lock even if the referee is killed."""
    new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path / ".lock")
    try:
        with lock.acquire(blocking=False), closing(EventFolder(path)) as folder:
            try:
                yield folder
            finally:
                if new and [*path.iterdir()] == [path / ".lock"]:  # the event was refused
                    shutil.rmtree(path, ignore_errors=True)
    except Timeout:
        raise Failure(f"another referee is using {path}") from None
