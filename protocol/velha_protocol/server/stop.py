"""How one thread tells a search in another to end."""

import threading


class StopSignal:
    """An event that compiled code can poll: `flag[0]` turns 1 when it is set.

    Each `go` has its own, so that a late `stop` never ends the wrong search.
    """

    def __init__(self) -> None:
        self.flag = bytearray(1)
        self._unset = threading.Lock()  # far cheaper to make than a threading.Event
        self._unset.acquire()
        self._first_to_set = threading.Lock()

    def set(self) -> None:
        """Ask the search to end. Safe from any thread, any number of times."""
        self.flag[0] = 1
        if self._first_to_set.acquire(blocking=False):
            self._unset.release()

    def is_set(self) -> bool:
        """Whether the search should end."""
        return self.flag[0] != 0

    def wait(self, timeout: float | None = None) -> bool:
        """Sleep until the signal is set or `timeout` seconds pass; return `is_set()`."""
        seconds = -1 if timeout is None else min(max(timeout, 0), threading.TIMEOUT_MAX)
        if not self.is_set() and self._unset.acquire(timeout=seconds):
            self._unset.release()
        return self.is_set()
