"""Runs jobs in several processes. Threads would not help, because the jobs run Python code."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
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
    with worker_processes(workers) as pool:
        for future in as_completed([pool.submit(job) for job in jobs]):
            yield future.result()


@contextmanager
def worker_processes(count: int) -> Iterator[Executor]:
    """However the block is left, the workers are killed, with all that they have started."""
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BrokenProcessPool:
            raise Failure("a worker was killed, perhaps for want of memory") from None
        finally:
            for worker in multiprocessing.active_children():
                if worker.pid:
                    kill_all(process_tree(worker.pid))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_all(reversed([*process_tree(os.getpid())]))
