"""The threads of a search, and the limits that they share."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from velha_engine import kernel
from velha_engine.kernel.memory import allocate
from velha_engine.search.evaluation import Evaluation, install
from velha_engine.search.hash_table import HashTable
from velha_protocol import Game

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from velha_engine.kernel.root import Root

Found = TypeVar("Found")
ENDLESS = 2**62
"""More nodes than any search will take."""
_BUSY_BYTES = 8 * 4096
"""A word for each of the kernel's BUSY_SLOTS."""


class Team:
    """Every thread is asked the same question, and the first answer counts.

    They share the hash table, and each puts off the moves that another is busy with, so the work
    divides itself.
    """

    def __init__(self, game: Game, evaluation: Evaluation, build: Any = None) -> None:
        self.game = game
        self._evaluation = evaluation
        self._build = build
        self.root = self._new_root()
        """The first thread's kernel, which also answers all quick questions."""
        self._roots = [self.root]
        self._pool: ThreadPoolExecutor | None = None

    def _new_root(self) -> "Root":
        root = kernel.new_root(self.game, self._build)
        install(self._evaluation, root)
        return root

    def resize(self, threads: int) -> None:
        if threads == len(self._roots):
            return
        from concurrent.futures import ThreadPoolExecutor  # too slow to import for one thread

        self._roots = [self.root, *(self._new_root() for _ in range(threads - 1))]
        self._pool = ThreadPoolExecutor(threads, "velha-search")

    def begin(
        self,
        beads: tuple[list[int], list[int]],
        table: HashTable,
        stop: bytearray,
        nodes: int | None = None,
        deadline: float = math.inf,
    ) -> None:
        """Load a position. With a node limit one thread searches, so that the answer repeats."""
        table.begin_search()
        self._active = self._roots if nodes is None else [self.root]
        busy = allocate(_BUSY_BYTES) if len(self._active) > 1 else None
        for root in self._active:
            root.worker.attach(table.memory, table.number, table.oldest, busy)
            root.worker.load(*beads)
        self.beads = len(beads[0]) + len(beads[1])
        self.empty_cells = self.game.cells - self.beads
        self._stop = stop
        self._max_nodes = ENDLESS if nodes is None else nodes
        self._deadline = deadline
        self._earlier_nodes = sum(root.nodes() for root in self._active)

    @property
    def nodes(self) -> int:
        """The nodes of all threads since `begin`."""
        return sum(root.nodes() for root in self._active) - self._earlier_nodes

    @property
    def spent(self) -> bool:
        """Whether a limit has been reached."""
        stopped = self._stop[0] != 0
        return stopped or self.nodes >= self._max_nodes or time.monotonic() >= self._deadline

    def ask(
        self, question: Callable[["Root"], tuple[int | None, Found]], nodes: int = ENDLESS
    ) -> tuple[int | None, Found]:
        """Put a question whose answer starts with None if `nodes` a thread, or a limit, cut it."""
        so_far = self.nodes
        nodes = min(nodes, self._max_nodes - so_far)
        recall = bytearray(1)

        def work(root: "Root") -> tuple[int | None, Found]:
            root.grant(nodes, self._deadline - time.monotonic(), self._stop, recall)
            answer = question(root)
            recall[0] = 1
            return answer

        if self._pool is None or so_far < 2000:  # waking a thread would take longer
            return work(self.root)
        helpers = [self._pool.submit(work, root) for root in self._active[1:]]
        answers = [work(self.root), *(helper.result() for helper in helpers)]
        return next((answer for answer in answers if answer[0] is not None), answers[0])
