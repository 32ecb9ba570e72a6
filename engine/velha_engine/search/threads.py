"""The threads of a search, and the limits that they share."""

import math
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from velha_engine import kernel
from velha_engine.assets.registry import Weights, default_parameters
from velha_engine.kernel.native.constants import BUSY_SLOTS
from velha_engine.kernel.native.memory import allocate
from velha_engine.search.table_memory import TableMemory
from velha_protocol import Game

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from velha_engine.kernel.root import Root

Found = TypeVar("Found")
ENDLESS = 2**62
"""More nodes than any search will take."""


class Threads:
    """Every thread is asked the same question, and the first answer counts.

    They share the transposition table, and each puts off the moves that another is searching.
    That divides the work between them.
    """

    def __init__(self, game: Game, weights: Weights, build: Any = None) -> None:
        self.game = game
        self._defaults = default_parameters(game, weights)
        self._parameters = dict(self._defaults)
        self._new_root = partial(kernel.new_root, game, weights, build=build)
        self.root = self._new_root(self._parameters)
        """The first thread's kernel, which also answers all quick questions."""
        self._roots = [self.root]
        self._pool: ThreadPoolExecutor | None = None

    def tune(self, changes: Mapping[str, int]) -> None:
        """Search with the parameters of this board and evaluation, except these."""
        if (parameters := {**self._defaults, **changes}) != self._parameters:
            self._parameters = parameters
            for root in self._roots:
                root.tune(parameters)

    def resize(self, count: int) -> None:
        if count == len(self._roots):
            return
        from concurrent.futures import ThreadPoolExecutor  # too slow to import for one thread

        self._roots = [self.root, *(self._new_root(self._parameters) for _ in range(count - 1))]
        self._pool = ThreadPoolExecutor(count, "velha-search")

    def begin(
        self,
        beads: tuple[list[int], list[int]],
        table: TableMemory,
        stop: bytearray,
        nodes: int | None = None,
        deadline: float = math.inf,
    ) -> None:
        """Load a position. With a node limit one thread searches, so that the answer repeats."""
        table.begin_search()
        self._active = self._roots if nodes is None else [self.root]
        busy = allocate(8 * BUSY_SLOTS) if len(self._active) > 1 else None
        for root in self._active:
            root.attach(table.memory, table.number, table.oldest, busy)
            root.load(*beads)
        self.beads = len(beads[0]) + len(beads[1])
        self.empty_cells = self.game.cells - self.beads
        self._stop = stop
        self._max_nodes = ENDLESS if nodes is None else nodes
        self.deadline = deadline
        self.nodes = 0
        """The nodes that all threads have spent in `ask` since then."""

    @property
    def spent(self) -> bool:
        """Whether a limit has been reached."""
        stopped = self._stop[0] != 0
        return stopped or self.nodes >= self._max_nodes or time.monotonic() >= self.deadline

    def ask(
        self, question: Callable[["Root"], tuple[int | None, Found]], nodes: int = ENDLESS
    ) -> tuple[int | None, Found]:
        """Give each thread the question and `nodes`. The score is None if they all ran out."""
        nodes = min(nodes, self._max_nodes - self.nodes)
        cancel, used = bytearray(1), []

        def work(root: "Root") -> tuple[int | None, Found]:
            root.set_limits(nodes, self.deadline - time.monotonic(), self._stop, cancel)
            before = root.nodes()
            answer = question(root)
            cancel[0] = 1
            used.append(root.nodes() - before)
            return answer

        if self._pool is None or self.nodes < 2000:  # waking a thread would take longer
            answer = work(self.root)
            self.nodes += used[0]
            return answer
        helpers = [self._pool.submit(work, root) for root in self._active[1:]]
        answers = [work(self.root), *(helper.result() for helper in helpers)]
        self.nodes += sum(used)
        return next((answer for answer in answers if answer[0] is not None), answers[0])
