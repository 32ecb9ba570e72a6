"""The time that a program has had. On a busy machine, that is less than has passed."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from velha_protocol.process_tree import process_tree

LOOK_SECONDS = 0.5
"""A look at the processes is costly, so a quick move gets none."""


class Clock:
    """It stands still while the program waits for a core. Only Linux tells us of such waits."""

    def __init__(self, pid: Callable[[], int | None]) -> None:
        """`pid` gives the program's process, if it runs."""
        self._pid, self._started = pid, time.monotonic()
        self._looked_at, self._ran, self._waited = self._started, 0.0, 0.0
        self._threads: dict[Path, tuple[float, float]] = {}

    @property
    def seconds(self) -> float:
        """At the last look."""
        if (now := time.monotonic()) > self._looked_at + LOOK_SECONDS:
            self._looked_at = now
            self._look()
        passed = self._looked_at - self._started
        # A program with many threads makes itself wait, which earns it no more time.
        return max(passed - self._waited, self._ran / (os.cpu_count() or 1))

    @property
    def idle_seconds(self) -> float:
        """Those between the first look and the last in which it wanted no core."""
        return max(0, self._looked_at - self._started - LOOK_SECONDS - self._waited - self._ran)

    def _look(self) -> None:
        before, self._threads = self._threads, dict(_times_of_threads(self._pid()))
        pairs = [(before[path], times) for path, times in self._threads.items() if path in before]
        self._ran += sum(new[0] - old[0] for old, new in pairs)
        self._waited += max((new[1] - old[1] for old, new in pairs), default=0)


def _times_of_threads(pid: int | None) -> Iterator[tuple[Path, tuple[float, float]]]:
    """For how many seconds each has run, and has waited for a core."""
    for process in process_tree(pid) if pid else ():
        with suppress(OSError):
            for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat"):
                ran, waited, *_ = map(int, path.read_text().split())
                yield path, (ran / 1e9, waited / 1e9)
