"""Which games an event has. The same event always gives the same games the same numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count

from velha_gui.referee.config.event import Event
from velha_gui.referee.config.openings import Opening
from velha_gui.referee.pairing.swiss import Pairing


@dataclass(frozen=True)
class Bye:
    """Who sits out a Swiss round, for the points of a pairing won."""

    name: str
    points: int


@dataclass(frozen=True)
class Fixture:
    """A game still to be played."""

    id: int
    pair: int
    round: int
    white: str
    black: str
    opening: Opening
    bye: Bye | None


class Schedule:
    """Hands out the fixtures lazily, so that a long event needs no more memory than a short."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._openings = event.openings.stream(event.game, event.seed)
        self._ids = count(1)
        self._pairs = count(1)

    def fixtures(
        self, pairings: Sequence[Pairing], swiss_round: int | None = None, bye: str | None = None
    ) -> Iterator[Fixture]:
        """Every pairing plays the same opening with both colours before any plays the next."""
        rest = Bye(bye, self._event.games) if bye else None
        for lap, played in enumerate(range(0, self._event.games, 2), start=1):
            opening = next(self._openings)
            for board, (one, other) in enumerate(pairings):
                pair = next(self._pairs)
                colours = [(one, other), (other, one)]
                if board % 2:  # so that an odd number of games does not always favour `one`
                    colours.reverse()
                for white, black in colours[: self._event.games - played]:
                    round_ = swiss_round or lap
                    yield Fixture(next(self._ids), pair, round_, white, black, opening, rest)


def fixed_pairings(event: Event) -> list[Pairing]:
    """Who meets whom, unless the event is Swiss. One entrant stays seated while others come."""
    names = sorted(event.entrants)
    if event.first is None:
        return list(combinations(names, 2))
    return [(event.first, name) for name in names if name != event.first]


def total_games(event: Event) -> int:
    if event.rounds:
        return event.rounds * (len(event.entrants) // 2) * event.games
    return len(fixed_pairings(event)) * event.games
