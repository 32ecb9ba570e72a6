"""The ladder of the `Skill` option: what each step below full strength lacks.

Matches chose the numbers, so that each step scores about 70% against the one below.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from velha_engine.search.eyesight import Eyesight
from velha_protocol import Game, Info, Limit, Move, Score
from velha_protocol.server import Report

CANDIDATES = 8
"""The moves among which a step that misjudges chooses."""


class Foresight(NamedTuple):
    """A step that searches, but not far."""

    nodes: int
    plies: int | None = None
    doubt: int = 0
    """The spread of its misjudgement of each move, on the scale of `cp`."""

    def within(self, limit: Limit) -> Limit:
        nodes = self.nodes if limit.nodes is None else min(self.nodes, limit.nodes)
        plies = min(filter(None, (self.plies, limit.plies)), default=None)
        return replace(limit, nodes=nodes, plies=plies)

    def choose(self, search: Callable[[Report, int], Move], chance: Random, report: Report) -> Move:
        """The move that seems best after `search`, which is told how many moves to rank."""
        if not self.doubt:
            return search(report, 1)
        ranks: dict[int | None, Info] = {}
        search(lambda info: ranks.update({info.multipv: info}), CANDIDATES)

        def seeming(info: Info) -> Score:
            score = info.score or Score("cp")
            if score.outcome in ("win", "loss"):
                return score
            return Score("cp", score.value + round(chance.gauss(0, self.doubt)))

        chosen = max(ranks.values(), key=seeming)
        report(replace(chosen, multipv=None))
        return chosen.pv[0]


STEPS: dict[int, Eyesight | Foresight] = {
    1: Eyesight(blindness=2.0, planning=0, whim=4),
    2: Eyesight(blindness=1.1, planning=0, whim=3),
    3: Eyesight(blindness=0.65, planning=0, whim=2.3),
    4: Eyesight(blindness=0.35, planning=0, whim=1.7),
    5: Eyesight(blindness=0.21, planning=0.1, whim=1.4),
    6: Eyesight(blindness=0.12, planning=0.25, whim=1.1),
    7: Eyesight(blindness=0.055, planning=0.5, whim=1.0),
    8: Eyesight(blindness=0.02, planning=0.75, whim=0.7),
    9: Foresight(nodes=9999, plies=1, doubt=140),
    10: Foresight(nodes=9999, plies=1, doubt=65),
    11: Foresight(nodes=9999, plies=1, doubt=10),
    12: Foresight(nodes=45),
    13: Foresight(nodes=110),
    14: Foresight(nodes=300),
    15: Foresight(nodes=950),
    16: Foresight(nodes=2700),
    17: Foresight(nodes=8000),
    18: Foresight(nodes=25000),
    19: Foresight(nodes=80000),
}


def step_for(skill: int, game: Game) -> Eyesight | Foresight:
    return STEPS[skill]
