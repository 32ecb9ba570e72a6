"""What a report is made from: an event's folder, or one file of games."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from velha_gui.errors import Failure, InputError
from velha_gui.referee.storage.manifest import Heading
from velha_gui.results.tally import Plan, Tally
from velha_gui.results.text.headline import game_count
from velha_protocol import Record, read_records
from velha_protocol.files import decode
from velha_protocol.records import parse_pgn, torn_notice
from velha_protocol.text import printable


class StoredGames:
    """`warn` is told of any game that is left out."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._file = path / "games.jsonl" if path.is_dir() else path
        if not self._file.exists():
            raise InputError(printable(f"there is no games.jsonl in {path}"))
        self._warn = warn
        self.folder = self._file.parent
        is_event = self._file.name == "games.jsonl"
        self.title = self.folder.resolve().name if is_event else self._file.stem
        self.report_folder = self.folder if is_event else self.folder / f"{self.title}-report"
        event = self.folder / "event.json"
        self.heading = Heading.read(event) if is_event and event.exists() else None
        self.entrants = list(self.heading.entrants) if self.heading else []
        self.sprt = self.heading.test() if self.heading else None
        self.plan = self.heading.plan() if self.heading else Plan()

    def tally(self) -> Tally:
        """An empty tally for these games. Once it has them, it knows whether they are complete."""
        return Tally(self.entrants, self.sprt, self.plan)

    def records(self) -> Iterator[Record]:
        """The referee numbers its games. So two equal records with an `id` are one game, copied."""
        seen: set[bytes] = set()
        games = copies = 0
        for record in self._all_records():
            if "id" in record.extra:
                if (digest := _digest(record)) in seen:
                    copies += 1
                    continue
                seen.add(digest)
            games += 1
            yield record
        if copies:
            self._warn(f"{self._file} holds {game_count(copies)} a second time; each counts once.")
        if not games:
            raise Failure(printable(f"{self._file} holds no games"))

    def _all_records(self) -> Iterator[Record]:
        is_pgn = self._file.suffix.lower() == ".pgn"
        try:
            if is_pgn:
                yield from parse_pgn(decode(self._file.read_bytes()))
            else:
                yield from read_records(self._file)
                if notice := torn_notice(self._file):
                    self._warn(f"{notice} It is left out.")
        except ValueError as error:  # Only `read_records` knows the name of its file.
            raise Failure(printable(f"{self._file}, {error}" if is_pgn else str(error))) from None
        except OSError as error:
            raise Failure(printable(f"cannot read {self._file}: {error.strerror}")) from None


def _digest(record: Record) -> bytes:
    """The same whatever the order of its keys."""
    return sha256(json.dumps(json.loads(record.to_json()), sort_keys=True).encode()).digest()
