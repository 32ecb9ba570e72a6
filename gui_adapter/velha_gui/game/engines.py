"""The engines that a front end has running: few enough, and used again rather than restarted."""

import threading
from collections.abc import Mapping
from typing import NamedTuple, Self

from velha_gui.game.state import EngineCommand
from velha_gui.language import Refusal
from velha_protocol import Engine

MOST_ENGINES = 4
_WAIT_SECONDS = 3

Options = Mapping[str, str | int]


class UnfitEngine(Refusal):
    """The engine runs, but cannot play this game."""


class _Kind(NamedTuple):
    """Engines of one kind differ only in options that the next borrower sets again."""

    program: EngineCommand
    options: frozenset[str]


class Engines:
    """A pool, which any thread may borrow from with a `Loan`. Leaving `with` ends them all."""

    def __init__(self) -> None:
        self._running: dict[Engine, _Kind] = {}
        self._idle: list[Engine] = []
        self._free_places = threading.Semaphore(MOST_ENGINES)
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            for engine in self._running:
                engine.close() if engine in self._idle else engine.kill()

    def take(self, kind: _Kind) -> Engine:
        if not self._free_places.acquire(timeout=_WAIT_SECONDS):
            raise Refusal("All {count} engines are busy. Close a tab.", count=MOST_ENGINES)
        try:
            with self._lock:
                return self._idle_one(kind) or self._started(kind)
        except BaseException:
            self._free_places.release()
            raise

    def give_back(self, engine: Engine) -> None:
        """Whatever killed this one may have killed others, and that is news only once."""
        with self._lock:
            self._idle.append(engine)
            if not engine.is_running:
                for dead in [each for each in self._idle if not each.is_running]:
                    self._drop(dead)
        self._free_places.release()

    def _idle_one(self, kind: _Kind) -> Engine | None:
        for engine in reversed(self._idle):
            if self._running[engine] == kind:
                self._idle.remove(engine)
                return engine
        return None

    def _started(self, kind: _Kind) -> Engine:
        if len(self._running) == MOST_ENGINES:
            self._drop(self._idle[0])
        engine = Engine.open(kind.program.command, protocol=kind.program.protocol)
        self._running[engine] = kind
        return engine

    def _drop(self, engine: Engine) -> None:
        self._idle.remove(engine)
        del self._running[engine]
        engine.close()


class Loan:
    """Engines that are one borrower's alone, until it leaves `with`."""

    def __init__(self, pool: Engines) -> None:
        self._pool = pool
        self._engines: list[Engine] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._engines:
            self._pool.give_back(self._engines.pop())

    def open(self, program: EngineCommand, options: Options) -> Engine:
        """An engine with those of `options` that it has, since it may be anybody's."""
        engine = self._pool.take(_Kind(program, frozenset(options)))
        self._engines.append(engine)
        declared = {name.lower() for name in engine.options}
        if options.get("Strategy", "search") != "search" and "strategy" not in declared:
            raise UnfitEngine("it has no Strategy option, so choose a depth for it")
        if "Skill" in options and "skill" not in declared:
            raise UnfitEngine("it has no Skill option, so choose a depth for it")
        engine.configure({name: options[name] for name in options if name.lower() in declared})
        return engine

    def stop(self) -> None:
        """Make its searches answer now. Safe from another thread."""
        for engine in self._engines.copy():
            engine.stop()
