"""Runs jobs in several processes. Threads would not help, because the jobs run Python code."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

import psutil

from velha_gui.errors import Failure
from velha_protocol.process_tree import kill_all, process_tree

Result = TypeVar("Result")

_MAX_BY_DEFAULT = 8
_JOBS_PER_IDLE_CORE = 6
_LOAD_SECONDS = 0.5
_BUSY_PERCENT = 70


def in_parallel(
    jobs: Iterable[Callable[[], Result]], concurrency: int | None, *, fill_idle_cores: bool = False
) -> Generator[Result, None, None]:
    """Yield each result as its job ends. Closing the generator kills the remaining jobs.

    `fill_idle_cores` is for jobs that mostly wait. Unless `concurrency` is given, one more is
    then started whenever the machine has time to spare.
    """
    least = concurrency or min(multiprocessing.cpu_count(), _MAX_BY_DEFAULT)
    most = least * _JOBS_PER_IDLE_CORE if fill_idle_cores and not concurrency else least
    waiting, running = deque(jobs), set[Future[Result]]()
    with worker_processes(most) as pool:
        while waiting or running:
            while waiting and len(running) < least:
                running.add(pool.submit(waiting.popleft()))
            psutil.cpu_percent()  # the next call gives the load since this one
            done, running = wait(running, _LOAD_SECONDS, FIRST_COMPLETED)
            is_idle = not done and psutil.cpu_percent() < _BUSY_PERCENT
            if waiting and is_idle and len(running) < most:
                running.add(pool.submit(waiting.popleft()))
            yield from (future.result() for future in done)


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
