"""The memory behind the kernel's transposition table."""

import mmap
import os
import time

from velha_engine.kernel.native.memory import allocate

MEGABYTE = 1 << 20
_LAST_NUMBER = 2**31 - 1
_WARMING_SECONDS = 0.25


class TableMemory:
    """Each search has a number. Entries older than `oldest` count as empty, so `clear` is free."""

    def __init__(self, megabytes: int) -> None:
        """Raise ValueError if the machine cannot supply that much."""
        self._size = megabytes * MEGABYTE
        if hasattr(os, "sysconf"):
            installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
            if self._size > installed:
                raise ValueError(
                    f"cannot have a Hash of {megabytes} MB: "
                    f"this machine has {installed // MEGABYTE} MB of memory"
                )
        self.reallocate()

    def reallocate(self) -> None:
        """Take fresh memory. Another board needs that, as it lays its entries out differently."""
        try:
            self.memory = allocate(self._size)
        except (OSError, OverflowError, MemoryError) as error:
            megabytes = self._size // MEGABYTE
            raise ValueError(f"cannot have a Hash of {megabytes} MB: out of memory") from error
        self._warm_bytes = 0
        self.number = 0
        self.oldest = 1

    def warm(self) -> None:
        """Touch the pages, so that the system supplies them now and not during a timed move."""
        deadline = time.monotonic() + _WARMING_SECONDS
        while self._warm_bytes < self._size and time.monotonic() < deadline:
            self.memory[self._warm_bytes] |= 0
            self._warm_bytes += mmap.PAGESIZE

    def clear(self) -> None:
        """Let no later search see what earlier ones wrote."""
        self.oldest = self.number + 1

    def begin_search(self) -> None:
        if self.number == _LAST_NUMBER:
            self.reallocate()
        self.number += 1
