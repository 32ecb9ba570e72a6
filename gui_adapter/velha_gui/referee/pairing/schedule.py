"""Which games an event has. The same event always gives the same games the same numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, islice, product

from msgspec import Struct

from velha_gui.referee.config.event import Event
from velha_gui.referee.config.openings import Opening
from velha_gui.referee.pairing.swiss import Pairing, Round, random_key
from velha_gui.results.played_game import COLORS
from velha_gui.results.restrictions import Restrictions, can_play, games_between
from velha_protocol import Game


class Participants(Struct):
    """Everybody who has entered an event, and the decisions that were made about them."""

    arrivals: list[list[str]]
    """The first entrants, then each batch of late ones. Those who withdraw keep their place, and
    so every game keeps its number."""
    rounds: list[Round]
    """Swiss pairings, stored so that replaying some games cannot undo the later rounds."""
    without_openings: list[str]
    """Their games start from the empty board."""
    entered_as: dict[str, str]
    """The first name of each entrant whose name was corrected. It decides the games' numbers."""
    restrictions: Restrictions

    @property
    def everybody(self) -> list[str]:
        return list(chain(*self.arrivals))


class Bye(Struct, frozen=True):
    """Who sits out a Swiss round. It scores as if it had won every game that it could play."""

    name: str
    points: int


class Fixture(Struct, frozen=True):
    """A game still to be played."""

    id: int
    pair: int
    round: int
    game: Game
    white: str
    black: str
    opening: Opening
    bye: Bye | None
    options: dict[str, dict[str, int]] = {}
    """By the entrant's name, options that are set anew for this game."""
    skips: dict[str, str] = {}
    """By colour, for the record: what a side skips, if it cannot play every game."""


class Schedule:
    """Makes each fixture only when it is needed, so that a long event takes no more memory."""

    def __init__(self, event: Event, participants: Participants, seed: str) -> None:
        self._event, self._participants = event, participants
        drawn = sorted(participants.everybody, key=lambda name: random_key(name, seed))
        self._lots = {name: lot for lot, name in enumerate(drawn)}
        self._ids = count(1)
        self._pairs = count(1)
        self._rewind_openings()

    def swiss_fixtures(self, number: int) -> Iterator[Fixture]:
        """The games of a Swiss round that has been paired. Ask for each round once, in order."""
        round_ = self._participants.rounds[number - 1]
        return self._fixtures(round_.pairings, number, round_.bye)

    def fixed_fixtures(self) -> Iterator[Fixture]:
        """The games of any other format. Late entrants play the same openings, after the rest."""
        for pairings in fixed_pairings(self._event, self._participants):
            self._rewind_openings()
            for fixture in self._fixtures(pairings, None, None):
                if fixture.white in self._event.entrants and fixture.black in self._event.entrants:
                    yield fixture

    def _rewind_openings(self) -> None:
        boards, seed = self._event.boards, self._event.seed
        self._openings = {game: openings.stream(game, seed) for game, openings in boards.items()}

    def _fixtures(
        self, pairings: Sequence[Pairing], swiss_round: int | None, idle: str | None
    ) -> Iterator[Fixture]:
        """Every pairing plays the same opening with both colours before any plays the next.

        `idle` is the entrant with a bye.
        """
        games, unable = self._event.games, set(self._participants.without_openings)
        # In an odd number of games, colours by the order of the names would unmask the pseudonyms.
        by_lot = self._event.kind == "round-robin" and len(self._lots) > 2
        restrictions = self._participants.restrictions
        for cycle, played in enumerate(range(0, games, 2), start=1):
            for game, openings in self._openings.items():
                opening = next(openings)
                points = games_between(restrictions, idle, "", [str(game)], games) if idle else 0
                bye = Bye(idle, points) if idle and points else None
                for index, (one, other) in enumerate(pairings):
                    pair, round_ = next(self._pairs), swiss_round or cycle
                    moves = () if unable & {one, other} else opening
                    colours = [(one, other), (other, one)]
                    is_single = games - played == 1
                    if self._is_drawn_as_black(one, other) if is_single and by_lot else index % 2:
                        colours.reverse()
                    numbers = [next(self._ids) for _ in colours[: games - played]]
                    # A game that cannot be played keeps its number, for a repaired program.
                    possible = (
                        each for each in colours if can_play(restrictions, *each, str(game))
                    )
                    for sides in islice(possible, len(numbers)):
                        number = numbers[0 if is_single else colours.index(sides)]
                        skips = self._skips(sides)
                        yield Fixture(number, pair, round_, game, *sides, moves, bye, skips=skips)

    def _skips(self, sides: Pairing) -> dict[str, str]:
        known = self._participants.restrictions
        return {
            c: known[name].skips for c, name in zip(COLORS, sides, strict=True) if name in known
        }

    def _is_drawn_as_black(self, one: str, other: str) -> bool:
        """Everybody is White against half of the others."""
        own, theirs = self._lots[one], self._lots[other]
        return (own < theirs) == ((own + theirs) % 2 == 0)


def fixed_pairings(event: Event, participants: Participants) -> Iterator[list[Pairing]]:
    """For each batch of arrivals, its pairings: with each other, and with earlier entrants."""
    earlier: list[str] = []
    for arrivals in participants.arrivals:
        batch = sorted(arrivals, key=lambda name: participants.entered_as.get(name, name))
        if event.first is None:
            yield [*product(batch, earlier), *combinations(batch, 2)]
        else:
            yield [(event.first, name) for name in batch if name != event.first]
        earlier += batch


def last_number(event: Event, participants: Participants) -> int:
    """The highest number that a game can have. Withdrawals and restrictions leave gaps."""
    if event.rounds:
        unpaired = (event.rounds - len(participants.rounds)) * (len(event.entrants) // 2)
        pairings = unpaired + sum(len(each.pairings) for each in participants.rounds)
    else:
        pairings = sum(map(len, fixed_pairings(event, participants)))
    return pairings * event.games * len(event.boards)


def unable_to_meet(event: Event, restrictions: Restrictions) -> set[frozenset[str]]:
    """The pairs of entrants for which no colours and no board will do."""
    boards = list(map(str, event.boards))
    pairs = (pair for pair in combinations(event.entrants, 2) if restrictions.keys() & pair)
    return {frozenset(pair) for pair in pairs if not games_between(restrictions, *pair, boards, 1)}
