"""Does the jobs. The threads of a process share one hash table, which outlasts each job.

So a job that gives up has not worked in vain: the jobs for its moves find what it had proved.
"""

import math
import threading
import time
from typing import NamedTuple

from velha_engine import kernel
from velha_engine.assets.registry import default_weights
from velha_engine.kernel.native.constants import BUSY_SLOTS
from velha_engine.kernel.native.memory import allocate
from velha_engine.proving.jobs import UNSEEN, Expand, Expanded, Glance, Job, Result, Solve, Solved
from velha_engine.search.deepening import Deepening
from velha_engine.search.hash_table import HashTable
from velha_engine.search.root_move import bead_cells, move_of
from velha_engine.search.threads import Threads
from velha_protocol import Game, Position

LEAST_GLANCE = 100
_ROUNDS = ((None, 1 / 16), (6, 1 / 4), (3, 1))
"""How many of the best moves are glanced at, with what share of a job's nodes for each."""
_GLANCE_MEGABYTES = 64
"""For each thread, at most. It is kept, since a glance has searched much of the next."""
_ABANDONED_SECONDS = 600
"""A run that has sent a worker no job for so long may be dead: its table gives way to others."""


class Plan(NamedTuple):
    game: Game
    megabytes: int
    threaded: bool
    run: str
    """Runs on one cluster share nothing."""


class _Workshop:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stop = bytearray(1)
        self.last_job = time.monotonic()
        self._weights = default_weights(plan.game)
        self._table = HashTable(plan.megabytes)
        self._busy = allocate(8 * BUSY_SLOTS) if plan.threaded else None
        self._nodes = 0
        self._own = threading.local()

    def do(self, job: Job) -> Result:
        own = self._own
        if not hasattr(own, "threads"):
            own.threads = Threads(self.plan.game, self._weights)
            own.table = HashTable(min(_GLANCE_MEGABYTES, 1 + self.plan.megabytes // 32))
            own.solver, own.number = kernel.new_root(self.plan.game, self._weights), 0
        position = Position.from_fen(self.plan.game, job.fen)
        if isinstance(job, Solve):
            return self._solve(job, position)
        tried = 0
        if job.trial:
            solved = self._solve(job.trial, position)
            if solved.outcome is not None:
                return solved
            tried = solved.nodes
        expanded = self._expand(job, position, own.threads, own.table)
        return expanded._replace(nodes=tried + expanded.nodes)

    def _solve(self, job: Solve, position: Position) -> Solved:
        root = self._own.solver
        # A new number lets dear entries be evicted, so it changes only as the table turns over.
        number = 1 + self._nodes // len(self._table.memory)
        if number != self._own.number:  # else it keeps its habits, and answers as in the last job
            root.attach(self._table.memory, number, 1, self._busy)
            self._own.number = number
        root.load(*bead_cells(position))
        before = root.nodes()
        root.grant(job.nodes, math.inf, self.stop, bytearray(1))
        score, peg = root.decide(job.goal)
        nodes = root.nodes() - before
        self._nodes += nodes
        outcome = None if score is None else (score > 0) - (score < 0)
        return Solved(job.fen, nodes, job.goal, outcome, peg)

    def _expand(
        self, job: Expand, position: Position, threads: Threads, table: HashTable
    ) -> Expanded:
        threads.begin(bead_cells(position), table, self.stop)
        root = threads.root
        pegs = list(dict.fromkeys(root.mirror_images(peg)[0] for peg in root.safe_pegs()))
        before, glances = root.nodes(), dict.fromkeys(pegs, UNSEEN)
        for nodes, leaders in _rounds(job.nodes).items():
            seen = set[int]()
            while unseen := set(sorted(pegs, key=glances.__getitem__)[:leaders]) - seen:
                peg = min(unseen)
                seen.add(peg)
                position.push(move_of(position.game, peg))
                threads.begin(bead_cells(position), table, self.stop, 4 * nodes)
                glances[peg] = _glance(threads, nodes)
                position.pop()
        return Expanded(job.fen, root.nodes() - before, pegs, list(glances.values()))


def _rounds(nodes: int) -> dict[int, int | None]:
    """For each size of glance, how many of the best moves get one. No size comes twice."""
    rounds: dict[int, int | None] = {}
    for leaders, share in _ROUNDS:
        rounds.setdefault(max(int(nodes * share), LEAST_GLANCE), leaders)
    return rounds


def _glance(threads: Threads, nodes: int) -> Glance:
    pegs = threads.root.safe_pegs()
    if not pegs:
        return Glance(0, 0)
    deepening = Deepening(threads, pegs, 1, selective=True)
    while deepening.deepen() and 2 * threads.nodes < nodes:
        if deepening.best[0].decided or deepening.plies >= threads.empty_cells:
            break
    return Glance(deepening.best[0].score, len(pegs))


_lock = threading.Lock()
_open: dict[Plan, _Workshop] = {}


def do_job(plan: Plan, job: Job) -> Result:
    with _lock:
        now = time.monotonic()
        if plan not in _open:
            for other, workshop in list(_open.items()):
                if now - workshop.last_job > _ABANDONED_SECONDS:
                    del _open[other]
            _open[plan] = _Workshop(plan)
        workshop = _open[plan]
        workshop.last_job = now
    return workshop.do(job)


def close(plan: Plan) -> None:
    """Make the running jobs give up, and free the table."""
    with _lock:
        if workshop := _open.pop(plan, None):
            workshop.stop[0] = 1
