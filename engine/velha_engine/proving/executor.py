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
from velha_engine.proving.estimator import Estimator
from velha_engine.search.root_move import bead_cells
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.task import solver_slice
from velha_engine.search.threads import Threads
from velha_protocol import Game, Position

_ESTIMATE_MEGABYTES = 64
"""The largest table for a thread's estimates."""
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
        own, game = self._own, self.settings.game
        if not hasattr(own, "solver"):
            table = TableMemory(min(_ESTIMATE_MEGABYTES, 1 + self.settings.megabytes // 32))
            own.estimator = Estimator(Threads(game, self._weights), table, self.stop)
            parameters = default_parameters(game, self._weights)
            own.solver, own.number = kernel.new_root(game, self._weights, parameters), 0
        position = Position.from_fen(game, job.fen)
        if isinstance(job, jobs.Solve):
            return self._solve(job, position)
        trial = self._solve(job.trial, position) if job.trial else None
        if trial and trial.outcome is not None:
            return trial
        estimates, nodes = own.estimator.estimate_moves(position, job)
        nodes += trial.nodes if trial else 0
        return jobs.Expanded(job.fen, nodes, list(estimates), list(estimates.values()))

    def _solve(self, job: jobs.Solve, position: Position) -> jobs.Solved:
        root = self._own.solver
        # A new search number lets costly entries be replaced, so it changes only rarely.
        number = 1 + self._nodes // len(self._table.memory)
        if number != self._own.number:  # otherwise the solver keeps its history
            root.attach(self._table.memory, number, 1, self._busy)
            self._own.number = number
        root.load(*bead_cells(position))
        before, nodes, score, peg = root.nodes(), 0, None, 0
        while score is None and nodes < job.nodes and not self.stop[0]:
            limit = min(solver_slice(nodes), job.nodes - nodes)
            root.set_limits(limit, math.inf, self.stop, bytearray(1))
            score, peg = root.prove(job.goal)
            nodes = root.nodes() - before
        self._nodes += nodes
        outcome = None if score is None else (score > 0) - (score < 0)
        return jobs.Solved(job.fen, nodes, job.goal, outcome, peg)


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
