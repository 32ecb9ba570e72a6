"""A process tree: a process, its children, their children, and so on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import psutil


def process_tree(pid: int) -> Iterator[psutil.Process]:
    """The process itself comes first, because finding its descendants takes much longer.

    Do not pass the id of a child that has been waited for: another process may have it by now.
    """
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        yield root
        yield from root.children(recursive=True)


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """What they have used, with their children that have ended."""
    seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def kill_all(processes: Iterable[psutil.Process]) -> None:
    """Kill those that are still running."""
    for process in list(processes):  # list them first: a dead parent no longer has children
        with suppress(psutil.Error):
            process.kill()
