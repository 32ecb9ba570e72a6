"""Calling a function on each of a stream of jobs, in local threads or on a Dask cluster.

Both are a `concurrent.futures.Executor`, so one loop submits the jobs to either.
Threads are enough here because a job waits on pipes or runs a kernel that releases the GIL.
"""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60


class ClusterError(Exception):
    """The cluster cannot be reached, has no worker, or keeps losing the ones it has."""


class Scheduler:
    """Runs jobs `concurrency` at a time, here or on the cluster at the address `cluster`.

    Without `concurrency` that is one job here, or as many as the cluster has threads.

        with Scheduler(concurrency=2) as scheduler:
            for result in scheduler.run(play, games):
                save(result)
    """

    def __init__(
        self,
        concurrency: int | None = None,
        cluster: str | None = None,
        local: Executor | None = None,
    ) -> None:
        """`local` takes the place of the threads."""
        self._client = None if cluster is None else _connect(cluster)
        self._executor: Executor
        if self._client is None:
            self.concurrency = concurrency or 1
            self._executor = local or ThreadPoolExecutor(self.concurrency, "velha-job")
        else:
            self.concurrency = concurrency or sum(self._client.nthreads().values())
            self._executor = self._client.get_executor(pure=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Leave at once: jobs that have begun are not waited for, and their results are lost."""
        self._executor.shutdown(wait=False)
        if self._client is not None:
            self._client.close()

    def run(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Yield `function(job)` once for each job, as they finish; raise what a job raises.

        A job is drawn from `jobs` only when there is room for it, so the stream may be endless
        or depend on the results so far. On a cluster the function, jobs and results are pickled,
        and a job whose worker dies runs again elsewhere: it must write nothing itself.
        """
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        running: set[Future[Result]] = set()

        def next_result() -> Result:
            while True:
                with suppress(Empty):  # on Windows, Ctrl-C cannot end a wait with no timeout
                    future = finished.get(timeout=0.2)
                    break
            running.remove(future)
            with self._cluster_errors():
                return future.result()

        try:
            for job in jobs:
                with self._cluster_errors():
                    future = self._submit(function, job)
                running.add(future)
                future.add_done_callback(finished.put)
                if len(running) == self.concurrency:
                    yield next_result()
            while running:
                yield next_result()
        finally:
            for future in running:
                future.cancel()

    def everywhere(self, function: Callable[[Job], Result], job: Job) -> list[Result]:
        """Call `function(job)` now in each process that runs jobs, to check it or to tidy up."""
        if self._client is None:
            return [function(job)]
        with self._cluster_errors():
            return list(self._client.run(_call_in_thread, function, job).values())

    def _submit(self, function: Callable[[Job], Result], job: Job) -> Future[Result]:
        if self._client is None:
            return self._executor.submit(function, job)
        return self._executor.submit(pickle.loads, pickle.dumps(_Call(function, job)))

    @contextmanager
    def _cluster_errors(self) -> Iterator[None]:
        """Turn Dask's exceptions into a `ClusterError`."""
        if self._client is None:
            yield
            return
        from distributed import KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm.core import CommClosedError

        try:
            yield
        except KilledWorker as error:
            raise ClusterError("every worker that took one of the jobs has died") from error
        except ImportError as error:
            raise ClusterError(f"a worker lacks what is installed here: {error}") from error
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise ClusterError("the connection to the cluster was lost") from error


class _Call:
    """Unpickles as `function(job)`, so that a worker imports our code inside the task.

    A module that it lacks is then the task's error. If Dask did the unpickling, the worker would
    exit, and so would the next, leaving us to wait for ever.
    """

    def __init__(self, function: Callable[[Job], object], job: Job) -> None:
        self._call = function, (job,)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


async def _call_in_thread(function: Callable[[Job], Result], job: Job) -> Result:
    """A worker calls this in its event loop, which must stay free to answer the scheduler."""
    import asyncio

    return await asyncio.to_thread(function, job)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError('a cluster needs Dask: pip install ".[cluster]" in a checkout') from None
    # It would print tracebacks of its own about errors that we report in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise ClusterError(
            f"no worker joined the scheduler at {address} within {FIRST_WORKER_SECONDS} s"
        ) from None
    return client
