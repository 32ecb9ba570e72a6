"""The memory and CPU that an engine uses, together with the processes that it has started.

Memory is sampled rather than limited by the system. A system limit would count each child
separately, would stop programs that reserve memory without using it, and would give no cause.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress

import psutil

Children = Mapping[int, list[psutil.Process]]


def children_by_parent() -> Children:
    """Every process under its parent's id. One pass over the system serves all the trees."""
    children = defaultdict(list)
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            children[process.ppid()].append(process)
    return children


class ProcessTree:
    """A process, and those of its descendants that a scan has found."""

    def __init__(self, pid: int, is_adapter: bool = False) -> None:
        """The adapter's own memory is not charged to its program."""
        self._adapter = pid if is_adapter else None
        self._members: list[psutil.Process] = []
        with suppress(psutil.Error):
            self._members = [psutil.Process(pid)]

    def update(self, children: Children) -> None:
        members = [member for member in self._members if member.is_running()]
        for member in members:
            members += [child for child in children.get(member.pid, ()) if child not in members]
        self._members = members

    def megabytes_above(self, cap: int) -> float | None:
        """The memory in use, if it is above the cap. The quick measure usually shows it is not."""
        for measure in _resident_bytes, _own_share_of_bytes:
            sizes = self._measure(measure)
            used = sum(size for pid, size in sizes.items() if pid != self._adapter) / 2**20
            if used <= cap:
                return None
        return used

    def cpu_seconds(self) -> dict[int, float]:
        """Each process's CPU time, including that of its children that have exited."""
        return self._measure(lambda member: sum(member.cpu_times()[:4]))

    def cpu_seconds_since(self, earlier: dict[int, float]) -> float:
        """The time of an exited process moves to its parent. New processes are not counted."""
        now = self.cpu_seconds()
        return max(0, sum(now.get(pid, 0) - seconds for pid, seconds in earlier.items()))

    def _measure(self, measure: Callable[[psutil.Process], float]) -> dict[int, float]:
        found = {}
        for member in self._members:
            with suppress(psutil.Error):
                found[member.pid] = measure(member)
        return found


def _resident_bytes(process: psutil.Process) -> float:
    return process.memory_info().rss


def _own_share_of_bytes(process: psutil.Process) -> float:
    """A page that several processes share is divided between them. Only Linux tells this."""
    with suppress(psutil.AccessDenied):
        memory = process.memory_full_info()
        return getattr(memory, "pss", memory.rss)
    return _resident_bytes(process)
