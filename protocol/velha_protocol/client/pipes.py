"""Reading from and writing to a child's pipes without ever blocking for longer than asked.

`open_pipes` is whichever of two classes suits the system. They have the same methods.
"""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO

_CHUNK = 1 << 16


class ThreadedPipes:
    """For systems that cannot poll a pipe: a thread blocks on each, and we wait on queues."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(maxsize=4)
        self._closed = False
        threading.Thread(target=self._write_all, args=[stdin], daemon=True).start()
        threading.Thread(target=self._read_all, args=[stdout], daemon=True).start()

    def write(self, data: bytes, timeout: float) -> int:
        """How many bytes were taken. Those for a child that has closed its input are dropped."""
        self._outgoing.put(data)
        return len(data)

    def read(self, timeout: float) -> bytes | None:
        """What has arrived: None if nothing has, and no bytes at the end of the output."""
        with suppress(queue.Empty):
            return self._incoming.get(timeout=timeout)
        return None

    def close_input(self) -> None:
        """Let the child see the end of its input."""
        self._outgoing.put(b"")

    def close(self) -> None:
        self.close_input()
        self._closed = True
        while self.read(0):  # the reader may be waiting for room in the queue
            pass

    def _write_all(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while data := self._outgoing.get():
                while data:
                    data = data[stdin.write(data) :]

    def _read_all(self, stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout:
            while not self._closed and (chunk := stdout.read(_CHUNK)):
                self._incoming.put(chunk)
        if not self._closed:
            self._incoming.put(b"")


if sys.platform == "win32":
    open_pipes = ThreadedPipes
else:

    class PolledPipes:
        """Waits in the calling thread, because a switch of threads costs more than a move does."""

        def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
            self._stdin, self._stdout = stdin, stdout
            os.set_blocking(stdin.fileno(), False)
            self._writable, self._readable = select.poll(), select.poll()
            self._writable.register(stdin, select.POLLOUT)
            self._readable.register(stdout, select.POLLIN)

        def write(self, data: bytes, timeout: float) -> int:
            try:
                written = self._stdin.write(data)
            except (OSError, ValueError):
                return len(data)
            if not written and timeout:
                self._writable.poll(timeout * 1000)
            return written or 0

        def read(self, timeout: float) -> bytes | None:
            return self._stdout.read(_CHUNK) if self._readable.poll(timeout * 1000) else None

        def close_input(self) -> None:
            self._stdin.close()

        def close(self) -> None:
            self._stdin.close()
            self._stdout.close()

    open_pipes = PolledPipes
