"""Swiss pairing: each round, entrants with similar scores meet, if they have not met yet."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain

from msgspec import Struct

Pairing = tuple[str, str]

SEARCH_STEPS = 100_000


class Round(Struct, frozen=True):
    pairings: Sequence[Pairing]
    bye: str | None = None


def pair_round(
    points: Mapping[str, float],
    earlier: Sequence[Round],
    seed: int | str,
    apart: Set[frozenset[str]] = frozenset(),
) -> Round:
    """Pair everybody in `points`. Entrants with equal points are put in a random order.

    The pairs in `apart` cannot play each other. They are made only of entrants that are left over.
    """
    ranking = sorted(points, key=lambda name: (-points[name], random_key(name, seed), name))
    before = [frozenset(pairing) for round_ in earlier for pairing in round_.pairings]
    met, byes = {*before, *apart}, _bye_candidates(ranking, earlier)
    steps = iter(range(SEARCH_STEPS))
    for bye in byes:
        pairings = _pair_without_rematches([name for name in ranking if name != bye], met, steps)
        if pairings is not None:
            return Round(pairings, bye)
    # Those with the fewest possible opponents choose first, and among them those who played least.
    ruled_out = Counter[str | None](chain(*apart))
    played = Counter(name for pair in before if apart and pair not in apart for name in pair)
    bye = max(byes, key=ruled_out.__getitem__)
    ranking = [name for name in ranking if name != bye]
    turns = sorted(ranking, key=lambda name: (-ruled_out[name], played[name]))
    return Round(_pair_greedily(ranking, turns, met, apart), bye)


def random_key(name: str, seed: int | str) -> float:
    return random.Random(f"{seed} {name}").random()


def _bye_candidates(ranking: list[str], earlier: Sequence[Round]) -> list[str | None]:
    """Who may sit out: those who have done so least, from the bottom of the table up."""
    if len(ranking) % 2 == 0:
        return [None]
    byes = Counter(round_.bye for round_ in earlier)
    fewest = min(byes[name] for name in ranking)
    return [name for name in reversed(ranking) if byes[name] == fewest]


def _pair_without_rematches(
    ranking: list[str], met: set[frozenset[str]], steps: Iterator[int]
) -> list[Pairing] | None:
    """Give the leader the best opponent that lets the rest be paired. `steps` limits the search."""
    if not ranking:
        return []
    leader, *others = ranking
    for opponent in others:
        if frozenset((leader, opponent)) in met:
            continue
        if next(steps, None) is None:
            break
        rest = _pair_without_rematches([name for name in others if name != opponent], met, steps)
        if rest is not None:
            return [(leader, opponent), *rest]
    return None


def _pair_greedily(
    ranking: list[str], turns: list[str], met: set[frozenset[str]], apart: Set[frozenset[str]]
) -> list[Pairing]:
    """The last resort: in turn, each takes the best opponent that is left. Some may meet again."""
    places, pairings = {name: place for place, name in enumerate(ranking)}, []
    for leader in (name for name in turns if name in places):
        place = places.pop(leader)
        costs = {
            name: ((pair := frozenset((leader, name))) in apart, pair in met, abs(other - place))
            for name, other in places.items()
        }
        opponent = min(costs, key=costs.__getitem__)
        del places[opponent]
        pairings.append((leader, opponent))
    return pairings
