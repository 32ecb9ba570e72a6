"""A match or tournament: everything that decides which games are played, and how."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Timeouts
from velha_gui.errors import InputError
from velha_gui.referee.config.entrants import make_entrants
from velha_gui.referee.config.openings import Openings, default_plies, read_openings
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.results.played_game import COLORS
from velha_gui.results.restrictions import UNRESTRICTED, Restriction
from velha_gui.results.sprt import Sprt
from velha_protocol import Color, Game

MAX_ENTRANTS = 500


class Event(Struct, frozen=True):
    kind: str
    """`match`, or one of a tournament's formats."""
    boards: dict[Game, Openings]
    entrants: dict[str, Entrant]
    games: int
    """For each pairing, on each board."""
    rounds: int | None
    rounds_asked_for: bool
    seed: int
    timeouts: Timeouts
    sprt: Sprt | None

    @property
    def first(self) -> str | None:
        """The entrant under test, in the kinds of event that have one."""
        return next(iter(self.entrants)) if self.kind in ("match", "gauntlet") else None

    @property
    def restrictions(self) -> dict[str, Restriction]:
        """What the entrants' programs cannot play."""
        found = {}
        for name, entrant in self.entrants.items():
            program = entrant.program
            color = None if program.colors[1:] else COLORS[list(Color).index(program.colors[0])]
            skipped = tuple(str(game) for game in self.boards if not program.plays(game))
            found[name] = Restriction(color, skipped)
        return {name: each for name, each in found.items() if each != UNRESTRICTED}

    def pairing_seed(self, checksums: Iterable[str]) -> str:
        """With the seed and the names alone, a student could work out who each opponent was.

        So the checksums of the programs' files go in too.
        """
        versions = (each.version or "" for each in self.entrants.values())
        return str(self.seed) + "".join(sorted([*versions, *checksums]))


def make_event(
    shared: EventSettings,
    own: list[EntrantSettings],
    kind: str = "",
    sprt: Sprt | None = None,
    private: Sequence[Path] = (),
) -> Event:
    """Fill in the defaults that depend on other settings, and refuse an impossible event."""
    check_entrant_count(len(own))
    return Event(
        kind=kind or shared.format,
        boards={game: _openings(shared, game) for game in shared.boards},
        entrants=make_entrants(shared, own, private),
        games=shared.games or (100_000 if sprt else 100 if kind == "match" else 2),
        rounds=_rounds(shared, len(own)),
        rounds_asked_for=bool(shared.rounds),
        seed=shared.seed,
        timeouts=shared.timeouts,
        sprt=sprt,
    )


def check_entrant_count(count: int) -> None:
    if not 2 <= count <= MAX_ENTRANTS:
        raise InputError(f"a tournament takes 2 to {MAX_ENTRANTS} entrants, not {count}")


def _rounds(shared: EventSettings, entrants: int) -> int | None:
    asked, most = shared.rounds, entrants - 1 + entrants % 2  # by then everybody has met
    if asked and shared.format != "swiss":
        raise InputError("rounds are for the swiss format; otherwise give the games of a pairing")
    if asked and asked > most:
        raise InputError(f"{entrants} entrants can play at most {most} Swiss rounds, not {asked}")
    if asked or shared.format != "swiss":
        return asked
    # Enough to leave one entrant unbeaten, and two more to sort the places below.
    return min((entrants - 1).bit_length() + 2, most)


def _openings(shared: EventSettings, game: Game) -> Openings:
    if shared.openings:
        return Openings(*read_openings(shared.openings, game), asked_for=True)
    plies = default_plies(game) if shared.opening_plies is None else shared.opening_plies
    openings = Openings(plies=plies, asked_for=shared.opening_plies is not None)
    if next(openings.stream(game, shared.seed), None) is not None:
        return openings
    if openings.asked_for:
        cause = f"found no opening of {plies} plies that leaves {game} open"
        raise InputError(f"{cause}: ask for fewer")
    return Openings()
