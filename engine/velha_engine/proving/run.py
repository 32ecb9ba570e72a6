"""One run of `prove`: hands out jobs until the outcome is known."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from uuid import uuid4

from velha_engine.proving import executor
from velha_engine.proving.extraction import proof_of
from velha_engine.proving.jobs import Expand, Job, Result, Solve
from velha_engine.proving.journal import PROOF_FILE, Recorder, journal
from velha_engine.proving.tree import Node, Tree
from velha_protocol import Position
from velha_protocol.files import replace_file
from velha_protocol.records import Proof
from velha_protocol.rules import winning_moves
from velha_protocol.scheduler import ClusterError, Scheduler

ESTIMATE_SHARES = {True: 1 / 400, False: 1 / 20_000}
"""The share of a position's forecast cost that the estimates of its moves get. The key is whether
the mover is likely to reach its goal: then it needs only one move, and choosing well pays."""
MAX_ESTIMATE_SHARE = 1 / 4
LEAST_ESTIMATE = 300
"""They get at most this share of `leaf_nodes`, and at least this many nodes."""
TRIAL_SHARE = 2 / 3
MAX_TRIAL = 200_000
"""Before those estimates, the solver gets this share of their nodes, up to this many."""
SOLVE_SHARES = {True: 1 / 10, False: 1 / 2}
"""A position goes to the solver if its forecast is at most this share of `leaf_nodes`. The key is
as above: the tree chooses a move better than the solver does."""
GIVE_UP_FACTOR = 5
"""A large job gives up at this multiple of its forecast: the solver has chosen a poor move."""
FIRST_LEAF = 10_000_000
LEAF_GROWTH = 1 / 4
"""Until the forecasts have learned, a leaf gets FIRST_LEAF nodes, or this share of all so far."""


@dataclass
class Run:
    """Its counts of jobs, nodes and seconds include the earlier runs in the same folder."""

    start: Position
    leaf_nodes: int
    megabytes: int
    concurrency: int | None
    cluster: str | None

    def __post_init__(self) -> None:
        self.tree = Tree(self.start)
        self.jobs = 0
        self.nodes = 0
        self.seconds = 0.0
        self._busy: set[str] = set()

    @property
    def done(self) -> bool:
        return self.tree.root.lower == self.tree.root.upper

    def record(self, result: Result, seconds: float) -> None:
        self.tree.record(result)
        self.jobs += 1
        self.nodes += result.nodes
        self.seconds += seconds

    def prove(self, folder: Path, follow: Callable[["Run", Iterator[None]], None]) -> Proof:
        """Go on from what the folder holds, and write the proof. `follow` drives the jobs."""
        with journal(folder, self.start, self.record) as keep:
            proof = Proof(self.start, self.start.turn)
            if not winning_moves(self.start, self.start.turn):
                self.tree.refit()
                with closing(self._work(keep)) as jobs:
                    follow(self, jobs)
                proof = proof_of(self.tree, self.start)
            replace_file(folder / PROOF_FILE, proof.lines())
        return proof

    def _work(self, keep: Recorder) -> Generator[None, None, None]:
        """Yield after each job."""
        with Scheduler(self.concurrency, self.cluster) as scheduler:
            threaded = scheduler.concurrency > 1
            settings = executor.JobSettings(self.tree.game, self.megabytes, threaded, uuid4().hex)
            do_job = partial(executor.do_job, settings)
            last, next_refit = time.monotonic(), 0
            try:
                while not self.done:  # `_jobs` ends whenever every useful job is running
                    for result in scheduler.run(do_job, self._jobs()):
                        seconds = time.monotonic() - last
                        last += seconds
                        keep(result, seconds)
                        self.record(result, seconds)
                        self._busy.remove(result.fen)
                        self.tree.update(result.fen)
                        if self.jobs >= next_refit or not self.tree.is_open(self.tree.root):
                            self.tree.refit()
                            next_refit = self.jobs + self.jobs // 4
                        if self.done:
                            return
                        yield
            finally:
                with suppress(ClusterError):
                    scheduler.everywhere(executor.close, settings)

    def _jobs(self) -> Iterator[Job]:
        while node := self.tree.next_node(self._busy):
            self._busy.add(node.fen)
            yield self._job(node)

    def _job(self, node: Node) -> Job:
        leaf_nodes = min(self.leaf_nodes, max(FIRST_LEAF, int(self.nodes * LEAF_GROWTH)))
        cost, chooses = node.forecast.cost, node.forecast.chance >= 0.5
        worth = max(cost * ESTIMATE_SHARES[chooses], LEAST_ESTIMATE)
        nodes = max(int(min(worth, self.leaf_nodes * MAX_ESTIMATE_SHARE)), LEAST_ESTIMATE)
        expand = Expand(node.fen, nodes, node.estimate.score, worth, None)
        if node is self.tree.root:  # a proof must list its moves
            return expand
        limit = min(leaf_nodes, max(FIRST_LEAF, int(cost * GIVE_UP_FACTOR)))
        solve = Solve(node.fen, limit, self.tree.goal(node))
        if cost <= leaf_nodes * SOLVE_SHARES[chooses] and not node.too_hard:
            return solve
        trial = solve._replace(nodes=min(int(nodes * TRIAL_SHARE), MAX_TRIAL, leaf_nodes))
        return expand._replace(trial=trial)
