"""How a long command is interrupted: once, however many signals arrive."""

import _thread
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

INTERRUPTED = 130
"""The exit status."""
TIDYING_SECONDS = 5


@contextmanager
def interrupted_once() -> Iterator[None]:
    """Ctrl-C, `kill` or a closed terminal raises `KeyboardInterrupt`, and the process must end.

    Later signals do nothing: `timeout` sends two, and the second would stop the tidying that the
    first began. A signal that is already ignored, as under `nohup`, stays ignored.
    """
    names = (name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name))
    handlers = {number: signal.getsignal(number) for number in (getattr(signal, n) for n in names)}
    heard = [number for number, handler in handlers.items() if handler is not signal.SIG_IGN]
    first = _thread.allocate_lock()

    def interrupt(*_signal: object) -> None:
        if first.acquire(blocking=False):
            _thread.start_new_thread(_end_if_late, ())  # `threading` takes locks that we may hold
            raise KeyboardInterrupt

    for number in heard:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in heard:  # Python drops its handlers as it exits, but keeps SIG_IGN
            signal.signal(number, signal.SIG_IGN if first.locked() else handlers[number])


def _end_if_late() -> None:
    """Whatever the process is waiting for, it ends, and so do its children."""
    time.sleep(TIDYING_SECONDS)
    try:
        from velha_protocol.process_tree import kill_all, process_tree

        kill_all(islice(process_tree(os.getpid()), 1, None))
    finally:
        os._exit(INTERRUPTED)
