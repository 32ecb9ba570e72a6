"""What a report is made from: an event's folder, or one file of games."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from msgspec import Struct, structs

from velha_gui.errors import Failure, InputError
from velha_gui.files import read_stored
from velha_gui.referee.storage.manifest import FORMAT, Heading
from velha_gui.referee.storage.renaming import renamed_record
from velha_gui.results.tally import Plan, Tally
from velha_gui.results.text.headline import game_count
from velha_protocol import Record
from velha_protocol.records import records_in, torn_notice
from velha_protocol.text import printable


class NoGames(Failure):
    """There is nothing to report."""


class Entry(Struct, frozen=True):
    """What a report needs of an entrant in `event.json`."""

    id: str | int | None = None
    folder: str | None = None
    command: tuple[str, ...] = ()
    version: str | None = None


class _Entries(Struct):
    entrants: dict[str, Entry]
    withdrawn: dict[str, Entry] = {}


class Identity(Struct, frozen=True, omit_defaults=True):
    """What tells an entrant from the others. Only the name is always known."""

    name: str
    id: str = ""
    folder: str = ""


class StoredGames:
    """`warn` takes what the user must be told, such as that a game is left out."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._file = path / "games.jsonl" if path.is_dir() else path
        if not self._file.exists():
            raise InputError(printable(f"there is no games.jsonl in {path}"))
        self.warn = warn
        self.folder = self._file.parent
        is_event = self._file.name == "games.jsonl"
        self.title = self.folder.resolve().name if is_event else self._file.stem
        self.report_folder = self.folder if is_event else self.folder / f"{self.title}-report"
        event = self.folder / "event.json"
        self.heading = Heading.read(event) if is_event and event.exists() else None
        self._new_names: dict[str, str] = {}
        self.entries = _read_entries(event) if self.heading else {}
        self.entrants = list(self.heading.entrants) if self.heading else []
        self.sprt = self.heading.test() if self.heading else None
        self.plan = self.heading.plan() if self.heading else Plan()
        self._take_ids_out_of_names()

    def tally(self) -> Tally:
        """An empty tally for these games. Once it has them, it knows whether they are complete."""
        return Tally(self.entrants, self.sprt, self.plan)

    def identity(self, name: str) -> Identity:
        entry = self.entries.get(name, Entry())
        return Identity(name, str(entry.id or ""), entry.folder or "")

    def records(self) -> Iterator[Record]:
        """The referee numbers its games. So two equal records with an `id` are one game, copied."""
        seen: set[int] = set()
        games = copies = 0
        for record in self._all_records():
            if "id" in record.extra:
                if (digest := _digest(record)) in seen:
                    copies += 1
                    continue
                seen.add(digest)
            games += 1
            yield renamed_record(record, self._new_names) if self._new_names else record
        if copies:
            self.warn(f"{self._file} holds {game_count(copies)} a second time; each counts once.")
        if not games:
            raise NoGames(printable(f"{self._file} holds no games"))

    def _take_ids_out_of_names(self) -> None:
        """Velha 0.1 called the second Ana `Ana (2302)`, but her id is not for others to read."""
        for name, entry in self.entries.items():
            plain, own_id, _ = name.rpartition(f" ({str(entry.id)[:20]})")
            if own_id and len(str(entry.id or "")) > 1:  # `Ana (2)` is only the second Ana
                taken = {*self.entries, *self._new_names.values()}
                numbered = (f"{plain} ({number})" for number in count(2))
                self._new_names[name] = next(each for each in numbered if each not in taken)
        self.entries = {self._new_name(name): entry for name, entry in self.entries.items()}
        self.entrants = list(map(self._new_name, self.entrants))
        withdrawn = frozenset(map(self._new_name, self.plan.withdrawn))
        self.plan = structs.replace(self.plan, withdrawn=withdrawn)

    def _new_name(self, name: str) -> str:
        return self._new_names.get(name, name)

    def _all_records(self) -> Iterator[Record]:
        try:
            yield from records_in(self._file)
            if notice := torn_notice(self._file):
                self.warn(f"{notice} It is left out.")
        except ValueError as error:
            raise Failure(printable(str(error))) from None
        except OSError as error:
            raise Failure(printable(f"cannot read {self._file}: {error.strerror}")) from None


def _read_entries(path: Path) -> dict[str, Entry]:
    stored = read_stored(path, FORMAT, _Entries, Heading.remedy)
    return stored.withdrawn | stored.entrants


def _digest(record: Record) -> int:
    """The same whatever the order of its keys."""
    required = record.game, record.white, record.black, record.moves, record.result, record.reason
    return hash((required, json.dumps(record.extra, sort_keys=True)))
