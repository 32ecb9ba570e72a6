"""Who stands where, and why. Nothing here depends on the order of entry or of the games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from velha_gui.results.tally import Tally, Totals
from velha_protocol.records import FORFEITS

Field = Mapping[str, Totals]


@dataclass(frozen=True)
class Standing:
    """One line of the table. `tie_break` is what placed it among those on the same points."""

    rank: int
    name: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    bye_points: float
    score: float | None
    tie_break: str | None
    tie_break_value: float | None
    forfeits: dict[str, int]
    ms_per_move: float | None
    out_of_turn_ms: float
    elo: float | None = None
    elo_error: float | None = None


def _head_to_head(field: Field, name: str, tied: Sequence[str]) -> float:
    met = all(a == b or b in field[a].against for a in tied for b in tied)
    return sum(field[name].against[other].points for other in tied if other != name) if met else 0


def _sonneborn_berger(field: Field, name: str, tied: Sequence[str]) -> float:
    return sum(won.points * field[other].points for other, won in field[name].against.items())


def _buchholz(field: Field, name: str, tied: Sequence[str]) -> float:
    return sum(field[other].points for other in field[name].against)


@dataclass(frozen=True)
class _TieBreak:
    name: str
    value: Callable[[Field, str, Sequence[str]], float]
    more_is_better: bool = True


_TIE_BREAKS = (
    _TieBreak("head-to-head", _head_to_head),
    _TieBreak("Sonneborn-Berger", _sonneborn_berger),
    _TieBreak("Buchholz", _buchholz),
    _TieBreak("wins", lambda field, name, _: field[name].total.wins),
    _TieBreak("forfeits", lambda field, name, _: field[name].forfeits.total(), False),
)
TIE_BREAKS = tuple(tie_break.name for tie_break in _TIE_BREAKS)


@dataclass(frozen=True)
class _Place:
    names: list[str]
    tie_break: str | None = None
    value: float | None = None


def standings(tally: Tally) -> list[Standing]:
    """Best first, without ratings: cheap enough to draw while games are running."""
    field = tally.entrants
    table: list[Standing] = []
    for _, level in _grouped({name: entrant.points for name, entrant in field.items()}):
        for place in _separate(field, _Place(level)):
            rank = len(table) + 1
            table += [_standing(rank, name, field[name], place) for name in place.names]
    return table


def _separate(field: Field, place: _Place) -> Iterator[_Place]:
    """Split a tie by the first rule that can; those still level begin the rules again."""
    if len(place.names) == 1:
        yield place
        return
    for rule in _TIE_BREAKS:
        values = {name: rule.value(field, name, place.names) for name in place.names}
        groups = _grouped(values, rule.more_is_better)
        if len(groups) > 1:
            for value, names in groups:
                yield from _separate(field, _Place(names, rule.name, value))
            return
    yield _Place(place.names, "shared")


def _grouped(values: dict[str, float], descending: bool = True) -> list[tuple[float, list[str]]]:
    ordered = sorted(sorted(values), key=values.__getitem__, reverse=descending)
    return [(value, list(names)) for value, names in groupby(ordered, values.__getitem__)]


def _standing(rank: int, name: str, entrant: Totals, place: _Place) -> Standing:
    total = entrant.total
    return Standing(
        rank=rank,
        name=name,
        points=entrant.points,
        games=total.games,
        wins=total.wins,
        draws=total.draws,
        losses=total.losses,
        bye_points=entrant.bye_points,
        score=total.points / total.games if total.games else None,
        tie_break=place.tie_break if total.games else None,
        tie_break_value=place.value,
        forfeits={cause: entrant.forfeits[cause] for cause in FORFEITS},
        ms_per_move=entrant.thinking_ms / entrant.timed_moves if entrant.timed_moves else None,
        out_of_turn_ms=entrant.out_of_turn_ms,
    )
