"""A call from the page: it runs on a thread, may report as it goes, and ends with its tab.

The answer is lines of JSON: any number of `{"progress": …}`, then `{"result": …}` or
`{"error": …}`. One that has neither was cut off, and the page asks again.
"""

import asyncio
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from velha_gui.game.engines import Engines, Loan, UnfitEngine
from velha_gui.game.opponent import Search
from velha_gui.game.setup import Wishes
from velha_gui.language import Language, Refusal
from velha_protocol import EngineError

Json = dict[str, Any]

_LOOK_SECONDS = 0.05


@dataclass(frozen=True)
class Site:
    """What all calls share."""

    engines: Engines
    wishes: Wishes
    seed: int | None
    first_address: str
    is_closing: Callable[[], bool]
    library_lock: threading.Lock = field(default_factory=threading.Lock)
    """Held from reading a game to saving it."""
    thinking: dict[str, Search] = field(default_factory=dict)
    """The computer's search in each game, by the game's name."""


class _Abandoned(Exception):
    pass


class Call:
    """Also the ASGI response that runs it."""

    def __init__(self, site: Site, tr: Language, work: Callable[["Call"], Json]) -> None:
        self.site, self.tr, self.loan = site, tr, Loan(site.engines)
        self._work = work
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[Json] = asyncio.Queue()
        self._is_abandoned = False

    def require_listener(self) -> None:
        """End the work if its tab has gone."""
        if self._is_abandoned:
            raise _Abandoned

    def report(self, progress: Json) -> None:
        self.require_listener()
        self._loop.call_soon_threadsafe(self._lines.put_nowait, {"progress": progress})

    def _run(self) -> Json:
        tr = self.tr
        try:
            with self.loan:
                result = self._work(self)
            self.require_listener()  # a search that was stopped has no result
        except _Abandoned:
            return {}
        except UnfitEngine as error:
            return {"error": tr("The engine cannot go on: {cause}", cause=tr.explain(error))}
        except EngineError as error:
            return {"error": tr("The engine has stopped: {cause}", cause=error), "engine": True}
        except (Refusal, OSError, ValueError) as error:
            return {"error": tr.explain(error)}
        return {"result": result}

    async def __call__(self, _scope: Scope, receive: Receive, send: Send) -> None:
        worker = asyncio.ensure_future(run_in_threadpool(self._run))
        worker.add_done_callback(lambda _worker: self._lines.put_nowait({}))
        watcher = asyncio.ensure_future(self._watch(receive, worker))
        try:
            line = await self._lines.get() or worker.result()
            status = 200 if "error" not in line else 503 if "engine" in line else 400
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            while "progress" in line:
                await _send_line(send, line, is_last=False)
                line = await self._lines.get() or worker.result()
            await _send_line(send, line, is_last=True)
        finally:
            watcher.cancel()
            self._abandon()

    async def _watch(self, receive: Receive, worker: "asyncio.Future[Json]") -> None:
        """Stop the engines once nobody listens, and again, in case a search had not yet begun."""
        disconnect = asyncio.ensure_future(receive())
        try:
            while not worker.done():
                await asyncio.wait([worker], timeout=_LOOK_SECONDS)
                if disconnect.done() or self.site.is_closing():
                    self._abandon()
        finally:
            disconnect.cancel()

    def _abandon(self) -> None:
        self._is_abandoned = True
        self.loan.stop()


async def _send_line(send: Send, line: Json, is_last: bool) -> None:
    body = json.dumps(line, separators=(",", ":")).encode() + b"\n"
    await send({"type": "http.response.body", "body": body, "more_body": not is_last})
