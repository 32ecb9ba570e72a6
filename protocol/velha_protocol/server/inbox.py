"""The order of commands: each waits for its turn, except those that act during a search."""

import threading
from collections import deque
from collections.abc import Callable

from velha_protocol.messages import split_keyword
from velha_protocol.server.player import StopSignal

# When about this many bytes of commands wait, we stop reading, and so the sender waits too.
_MAX_WAITING_BYTES = 16 << 20
_REQUEST_BYTES = 600  # the memory that a `Request` takes, apart from its text


class Request:
    """One command, with the signal that ends it if it is a search."""

    def __init__(self, line: str, *, too_long: bool = False) -> None:
        self.keyword, self.text = split_keyword(line)
        self.too_long = too_long
        self.size = len(line) + _REQUEST_BYTES
        self.stop = StopSignal()
        self.ponder_hit = False

    @property
    def is_ponder(self) -> bool:
        return "ponder" in self.text.lower().split()

    def is_bare(self, keyword: str) -> bool:
        """Whether it is this keyword and no more."""
        return self.keyword == keyword and not self.text and not self.too_long


class Inbox:
    """The queue between the thread that reads commands and the one that runs them."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._changed = threading.Condition()
        self._waiting: deque[Request] = deque()
        self._active_searches: deque[Request] = deque()
        self._size = 0
        self._closed = self._searching = self._endless = False
        self.running: Request | None = None

    def put(self, request: Request) -> None:
        """Take a command as it arrives."""
        with self._changed:
            if request.is_bare("stop"):
                self.stop_searches()  # it is queued too, so a later `readyok` follows the move
            elif request.is_bare("ponderhit"):
                for search in self._active_searches:
                    search.ponder_hit = True
            elif request.keyword in ("go", "bench"):
                self._active_searches.append(request)
            self._waiting.append(request)
            self._size += request.size
            self._answer_readiness()
            self._changed.notify_all()
            while self._size > _MAX_WAITING_BYTES and not self._closed:
                self._changed.wait()

    def take(self) -> Request | None:
        """Finish the last command, and wait for the next. None when there will be no more."""
        with self._changed:
            if self._active_searches and self._active_searches[0] is self.running:
                self._active_searches.popleft()
            self.running = None
            self._searching = self._endless = False
            while not self._waiting and not self._closed:
                self._changed.wait()
            if self._waiting:
                self.running = self._pop()
                self._changed.notify_all()
            return self.running

    def begin_search(self, *, endless: bool = False) -> None:
        """The running command was accepted, and now searches; if `endless`, until `stop`."""
        with self._changed:
            self._searching, self._endless = True, endless
            self._answer_readiness()
            self._end_endless_search()

    def hold_move(self, go: Request, *, infinite: bool) -> None:
        """An endless search gives its move only after `stop`, or `ponderhit` if not `infinite`."""
        with self._changed:
            self._changed.wait_for(lambda: go.stop.is_set() or (go.ponder_hit and not infinite))

    def stop_searches(self) -> None:
        """End the running search and those that wait."""
        with self._changed:
            while self._active_searches:
                self._active_searches.popleft().stop.set()
            self._changed.notify_all()

    def close(self) -> None:
        """The input has ended. What waits still runs, but nothing may run for ever."""
        with self._changed:
            self._closed = True
            self._end_endless_search()
            self._changed.notify_all()

    def abandon(self) -> None:
        """Nobody is listening: drop what waits, and stop what runs."""
        with self._changed:
            self._waiting.clear()
            self.stop_searches()
            self.close()

    def _answer_readiness(self) -> None:
        """`isready` does not wait for a search, only for other commands."""
        while self._searching and self._waiting and self._waiting[0].is_bare("isready"):
            self._pop()
            self._say("readyok")

    def _end_endless_search(self) -> None:
        """Once the input has ended, no `stop` can come."""
        if self._closed and self._endless and self.running:
            self.running.stop.set()

    def _pop(self) -> Request:
        request = self._waiting.popleft()
        self._size -= request.size
        return request
