"""Does the jobs. The threads of a process share one transposition table, from job to job.

So a job that gives up has not worked in vain: the jobs for its moves find what it had proved.
"""

import math
import threading
import time
from typing import NamedTuple

from velha_engine import kernel
from velha_engine.assets.registry import default_parameters, default_weights
from velha_engine.kernel.native.constants import BUSY_SLOTS
from velha_engine.kernel.native.memory import allocate
from velha_engine.proving import jobs
from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import bead_cells, move_of
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_protocol import Game, Position

MIN_ESTIMATE_NODES = 100
_ROUNDS = ((None, 1 / 16), (6, 1 / 4), (3, 1))
"""Each round estimates this many best moves (None: all), each with this share of the nodes."""
_ESTIMATE_MEGABYTES = 64
"""The largest table for a thread's estimates. It is kept from job to job, since they overlap."""
_ABANDONED_SECONDS = 600
"""A run that has sent a worker no job for so long may be dead: its table gives way to others."""


class JobSettings(NamedTuple):
    game: Game
    megabytes: int
    threaded: bool
    run: str
    """Unique to the run, so that two runs on one cluster share no table."""


class _Executor:
    def __init__(self, settings: JobSettings) -> None:
        self.settings = settings
        self.stop = bytearray(1)
        self.last_job = time.monotonic()
        self._weights = default_weights(settings.game)
        self._table = TableMemory(settings.megabytes)
        self._busy = allocate(8 * BUSY_SLOTS) if settings.threaded else None
        self._nodes = 0
        self._own = threading.local()

    def do(self, job: jobs.Job) -> jobs.Result:
        own = self._own
        if not hasattr(own, "threads"):
            own.threads = Threads(self.settings.game, self._weights)
            own.table = TableMemory(min(_ESTIMATE_MEGABYTES, 1 + self.settings.megabytes // 32))
            parameters = default_parameters(self.settings.game, self._weights)
            own.solver, own.number = (
                kernel.new_root(self.settings.game, self._weights, parameters),
                0,
            )
        position = Position.from_fen(self.settings.game, job.fen)
        if isinstance(job, jobs.Solve):
            return self._solve(job, position)
        trial = self._solve(job.trial, position) if job.trial else None
        if trial and trial.outcome is not None:
            return trial
        return self._expand(job, position, trial.nodes if trial else 0)

    def _solve(self, job: jobs.Solve, position: Position) -> jobs.Solved:
        root = self._own.solver
        # A new search number lets costly entries be replaced, so it changes only rarely.
        number = 1 + self._nodes // len(self._table.memory)
        if number != self._own.number:  # otherwise the solver keeps its history
            root.attach(self._table.memory, number, 1, self._busy)
            self._own.number = number
        root.load(*bead_cells(position))
        before = root.nodes()
        root.set_limits(job.nodes, math.inf, self.stop, bytearray(1))
        score, peg = root.prove(job.goal)
        nodes = root.nodes() - before
        self._nodes += nodes
        outcome = None if score is None else (score > 0) - (score < 0)
        return jobs.Solved(job.fen, nodes, job.goal, outcome, peg)

    def _expand(self, job: jobs.Expand, position: Position, trial_nodes: int) -> jobs.Expanded:
        threads, table = self._own.threads, self._own.table
        threads.begin(bead_cells(position), table, self.stop)
        root = threads.root
        pegs = list(dict.fromkeys(root.mirror_images(peg)[0] for peg in root.safe_pegs()))
        before, estimates = root.nodes(), dict.fromkeys(pegs, jobs.NO_ESTIMATE)
        for nodes, count in _rounds(job.nodes).items():
            seen = set[int]()
            while waiting := set(sorted(pegs, key=estimates.__getitem__)[:count]) - seen:
                peg = min(waiting)
                seen.add(peg)
                position.push(move_of(position.game, peg))
                threads.begin(bead_cells(position), table, self.stop, 4 * nodes)
                estimates[peg] = _estimate(threads, nodes)
                position.pop()
        return jobs.Expanded(
            job.fen, trial_nodes + root.nodes() - before, pegs, [*estimates.values()]
        )


def _rounds(nodes: int) -> dict[int, int | None]:
    """For each number of nodes, how many of the best moves get an estimate of that size."""
    rounds: dict[int, int | None] = {}
    for count, share in _ROUNDS:
        rounds.setdefault(max(int(nodes * share), MIN_ESTIMATE_NODES), count)
    return rounds


def _estimate(threads: Threads, nodes: int) -> jobs.Estimate:
    pegs = threads.root.safe_pegs()
    if not pegs:
        return jobs.Estimate(0, 0)
    return jobs.Estimate(Deepening(threads, pegs, 1, selective=True).spend(nodes).score, len(pegs))


_lock = threading.Lock()
_open: dict[JobSettings, _Executor] = {}


def do_job(settings: JobSettings, job: jobs.Job) -> jobs.Result:
    with _lock:
        now = time.monotonic()
        if settings not in _open:
            for other, executor in list(_open.items()):
                if now - executor.last_job > _ABANDONED_SECONDS:
                    del _open[other]
            _open[settings] = _Executor(settings)
        executor = _open[settings]
        executor.last_job = now
    return executor.do(job)


def close(settings: JobSettings) -> None:
    """Make the running jobs give up, and free the table."""
    with _lock:
        if executor := _open.pop(settings, None):
            executor.stop[0] = 1
