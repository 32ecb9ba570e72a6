"""One call from the page. It runs on a thread, and is cancelled if its tab goes away.

The response is lines of JSON: any number of `{"progress": …}`, then `{"result": …}` or
`{"error": …}`. If neither arrives, the response was cut off, and the page calls again.
"""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import StreamingResponse

from velha_gui.coach.judge import Judge
from velha_gui.game.engines import EnginePool, IncompatibleEngine, Lease
from velha_gui.game.search import Search
from velha_gui.game.setup import PlayOptions
from velha_gui.language import Language, Refusal
from velha_protocol import EngineError

Json = dict[str, Any]

_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class ServerState:
    """What all calls share."""

    engines: EnginePool
    options: PlayOptions
    start_address: str
    is_closing: Callable[[], bool]
    library_lock: threading.Lock = field(default_factory=threading.Lock)
    """Held from reading a game to saving it."""
    searches: dict[str, Search] = field(default_factory=dict)
    """The computer's running search in each game, by the game's name."""


class _Cancelled(Exception):
    pass


class Call:
    def __init__(self, server: ServerState, tr: Language) -> None:
        self.server, self.tr, self.lease = server, tr, Lease(server.engines)
        self._loop = asyncio.get_running_loop()
        self._progress: asyncio.Queue[Json | None] = asyncio.Queue()  # None ends it
        self._is_cancelled = False

    def raise_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise _Cancelled

    def judge(self) -> Judge:
        judge = Judge.open(self.lease)
        judge.after_search = self.raise_if_cancelled
        return judge

    def report(self, progress: Json) -> None:
        self.raise_if_cancelled()
        self._loop.call_soon_threadsafe(self._progress.put_nowait, {"progress": progress})

    async def respond(self, request: Request, work: Callable[[], Json]) -> StreamingResponse:
        """Start the work. Its first line decides the status of the response."""
        worker = asyncio.create_task(run_in_threadpool(self._run, work))
        worker.add_done_callback(lambda _worker: self._progress.put_nowait(None))
        self._watcher = asyncio.create_task(self._watch(request, worker))
        first = await self._progress.get() or worker.result()

        async def lines(line: Json) -> AsyncIterator[str]:
            while True:
                yield json.dumps(line, separators=(",", ":")) + "\n"
                if "progress" not in line:
                    return
                line = await self._progress.get() or worker.result()

        status = 200 if "error" not in first else 503 if "engine" in first else 400
        return StreamingResponse(lines(first), status, media_type="application/x-ndjson")

    def _run(self, work: Callable[[], Json]) -> Json:
        """Do the work, and return the last line of the response."""
        tr = self.tr
        try:
            with self.lease:
                result = work()
            self.raise_if_cancelled()  # a search that was cut short has no valid result
        except _Cancelled:
            return {}
        except IncompatibleEngine as error:
            return {"error": tr("The engine cannot go on: {cause}", cause=error)}
        except EngineError as error:
            return {"error": tr("The engine has stopped: {cause}", cause=error), "engine": True}
        except (Refusal, OSError, ValueError) as error:
            return {"error": tr.explain(error)}
        return {"result": result}

    async def _watch(self, request: Request, worker: "asyncio.Task[Json]") -> None:
        """Once nobody listens, keep stopping the engines: a search may not have begun yet."""
        while not worker.done():
            if await request.is_disconnected() or self.server.is_closing():
                self._is_cancelled = True
                self.lease.stop()
            await asyncio.wait([worker], timeout=_POLL_SECONDS)
