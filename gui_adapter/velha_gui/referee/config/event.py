"""A match or tournament: everything that decides which games are played, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, repeat
from pathlib import Path
from typing import Self

from velha_gui.entrants.commands import in_sandbox
from velha_gui.entrants.limits import Limits, Patience
from velha_gui.entrants.names import names_for
from velha_gui.errors import Mistake
from velha_gui.referee.config.openings import Opening, read_openings, seeded_openings, usual_plies
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.results.sprt import Sprt
from velha_protocol import EngineStartError, Game
from velha_protocol.client import Protocol

MOST_ENTRANTS = 500


@dataclass(frozen=True)
class Entrant:
    name: str
    command: tuple[str, ...]
    folder: Path | None
    options: tuple[tuple[str, str], ...]
    limits: Limits
    memory: int
    """Megabytes for the engine and all its children together; 0 for no cap."""
    protocol: Protocol
    id: str | None = None
    """The student's, for a gradebook."""
    version: str | None = None
    """When it changes, the entrant's games are played again."""
    is_sandboxed: bool = False
    sees_folder: bool = False
    """In the sandbox. Otherwise it sees only the files that its command names."""

    def launch(self) -> Sequence[str]:
        """The command that starts it on this machine."""
        if not self.command:
            raise EngineStartError("not started: it has withdrawn")
        if not self.is_sandboxed:
            return self.command
        return in_sandbox(self.command, self.folder, self.sees_folder)

    @classmethod
    def withdrawn(cls, name: str) -> Self:
        """Stands in for one that a Swiss round had paired already."""
        return cls(name, (), None, (), Limits(), 0, "auto")


@dataclass(frozen=True)
class Openings:
    """Those of a file if there are any, else random ones of `plies` plies."""

    listed: Sequence[Opening] = ()
    repeats: int = 0
    plies: int = 0
    asked_for: bool = False

    def __bool__(self) -> bool:
        return bool(self.listed or self.plies)

    def stream(self, game: Game, seed: int) -> Iterator[Opening]:
        if self.listed:
            return cycle(self.listed)
        return seeded_openings(game, self.plies, seed) if self.plies else repeat(())


@dataclass(frozen=True)
class Event:
    kind: str
    """`match`, or one of a tournament's formats."""
    boards: dict[Game, Openings]
    entrants: dict[str, Entrant]
    games: int
    """For each pairing, on each board."""
    rounds: int | None
    rounds_asked_for: bool
    seed: int
    patience: Patience
    sprt: Sprt | None

    @property
    def first(self) -> str | None:
        """The entrant under test, in the kinds of event that have one."""
        return next(iter(self.entrants)) if self.kind in ("match", "gauntlet") else None


def make_event(
    shared: EventSettings,
    own: list[EntrantSettings],
    kind: str = "",
    sprt: Sprt | None = None,
    private: Sequence[Path] = (),
) -> Event:
    """Fill in what depends on the rest, and refuse what cannot be played."""
    check_entrant_count(len(own))
    return Event(
        kind=kind or shared.format,
        boards={game: _openings(shared, game) for game in shared.boards},
        entrants=make_entrants(shared, own, private),
        games=shared.games or (100_000 if sprt else 100 if kind == "match" else 2),
        rounds=_rounds(shared, len(own)),
        rounds_asked_for=bool(shared.rounds),
        seed=shared.seed,
        patience=shared.patience,
        sprt=sprt,
    )


def check_entrant_count(count: int) -> None:
    if not 2 <= count <= MOST_ENTRANTS:
        raise Mistake(f"a tournament takes 2 to {MOST_ENTRANTS} entrants, not {count}")


def entrant_names(own: list[EntrantSettings]) -> list[str]:
    return names_for([each.command for each in own], [each.name for each in own])


def make_entrants(
    shared: EventSettings, own: list[EntrantSettings], private: Sequence[Path]
) -> dict[str, Entrant]:
    """A sandbox shows no folder that holds another entrant's, or anything `private`."""
    places = [*private, *filter(None, (each.folder for each in own))] if shared.sandbox else []
    holders = {parent for path in places for parent in path.resolve().parents}
    holders |= {path.resolve() for path in private}
    entrants = {}
    for name, each in zip(entrant_names(own), own, strict=True):
        both, folder = shared.under(each), each.folder.absolute() if each.folder else None
        entrants[name] = Entrant(
            name=name,
            command=each.command,
            folder=folder,
            options=tuple(both.options.items()),
            limits=both.limits or Limits(movetime=1000),
            memory=both.memory,
            protocol=both.protocol,
            id=each.id,
            version=each.version,
            is_sandboxed=shared.sandbox,
            sees_folder=bool(shared.sandbox and folder and folder.resolve() not in holders),
        )
    return entrants


def _rounds(shared: EventSettings, entrants: int) -> int | None:
    if shared.format != "swiss":
        if shared.rounds:
            raise Mistake("rounds are for the swiss format; otherwise give the games of a pairing")
        return None
    most = entrants - 1 + entrants % 2  # by then everybody has met everybody
    if shared.rounds and shared.rounds > most:
        raise Mistake(
            f"{entrants} entrants can play at most {most} Swiss rounds, not {shared.rounds}"
        )
    # Enough to leave one entrant unbeaten, and two more to sort the places below.
    return shared.rounds or min((entrants - 1).bit_length() + 2, most)


def _openings(shared: EventSettings, game: Game) -> Openings:
    asked = shared.opening_plies
    if shared.openings:
        return Openings(*read_openings(shared.openings, game), asked_for=True)
    openings = Openings(
        plies=usual_plies(game) if asked is None else asked, asked_for=asked is not None
    )
    if next(openings.stream(game, shared.seed), None) is not None:
        return openings
    if openings.asked_for:
        raise Mistake(f"found no opening of {asked} plies that leaves {game} open: ask for fewer")
    return Openings()
