"""Raw memory for the kernel's arrays."""

import contextlib
import mmap
import sys

_HUGE_PAGE = 2 << 20
_CACHE_LINE = 64
_CHUNK = 1 << 16


def allocate(size: int) -> memoryview:
    """`size` zeroed bytes that start on a cache line. The system supplies them on first use."""
    if sys.platform == "win32":
        return memoryview(mmap.mmap(-1, size))
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    if sys.platform == "linux" and size >= _HUGE_PAGE:
        with contextlib.suppress(OSError):  # scattered reads are faster on huge pages
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory)


class Arena:
    """Hands out arrays side by side, and keeps them alive while C points into them."""

    def __init__(self) -> None:
        self._chunks: list[memoryview] = []
        self._free = memoryview(b"")

    def take(self, count: int, item_size: int) -> memoryview:
        """Room for `count` zeroed items."""
        size = (count * item_size // _CACHE_LINE + 1) * _CACHE_LINE
        if size > len(self._free):
            self._free = allocate(max(size, _CHUNK))
            self._chunks.append(self._free)
        taken, self._free = self._free[:size], self._free[size:]
        return taken
