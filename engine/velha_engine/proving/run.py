"""One run of `prove`: hands out jobs until the outcome is known."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from velha_engine.proving import workshop
from velha_engine.proving.jobs import Expand, Job, Result, Solve
from velha_engine.proving.journal import Keep, journal
from velha_engine.proving.strategy import proof_of
from velha_engine.proving.tree import Node, Tree
from velha_protocol import Position
from velha_protocol.files import replace_file
from velha_protocol.records import Proof
from velha_protocol.rules import winning_moves
from velha_protocol.scheduler import ClusterError, Scheduler

PROOF_FILE = "proof.txt"
GLANCE_SHARES = {True: 1 / 1000, False: 1 / 5000}
"""Of a position's forecast, for a glance at one move: more if there is a move to choose."""
MOST_GLANCE_SHARE = 1 / 200
"""Of a leaf's nodes."""
SOLVE_SHARES = {True: 1 / 100, False: 1 / 10}
"""Of a leaf's nodes: the most that a job should be forecast to take, if the mover is likely to
reach its goal and if not. In the first case there is a move to choose, and the tree chooses better.
"""
PATIENCE = 5
"""A large job gives up at so many times its forecast: by then the solver has chosen a poor move."""
FIRST_LEAF = 10_000_000
LEAF_GROWTH = 1 / 4
"""Larger leaves wait until the forecasts have learned: they are at most this share of the work."""
EARLY_GLANCE_SHARE = 1 / 10
"""Of a leaf that is still growing. The first choices matter most."""


class Resources(NamedTuple):
    leaf_nodes: int
    megabytes: int
    concurrency: int | None
    cluster: str | None


class Run:
    """Its counts take in the earlier runs on the same tree."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.tree = Tree(start)
        self.jobs = 0
        self.nodes = 0
        self.seconds = 0.0
        self._busy: set[str] = set()

    @property
    def done(self) -> bool:
        return self.tree.root.least == self.tree.root.most

    def record(self, result: Result, seconds: float) -> None:
        self.tree.record(result)
        self.jobs += 1
        self.nodes += result.nodes
        self.seconds += seconds

    def prove(
        self, folder: Path, resources: Resources, follow: Callable[["Run", Iterator[None]], None]
    ) -> Proof:
        """Go on from what the folder holds, and write the proof. `follow` drives the jobs."""
        with journal(folder, self.start, self.record) as keep:
            proof = Proof(self.start, self.start.turn)
            if not winning_moves(self.start, self.start.turn):
                self.tree.review()
                with closing(self._work(resources, keep)) as jobs:
                    follow(self, jobs)
                proof = proof_of(self.tree, self.start)
            replace_file(folder / PROOF_FILE, proof.lines())
        return proof

    def _work(self, resources: Resources, keep: Keep) -> Generator[None, None, None]:
        """Yield after each job."""
        leaf_nodes, megabytes, concurrency, cluster = resources
        with Scheduler(concurrency, cluster) as scheduler:
            plan = workshop.Plan(self.tree.game, megabytes, scheduler.concurrency > 1, uuid4().hex)
            do_job = partial(workshop.do_job, plan)
            last, next_review = time.monotonic(), 0
            try:
                while not self.done:  # the jobs run dry whenever all that can be done is running
                    for result in scheduler.run(do_job, self._jobs(leaf_nodes)):
                        seconds = time.monotonic() - last
                        last += seconds
                        keep(result, seconds)
                        self.record(result, seconds)
                        self._busy.remove(result.fen)
                        self.tree.update(result.fen)
                        if self.jobs >= next_review or not self.tree.is_open(self.tree.root):
                            self.tree.review()
                            next_review = self.jobs + self.jobs // 4
                        if self.done:
                            return
                        yield
            finally:
                with suppress(ClusterError):
                    scheduler.everywhere(workshop.close, plan)

    def _jobs(self, leaf_nodes: int) -> Iterator[Job]:
        while node := self.tree.next_node(self._busy):
            self._busy.add(node.fen)
            yield self._job(node, leaf_nodes)

    def _job(self, node: Node, full_leaf: int) -> Job:
        leaf_nodes = min(full_leaf, max(FIRST_LEAF, int(self.nodes * LEAF_GROWTH)))
        cost, chooses = node.outlook.cost, node.outlook.chance > 0.5
        most = min(full_leaf * MOST_GLANCE_SHARE, leaf_nodes * EARLY_GLANCE_SHARE)
        glance = max(int(min(cost * GLANCE_SHARES[chooses], most)), workshop.LEAST_GLANCE)
        if node is self.tree.root:  # a proof must list its moves
            return Expand(node.fen, glance, None)
        limit = min(leaf_nodes, max(FIRST_LEAF, int(cost * PATIENCE)))
        solve = Solve(node.fen, limit, self.tree.goal(node))
        if cost <= leaf_nodes * SOLVE_SHARES[chooses] and not node.too_hard:
            return solve
        return Expand(node.fen, glance, solve._replace(nodes=min(2 * glance, leaf_nodes)))
