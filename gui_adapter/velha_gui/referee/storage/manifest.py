"""`event.json`: the settings that a folder's games were played under."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, combinations
from pathlib import Path
from typing import Any, ClassVar, Self

import msgspec
from msgspec import field

from velha_gui.entrants.entrant import Entrant
from velha_gui.errors import Failure, InputError
from velha_gui.files import read_stored
from velha_gui.referee.config.event import Event
from velha_gui.referee.config.openings import Openings
from velha_gui.referee.pairing.schedule import Participants
from velha_gui.referee.pairing.swiss import Pairing, Round
from velha_gui.referee.storage.renaming import corrected_names
from velha_gui.referee.storage.versions import Version
from velha_gui.results.restrictions import Restriction, games_between
from velha_gui.results.sprt import Sprt
from velha_gui.results.tally import Plan
from velha_protocol.rules import format_moves
from velha_protocol.text import printable

FORMAT = 1
_MAY_BE_REPAIRED = ("command", "folder", "options", "memory", "protocol")
_WITH_NAMES = (
    *("entrants", "withdrawn", "versions", "entered-as"),
    *("first", "arrivals", "replaying", "no-openings", "restrictions"),
)


class Heading(msgspec.Struct, kw_only=True):
    """The part of `event.json` that a report needs."""

    remedy: ClassVar[str] = "Move it away to report from the games alone."
    format: int
    entrants: dict[str, dict[str, Any]]
    """In the order of entry. A match's results are from the first entrant's side."""
    sprt: tuple[float, float] | None = None
    sprt_model: str | None = None
    game: str | None = None
    games: int | None = None
    first: str | None = None
    rounds: int | None = None
    pairings: list[Round] = field(default_factory=list)
    arrivals: list[list[str]] = field(default_factory=list)
    withdrawn: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Those who left a Swiss event, as `entrants` described them. Velha 0.1 did not keep this."""
    replaying: list[str] = field(default_factory=list)
    """Entrants whose games are to be set aside, and have not been yet."""
    renaming: bool = False
    """Whether the records with corrected names have yet to replace the old ones."""
    restrictions: dict[str, Restriction] = field(default_factory=dict)
    """Velha 0.1 had none: there, an entrant forfeits the games that it cannot play."""

    def __post_init__(self) -> None:
        self.test()  # which refuses bounds that make no sense

    @classmethod
    def read(cls, path: Path) -> Self:
        return read_stored(path, FORMAT, cls, cls.remedy)

    def test(self) -> Sprt | None:
        return Sprt(*self.sprt, self.sprt_model or "logistic") if self.sprt else None

    def plan(self) -> Plan:
        if not (self.game and self.games):
            return Plan()
        boards = [board.strip() for board in self.game.split(";")]
        unpaired = (
            (self.rounds - len(self.pairings)) * (len(self.entrants) // 2) if self.rounds else 0
        )
        games = unpaired * self.games * len(boards) + sum(
            games_between(self.restrictions, *pairing, boards, self.games)
            for pairing in self._known_pairings()
        )
        withdrawn = frozenset(chain(*self.arrivals)).difference(self.entrants)
        return Plan(games, withdrawn, bool(self.replaying) or self.renaming, self.restrictions)

    def _known_pairings(self) -> Iterable[Pairing]:
        if self.rounds:
            return (pairing for each in self.pairings for pairing in each.pairings)
        if self.first:
            return ((self.first, name) for name in self.entrants if name != self.first)
        return combinations(self.entrants, 2)


class Manifest(Heading, kw_only=True):
    remedy: ClassVar[str] = "Restore it, or choose another --out."
    # The settings of `_describe` that are only ever compared.
    kind: Any = None
    openings: Any = None
    seed: Any = None
    margin: Any = None
    move_cap: Any = field(default=None, name="move-cap")
    startup: Any = None
    # What is decided during the event.
    empty_board: bool = field(name="empty-board")
    """How the first release said that nobody gets an opening. It is converted on reading."""
    no_openings: list[str] = field(default_factory=list, name="no-openings")
    entered_as: dict[str, str] = field(default_factory=dict, name="entered-as")
    versions: dict[str, Version] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.arrivals = self.arrivals or [list(self.entrants)]
        if self.empty_board:
            self.empty_board, self.no_openings = False, self.participants.everybody
        everybody = self.participants.everybody
        if len({*everybody}) < len(everybody) or not self.entrants.keys() <= {*everybody}:
            raise ValueError("the arrivals are not those of the entrants")
        for each in self.pairings:
            named = [*chain(*each.pairings), *filter(None, [each.bye])]
            if len({*named} & {*everybody}) != len(named):
                raise ValueError("a round seats a stranger, or somebody twice")
            if not each.pairings:
                raise ValueError("a round has no pairings")

    @property
    def participants(self) -> Participants:
        """It shares this manifest's lists, so a change to it is saved with the manifest."""
        return Participants(
            self.arrivals, self.pairings, self.no_openings, self.entered_as, self.restrictions
        )

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(json.dumps(msgspec.to_builtins(self)))
        rare = "replaying", "renaming", "withdrawn", "entered-as", "restrictions"
        return {key: value for key, value in fields.items() if value or key not in rare}

    def renamed(self, names: Mapping[str, str]) -> "Manifest":
        def new(value: Any) -> Any:
            """Rename in a name, in a list of names or of lists, or in the keys of a table."""
            if isinstance(value, dict):
                return {new(name): each for name, each in value.items()}
            return list(map(new, value)) if isinstance(value, list) else names.get(value, value)

        fields: dict[str, Any] = self.as_json()
        fields |= {"entered-as": {name: name for name in names} | self.entered_as}
        fields |= {key: new(fields[key]) for key in _WITH_NAMES if key in fields}
        rounds: list[dict[str, Any]] = self.as_json()["pairings"]
        fields["pairings"] = [{key: new(each[key]) for key in each} for each in rounds]
        return msgspec.convert(fields, Manifest)


def name_corrections(stored: Manifest, event: Event, folder: Path) -> dict[str, str]:
    now = {name: _entrant(each, folder) for name, each in event.entrants.items()}
    return corrected_names(stored.withdrawn | stored.entrants, now, stored.participants.everybody)


def continued(
    stored: Manifest | None, event: Event, folder: Path, repaired: Collection[str]
) -> Manifest:
    """The manifest for this run. Raises `Failure` if the stored games had other settings."""
    now = _describe(event, folder)
    if stored is None:
        if repaired:
            raise InputError(f"--replay needs the --out of an earlier event, and {folder} has none")
        now |= {"empty-board": False, "pairings": [], "restrictions": event.restrictions}
        return msgspec.convert(now, Manifest)
    has_default_rounds = event.rounds and not event.rounds_asked_for
    if has_default_rounds and stored.rounds and _entrants_may_change(stored, now):
        now["rounds"] = stored.rounds  # the default would change with the entrants
    now["replaying"] = repaired = list(
        dict.fromkeys([*stored.replaying, *repaired, *_new_versions(stored, event)])
    )
    if changes := list(_differences(stored, now, repaired)):
        raise Failure(
            f"{folder} holds an event with other settings:\n  " + "\n  ".join(changes) + "\n"
            "Restore them or choose another --out. For a repaired program, add --replay NAME."
        )
    if late := [name for name in event.entrants if name not in stored.participants.everybody]:
        if event.rounds and len(stored.pairings) == stored.rounds:
            raise Failure(printable(f"{late[0]} comes too late: every Swiss round is paired"))
        now["arrivals"] = [*stored.arrivals, late]
    kept = {*stored.entrants, *stored.withdrawn}.difference(repaired)
    now["restrictions"] = {
        **{name: each for name, each in event.restrictions.items() if name not in kept},
        **{name: each for name, each in stored.restrictions.items() if name in kept},
    }
    if event.rounds:  # later pairings rest on the games of one who leaves, so they stay
        known = stored.withdrawn | stored.entrants
        now["withdrawn"] = {name: known[name] for name in known if name not in event.entrants}
    else:
        now["replaying"] += [name for name in stored.entrants if name not in event.entrants]
    return msgspec.convert(stored.as_json() | now, Manifest)


def _new_versions(stored: Manifest, event: Event) -> Iterator[str]:
    for name, entrant in event.entrants.items():
        before = stored.entrants.get(name, {}).get("version")
        if before and entrant.version and before != entrant.version:
            yield name


def _describe(event: Event, folder: Path) -> dict[str, Any]:
    """All that can change a game, and nothing else: `--concurrency`, say, may differ later."""
    return {
        "format": FORMAT,
        "kind": event.kind,
        "game": "; ".join(map(str, event.boards)),
        "games": event.games,
        "rounds": event.rounds,
        "openings": "; ".join(map(_openings, event.boards.values())),
        "seed": event.seed,
        "margin": event.timeouts.margin,
        "move-cap": event.timeouts.move_cap,
        "startup": event.timeouts.startup,
        "sprt": event.sprt and [event.sprt.elo0, event.sprt.elo1],
        "sprt_model": event.sprt and event.sprt.model,
        "first": event.first,
        "entrants": {name: _entrant(each, folder) for name, each in event.entrants.items()},
    }


def _openings(openings: Openings) -> str:
    if not openings.listed:
        return f"{openings.plies} random plies"
    digest = hashlib.sha256("\n".join(map(format_moves, openings.listed)).encode())
    return f"{len(openings.listed)} from a file, checksum {digest.hexdigest()[:12]}"


def _entrant(entrant: Entrant, folder: Path) -> dict[str, object]:
    return {
        "command": list(entrant.program.command_line),
        "folder": entrant.folder and _relative_path(folder, entrant.folder),
        "options": dict(entrant.options),
        "limits": str(entrant.limits),
        "memory": entrant.memory,
        "protocol": entrant.protocol,
        "id": entrant.id,
        "version": entrant.version,
    }


def _relative_path(folder: Path, path: Path) -> str:
    """Relative, so that a class's programs and its results can be moved together."""
    try:
        return os.path.relpath(path.resolve(), folder.resolve())
    except ValueError:  # another drive
        return str(path)


def _differences(stored: Manifest, now: dict[str, Any], repaired: Collection[str]) -> Iterator[str]:
    """What has changed, in words. A repaired entrant may be another program."""
    before = stored.as_json()
    for key, value in now.items():
        if key not in ("entrants", "replaying") and before.get(key) != value:
            yield _change(key, before.get(key), value)
    old, new = before["entrants"], now["entrants"]
    if not _entrants_may_change(stored, now):
        yield from (f"{printable(name)} is missing" for name in old if name not in new)
        yield from (f"{printable(name)} is new" for name in new if name not in old)
    for name in (name for name in new if name in old):
        may_differ = ("id", "version", *(_MAY_BE_REPAIRED if name in repaired else ()))
        if name in stored.versions and stored.versions[name].files:
            may_differ += ("folder",)  # it may move, since it is known by its content
        for key, value in new[name].items():
            if old[name].get(key) != value and key not in may_differ:
                yield _change(f"the {key} of {name}", old[name].get(key), value)


def _entrants_may_change(stored: Manifest, now: dict[str, Any]) -> bool:
    """Entrants may enter and withdraw, if at least two remain and none is only renamed."""
    old, new = stored.entrants, now["entrants"]
    gone = [old[name] for name in old if name not in new]
    come = [new[name] for name in new if name not in old]
    keys = ("command", "folder", "options", "limits")
    renamed = any(all(a.get(key) == b[key] for key in keys) for a in gone for b in come)
    return len(old) - len(gone) >= 2 and not renamed


def _change(what: str, before: object, now: object) -> str:
    was, is_now = (json.dumps(value, ensure_ascii=False) for value in (before, now))
    return printable(f"{what}: {was} before, {is_now} now")
