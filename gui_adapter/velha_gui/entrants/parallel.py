"""Runs jobs in several processes. Threads would not help, because the jobs run Python code."""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from velha_gui.errors import Failure
from velha_protocol.process_tree import kill_all, process_tree

Result = TypeVar("Result")

_MAX_BY_DEFAULT = 8


def in_parallel(
    jobs: Iterable[Callable[[], Result]], concurrency: int | None
) -> Generator[Result, None, None]:
    """Yield each result as its job ends. Closing the generator kills the remaining jobs."""
    workers = concurrency or min(multiprocessing.cpu_count(), _MAX_BY_DEFAULT)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(
        workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        try:
            for future in as_completed([pool.submit(job) for job in jobs]):
                yield future.result()
        except BaseException as error:
            for worker in multiprocessing.active_children():
                if worker.pid:
                    kill_all(process_tree(worker.pid))
            if isinstance(error, BrokenProcessPool):
                raise Failure("a worker was killed, perhaps for want of memory") from None
            raise
