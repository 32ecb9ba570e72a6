"""An index of the saved games, so that no action has to look at every file.

The files are the truth, and other programs may add or remove them. The index is only a cache: it
is compared with a folder whenever that has changed, and it is made again if it is lost.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from velha_gui.game.dates import played_at
from velha_protocol import Record, RecordError, read_records
from velha_protocol.rules import format_moves
from velha_protocol.text import printable

FINISHED, UNFINISHED = STATUSES = ("finished", "unfinished")  # each is a folder

_FILE = "index-1.sqlite"  # a new schema needs a new name
_TRUSTED_SECONDS = 3600  # a file that is edited in place does not change its folder's time
_SCHEMA = """
    PRAGMA synchronous = OFF;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS folders (status PRIMARY KEY, modified, compared);
    CREATE TABLE IF NOT EXISTS games (
        status, name, modified, played, fingerprint, played_here, PRIMARY KEY (status, name)
    );
    CREATE INDEX IF NOT EXISTS by_date ON games (played, modified);
    CREATE INDEX IF NOT EXISTS by_status ON games (status, played, modified);
    CREATE INDEX IF NOT EXISTS by_fingerprint ON games (fingerprint);
    CREATE INDEX IF NOT EXISTS own_by_date ON games (played, modified) WHERE played_here;
"""


def fingerprint(record: Record) -> bytes:
    """What is the same in two copies of a game, even if one has been through PGN."""
    white, black = (printable(name).strip() for name in (record.white, record.black))
    facts = record.game, white, black, format_moves(record.moves), record.result
    number = record.extra.get("id")  # two games of one event may be alike in all else
    text = "\n".join(map(str, (*facts, type(number) is int and number)))
    return hashlib.sha256(text.encode(errors="replace")).digest()


class Index(AbstractContextManager["Index"]):
    """Inside `with`, other threads and processes wait for the library."""

    def __init__(self, root: Path) -> None:
        self._root, self._database = root, sqlite3.connect(":memory:")
        with suppress(OSError):  # as a rule it exists already
            (root / _FILE).touch(0o600, exist_ok=False)
        try:
            self._open(root / _FILE if os.access(root / _FILE, os.R_OK | os.W_OK) else None)
        except sqlite3.Error as error:
            self._go_on_in_memory(error)

    def __exit__(self, *_: object) -> None:
        with suppress(sqlite3.Error):  # then the folders will look changed next time
            self._database.commit()
        self._database.close()

    def count(self, status: str | None = None) -> int:
        return int(self._run(f"SELECT count(*) FROM games {_where(status)}")[0][0])

    def latest(
        self, status: str | None = None, limit: int = -1, skip: int = 0, played_here: bool = False
    ) -> list[Path]:
        """The latest game comes first. `played_here` leaves out watched and imported games."""
        source = "games INDEXED BY own_by_date" if played_here else "games"
        query = f"SELECT status, name FROM {source} {_where(status, played_here)}"
        rows = self._run(f"{query} ORDER BY played DESC, modified DESC LIMIT ?, ?", skip, limit)
        return [self._path(*row) for row in rows]

    def copies(self, wanted: bytes) -> dict[Path, int]:
        """The files of the games with this fingerprint, each with the time when it was played."""
        query = "SELECT status, name, modified, played FROM games WHERE fingerprint = ?"
        for status, name, modified, _played in self._run(query, wanted):
            if _modified(path := self._path(status, name)) != modified:
                self.update([path])
        return {self._path(row[0], row[1]): row[3] for row in self._run(query, wanted)}

    def update(self, paths: Sequence[Path]) -> None:
        """Take in these files, which the caller has just written or removed."""
        try:
            self._read(paths)
            for status in {path.parent.name for path in paths}:
                stamp = _stamp(self._root / status)
                query = "UPDATE folders SET modified = ? WHERE status = ?"
                self._database.execute(query, (stamp, status))
        except sqlite3.Error as error:
            self._go_on_in_memory(error)

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._go_on_in_memory(error)
            return self._database.execute(query, values).fetchall()

    def _go_on_in_memory(self, error: sqlite3.Error) -> None:
        """On a full disk, too, the player must be able to list and delete games."""
        self._database.close()
        if not isinstance(error, sqlite3.OperationalError):  # the file is damaged
            with suppress(OSError):
                (self._root / _FILE).unlink()
        self._open(None)

    def _open(self, file: Path | None) -> None:
        self._database.close()
        self._database = sqlite3.connect(file or ":memory:", isolation_level=None)
        self._database.executescript(_SCHEMA)
        for status in STATUSES:
            query = (
                "SELECT 1 FROM folders WHERE status = ? AND modified = ? AND abs(? - compared) < ?"
            )
            facts = status, _modified(self._root / status), time.time(), _TRUSTED_SECONDS
            if not self._database.execute(query, facts).fetchall():
                self._compare(status)

    def _compare(self, status: str) -> None:
        folder = self._root / status
        stamp = _stamp(folder)
        query = "SELECT name, modified FROM games WHERE status = ?"
        known = {
            self._path(status, row[0]): row[1] for row in self._database.execute(query, [status])
        }
        paths = {*known, *folder.glob("*.jsonl")}
        self._read(path for path in paths if _modified(path) != known.get(path))
        self._database.execute(
            "REPLACE INTO folders VALUES (?, ?, ?)", (status, stamp, time.time())
        )

    def _read(self, paths: Iterable[Path]) -> None:
        for path in paths:
            key = path.parent.name, os.fsencode(path.name)
            if modified := _modified(path):
                row = (*key, modified, *_facts(path, modified // 10**9))
                self._database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
            else:
                self._database.execute("DELETE FROM games WHERE status = ? AND name = ?", key)

    def _path(self, status: str, name: bytes) -> Path:
        return self._root.joinpath(status, os.fsdecode(name))


def _where(status: str | None, played_here: bool = False) -> str:
    conditions = [f"status = '{status}'"] * (status in STATUSES) + ["played_here"] * played_here
    return f"WHERE {' AND '.join(conditions)}" if conditions else ""


def _facts(path: Path, saved_at: int) -> tuple[int, bytes | None, bool]:
    """When the game was played, its fingerprint, and whether a person played it here."""
    try:
        record = next(read_records(path, check_moves=False))
    except (OSError, RecordError, StopIteration):
        return saved_at, None, False
    seats = record.extra.get("seats")
    has_person = isinstance(seats, dict) and None in seats.values()
    return (
        played_at(record) or saved_at,
        fingerprint(record),
        has_person and "imported" not in record.extra,
    )


def _modified(path: Path) -> int:
    """The time of its last change, in nanoseconds; 0 if it is missing."""
    try:
        return path.stat().st_mtime_ns or 1
    except OSError:
        return 0


def _stamp(folder: Path) -> int:
    """Set a folder's time back a little. A change in the same tick of the clock then shows too."""
    with suppress(OSError):
        os.utime(folder, ns=(time.time_ns(), time.time_ns() - 5 * 10**9))
    return _modified(folder)
