"""The standings, with tie-breaks. They do not depend on the order of entry or of the games."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from velha_gui.results.ratings import Rating, ratings
from velha_gui.results.restrictions import ColorName
from velha_gui.results.tally import Tally, Totals
from velha_protocol.records import FORFEITS

_Entrants = Mapping[str, Totals]
Steps = tuple[tuple[str, float | None], ...]

SHARED = "shared"
_UNRANKED = -1
"""Below every adjusted score."""


class Standing(Struct, frozen=True):
    """One line of the table. All fields but the last are keys of the JSON output."""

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
    elo: float | None
    elo_error: float | None
    late_moves: int
    stray_moves: int
    withdrawn: bool
    never_moved: bool
    adjusted_score: float | None
    """It decides the places in an uneven event. Otherwise it is None."""
    only_color: ColorName | None
    skips_boards: bool
    tie_break_steps: Steps
    """Each rule that split its tie, with its value under that rule. The last is `tie_break`."""

    @property
    def is_restricted(self) -> bool:
        return bool(self.only_color or self.skips_boards)


def _head_to_head(field: _Entrants, tied: Sequence[str]) -> list[float]:
    if not all(a == b or b in field[a].against for a in tied for b in tied):
        return [0] * len(tied)
    return [sum(field[a].against[b].points for b in tied if b != a) for a in tied]


def _sonneborn_berger(field: _Entrants, tied: Sequence[str]) -> list[float]:
    return [sum(won.points * field[b].points for b, won in field[a].against.items()) for a in tied]


def _buchholz(field: _Entrants, tied: Sequence[str]) -> list[float]:
    return [sum(field[b].points for b in field[a].against) for a in tied]


TIE_BREAKS: dict[str, Callable[[_Entrants, Sequence[str]], Sequence[float]]] = {
    "head-to-head": _head_to_head,
    "Sonneborn-Berger": _sonneborn_berger,
    "Buchholz": _buchholz,
    "wins": lambda field, tied: [field[a].total.wins for a in tied],
    "forfeits": lambda field, tied: [field[a].forfeits.total() for a in tied],
}
"""In the order in which they are tried. More is better, except for forfeits."""


def standings(
    tally: Tally, board: str | None = None, *, with_ratings: bool = False
) -> list[Standing]:
    """Best first, and those who withdrew last. Without ratings, it is cheap to draw often."""
    field = tally.scored(board)
    merits, is_uneven = merits_of(tally, board), tally.is_uneven
    share = tally.whites_share(board, imaginary_draws=2) if is_uneven else 0.5  # never 0 or 1
    rated = _ratings(field, share) if with_ratings else {}
    adjusted = {name: merits[name] for name in field if is_uneven and merits[name] != _UNRANKED}
    table: list[Standing] = []
    for have_left in False, True:
        group = (name for name in field if (name in tally.plan.withdrawn) == have_left)
        for _, tied in _grouped({name: merits[name] for name in group}):
            for names, steps in _break_tie(field, tied, (), is_uneven):
                rank = len(table) + 1
                table += [
                    _row(rank, name, field[name], steps, rated.get(name), adjusted.get(name), tally)
                    for name in names
                ]
    return table


def merits_of(tally: Tally, board: str | None = None) -> dict[str, float]:
    """What ranks the entrants: points, or in an uneven event the adjusted score."""
    field = tally.scored(board)
    if not tally.is_uneven:
        return {name: each.points for name, each in field.items()}
    share = tally.whites_share(board)
    scored = (n for n in field if field[n].total.games and not tally.entrants[n].never_moved)
    return dict.fromkeys(field, _UNRANKED) | {n: field[n].adjusted_score(share) for n in scored}


def _ratings(field: _Entrants, whites_share: float) -> dict[str, Rating]:
    first_move = math.log(whites_share / (1 - whites_share))

    def head_start(name: str, opponent: str) -> float:
        return first_move * field[name].extra_whites[opponent] / field[name].against[opponent].games

    return ratings({name: each.distinct for name, each in field.items()}, head_start)


def _break_tie(
    field: _Entrants, tied: list[str], steps: Steps, is_uneven: bool
) -> Iterator[tuple[list[str], Steps]]:
    """Each place in turn: who has it, and the tie-breaks that gave it to them.

    The first rule that can split the tie does so. Those who are still tied start from the top.
    Every rule is a sum, so in an uneven event it compares only entrants with equally many games.
    """
    if len(tied) == 1:
        yield tied, steps
        return
    is_comparable = not is_uneven or len({field[name].total.games for name in tied}) == 1
    for rule, values in TIE_BREAKS.items() if is_comparable else ():
        groups = _grouped(dict(zip(tied, values(field, tied), strict=True)), rule != "forfeits")
        if len(groups) > 1:
            for value, names in groups:
                yield from _break_tie(field, names, (*steps, (rule, value)), is_uneven)
            return
    yield tied, (*steps, (SHARED, None))


def _grouped(values: dict[str, float], descending: bool = True) -> list[tuple[float, list[str]]]:
    ordered = sorted(sorted(values), key=values.__getitem__, reverse=descending)
    return [(value, list(names)) for value, names in groupby(ordered, values.__getitem__)]


def _row(
    rank: int,
    name: str,
    entrant: Totals,
    steps: Steps,
    rating: Rating | None,
    adjusted_score: float | None,
    tally: Tally,
) -> Standing:
    total = entrant.total
    rule, value = steps[-1] if steps else (None, None)
    return Standing(
        rank=rank,
        name=name,
        points=entrant.points,
        games=total.games,
        wins=total.wins,
        draws=total.draws,
        losses=total.losses,
        bye_points=entrant.byes,
        score=total.points / total.games if total.games else None,
        tie_break=rule if total.games else None,
        tie_break_value=value,
        forfeits={cause: entrant.forfeits[cause] for cause in FORFEITS},
        ms_per_move=entrant.thinking_ms / entrant.timed_moves if entrant.timed_moves else None,
        out_of_turn_ms=entrant.out_of_turn_ms,
        elo=rating.elo if rating else None,
        elo_error=rating.error if rating else None,
        late_moves=entrant.late_moves,
        stray_moves=entrant.stray_moves,
        withdrawn=name in tally.plan.withdrawn,
        never_moved=tally.entrants[name].never_moved,
        adjusted_score=adjusted_score,
        only_color=tally.entrants[name].only_color,
        skips_boards=tally.entrants[name].skips_boards,
        tie_break_steps=steps if total.games else (),
    )
