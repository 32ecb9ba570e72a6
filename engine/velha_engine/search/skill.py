"""The ladder of the `Skill` option: what each step below full strength lacks.

Matches at n=4 and n=5 chose the numbers, so that each step scores about 70% against the one
below. A change to the search or to a network calls for `tests/benchmarks/ladder.py` again.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from velha_engine.search.heuristic import Heuristic
from velha_protocol import Game, Info, Limit, Move, Score
from velha_protocol.server import Report

CANDIDATES = 8
"""A step with `noise` chooses among this many of the best moves."""


class LimitedSearch(NamedTuple):
    """A step that searches, but not far."""

    nodes: int
    plies: int | None = None
    noise: int = 0
    """The standard deviation of a random error in each move's score, in `cp`."""

    def within(self, limit: Limit) -> Limit:
        nodes = self.nodes if limit.nodes is None else min(self.nodes, limit.nodes)
        plies = min(filter(None, (self.plies, limit.plies)), default=None)
        return replace(limit, nodes=nodes, plies=plies)

    def choose(self, search: Callable[[Report, int], Move], rng: Random, report: Report) -> Move:
        """The move that seems best after `search`, which is told how many moves to rank."""
        if not self.noise:
            return search(report, 1)
        ranks: dict[int | None, Info] = {}
        search(lambda info: ranks.update({info.multipv: info}), CANDIDATES)

        def noisy_score(info: Info) -> Score:
            score = info.score or Score("cp")
            if score.outcome in ("win", "loss"):
                return score
            return Score("cp", score.value + round(rng.gauss(0, self.noise)))

        chosen = max(ranks.values(), key=noisy_score)
        report(replace(chosen, multipv=None))
        return chosen.pv[0]


_ENOUGH = 10_000
"""Nodes for a step whose limit is its plies."""

_SMALL_BOARDS: tuple[Heuristic | LimitedSearch, ...] = (
    Heuristic(oversight=2.0, planning=0, noise=4),
    Heuristic(oversight=1.1, planning=0, noise=3),
    Heuristic(oversight=0.65, planning=0, noise=2.3),
    Heuristic(oversight=0.35, planning=0, noise=1.7),
    Heuristic(oversight=0.21, planning=0.1, noise=1.4),
    Heuristic(oversight=0.12, planning=0.25, noise=1.1),
    Heuristic(oversight=0.055, planning=0.5, noise=1.0),
    Heuristic(oversight=0.02, planning=0.75, noise=0.7),
    LimitedSearch(_ENOUGH, plies=1, noise=150),
    LimitedSearch(_ENOUGH, plies=1, noise=85),
    LimitedSearch(_ENOUGH, plies=1, noise=10),
    *map(LimitedSearch, (45, 105, 270, 900, 2500, 7500, 23_000, 80_000)),
)
# A longer game has more chances to go wrong, so the same change in oversight counts for more.
_LARGE_BOARDS: tuple[Heuristic | LimitedSearch, ...] = (
    Heuristic(oversight=1.7, planning=0, noise=4),
    Heuristic(oversight=1.1, planning=0, noise=3),
    Heuristic(oversight=0.78, planning=0, noise=2.5),
    Heuristic(oversight=0.55, planning=0, noise=2.1),
    Heuristic(oversight=0.37, planning=0, noise=1.8),
    Heuristic(oversight=0.24, planning=0.05, noise=1.5),
    Heuristic(oversight=0.16, planning=0.2, noise=1.2),
    Heuristic(oversight=0.1, planning=0.35, noise=1.0),
    Heuristic(oversight=0.05, planning=0.55, noise=0.95),
    Heuristic(oversight=0.028, planning=0.7, noise=0.8),
    Heuristic(oversight=0.014, planning=0.83, noise=0.65),
    Heuristic(oversight=0.006, planning=0.92, noise=0.5),
    Heuristic(oversight=0, planning=1, noise=0.3),
    LimitedSearch(_ENOUGH, plies=2, noise=24),
    LimitedSearch(_ENOUGH, plies=2, noise=8),
    *map(LimitedSearch, (125, 750, 4500, 24_000)),
)
_SMALL_CELLS, _PEGS_MEASURED = 64, 25


def step_for(skill: int, game: Game) -> Heuristic | LimitedSearch:
    """On a board with more pegs than n=5, it takes more nodes to see as far."""
    step = (_SMALL_BOARDS if game.cells <= _SMALL_CELLS else _LARGE_BOARDS)[skill - 1]
    if isinstance(step, Heuristic):
        return step
    pegs = max(game.width * game.length, _PEGS_MEASURED)
    return step._replace(nodes=step.nodes * pegs // _PEGS_MEASURED)
