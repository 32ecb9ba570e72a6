"""Whether the system has killed a program, because the machine ran out of memory."""

import re
from pathlib import Path

_COUNTERS = Path("/proc/vmstat")
_KILLED = (-9, 128 + 9)
"""The exit status after SIGKILL, and the same as a shell or the sandbox reports it."""


def _memory_kills() -> int:
    """Only Linux counts them."""
    counters = _COUNTERS.read_text() if _COUNTERS.exists() else ""
    return sum(map(int, re.findall(r"(?m)^oom_kill (\d+)", counters)))


_KILLS_AT_START = _memory_kills()


def killed_for_memory(exit_status: int | None) -> str:
    """Say so if it has. The status alone proves nothing, since a program can kill itself."""
    if exit_status in _KILLED and _memory_kills() > _KILLS_AT_START:
        return "this machine ran out of memory, and killed the program. Run fewer at a time"
    return ""
