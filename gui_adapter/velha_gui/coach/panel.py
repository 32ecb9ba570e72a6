"""Several judges that share many games, one judge for each processor."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from velha_gui.coach.judge import OPTIONS, Judge
from velha_gui.errors import Failure
from velha_protocol import Engine, EngineError
from velha_protocol.text import printable

Case = TypeVar("Case")
Finding = TypeVar("Finding")

_MAX_JUDGES = 8


def judge_all(
    work: Callable[[Judge, Case], Finding], cases: Iterable[Case], effort: int
) -> Generator[Finding, None, None]:
    """The findings, in the order of the cases. Closing the iterator ends the engines."""
    own = threading.local()

    def start_engine() -> Engine:
        engine = engines.enter_context(Engine.open())
        engine.configure(OPTIONS)
        return engine

    def appoint() -> None:
        own.judge = Judge(start_engine, effort)

    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_JUDGES), initializer=appoint)
    with ExitStack() as engines:
        try:
            yield from threads.map(lambda case: work(own.judge, case), cases)
        except EngineError as error:
            raise Failure(printable(f"velha-engine could not study the games: {error}")) from None
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
