"""A match or tournament: everything that decides which games are played, and how."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, repeat
from pathlib import Path

from velha_gui.referee import swiss
from velha_gui.referee.errors import Mistake
from velha_gui.referee.limits import Limits, Patience
from velha_gui.referee.names import names_for
from velha_gui.referee.openings import Opening, read_openings, seeded_openings, usual_plies
from velha_gui.referee.settings import DEFAULTS, LIMITS, Values, overlay
from velha_gui.results.sprt import Sprt
from velha_protocol import Game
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
    game: Game
    entrants: dict[str, Entrant]
    games: int
    """For each pairing."""
    rounds: int | None
    openings: Openings
    seed: int
    patience: Patience
    sprt: Sprt | None

    @property
    def first(self) -> str | None:
        """The entrant under test, in the kinds of event that have one."""
        return next(iter(self.entrants)) if self.kind in ("match", "gauntlet") else None


def make_event(shared: Values, own: list[Values], sprt: Sprt | None = None) -> Event:
    """Fill in the defaults, and refuse what cannot be played."""
    if not 2 <= len(own) <= MOST_ENTRANTS:
        raise Mistake(f"a tournament takes 2 to {MOST_ENTRANTS} entrants, not {len(own)}")
    values = overlay(DEFAULTS, shared)
    usual_games = 100_000 if sprt else 100 if values["format"] == "match" else 2
    return Event(
        kind=values["format"],
        game=values["game"],
        entrants={
            name: _entrant(name, overlay(values, entrant))
            for name, entrant in zip(entrant_names(own), own, strict=True)
        },
        games=values.get("games", usual_games),
        rounds=_rounds(values, len(own)),
        openings=_openings(values),
        seed=values["seed"],
        patience=Patience(values["margin"], values["move-cap"], values["startup"]),
        sprt=sprt,
    )


def entrant_names(own: list[Values]) -> list[str]:
    return names_for([each["command"] for each in own], [each.get("name") for each in own])


def _entrant(name: str, values: Values) -> Entrant:
    folder = values.get("folder")
    return Entrant(
        name=name,
        command=tuple(values["command"]),
        folder=folder and folder.absolute(),
        options=tuple(values["options"].items()),
        limits=Limits(**{limit: values.get(limit) for limit in LIMITS}),
        memory=values["memory"],
        protocol=values["protocol"],
    )


def _rounds(values: Values, entrants: int) -> int | None:
    if values["format"] != "swiss":
        if "rounds" in values:
            raise Mistake("rounds are for the swiss format; otherwise give the games of a pairing")
        return None
    rounds: int = values.get("rounds", swiss.usual_rounds(entrants))
    if rounds > swiss.most_rounds(entrants):
        most = swiss.most_rounds(entrants)
        raise Mistake(f"{entrants} entrants can play at most {most} Swiss rounds, not {rounds}")
    return rounds


def _openings(values: Values) -> Openings:
    game = values["game"]
    if "openings" in values:
        return Openings(*read_openings(values["openings"], game), asked_for=True)
    plies = values.get("opening-plies", usual_plies(game))
    openings = Openings(plies=plies, asked_for="opening-plies" in values)
    if next(openings.stream(game, values["seed"]), None) is not None:
        return openings
    if openings.asked_for:
        raise Mistake(f"found no opening of {plies} plies that leaves {game} open: ask for fewer")
    return Openings()
