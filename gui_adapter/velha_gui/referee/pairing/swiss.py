"""Swiss pairing: each round, entrants with similar scores meet, if they have not met yet."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

Pairing = tuple[str, str]

SEARCH_STEPS = 100_000


class Round(Struct, frozen=True):
    pairings: Sequence[Pairing]
    bye: str | None = None


def pair_round(points: Mapping[str, float], earlier: Sequence[Round], seed: int | str) -> Round:
    """Pair everybody in `points`. Entrants with equal points are put in a random order."""
    ranking = sorted(points, key=lambda name: (-points[name], random_key(name, seed), name))
    met = {frozenset(pairing) for round_ in earlier for pairing in round_.pairings}
    byes = _bye_candidates(ranking, earlier)
    steps = iter(range(SEARCH_STEPS))
    for bye in byes:
        pairings = _pair_without_rematches([name for name in ranking if name != bye], met, steps)
        if pairings is not None:
            return Round(pairings, bye)
    return Round(_pair_greedily([name for name in ranking if name != byes[0]], met), byes[0])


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


def _pair_greedily(ranking: list[str], met: set[frozenset[str]]) -> list[Pairing]:
    """The last resort, when nearly everybody has met: some meet again."""
    pairings = []
    while ranking:
        leader = ranking.pop(0)
        not_met = (name for name in ranking if frozenset((leader, name)) not in met)
        opponent = next(not_met, ranking[0])
        ranking.remove(opponent)
        pairings.append((leader, opponent))
    return pairings
