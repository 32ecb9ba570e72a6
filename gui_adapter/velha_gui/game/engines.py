"""A pool of engine processes. It limits their number, and reuses them to save start-up time."""

import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from velha_gui.game.state import EngineCommand
from velha_gui.language import Refusal
from velha_protocol import Engine

MAX_ENGINES = 4
_WAIT_SECONDS = 3

Options = Mapping[str, str | int]


class IncompatibleEngine(Refusal):
    """The engine runs, but cannot play this game."""


class _Kind(NamedTuple):
    """An engine is reused only for a caller who sets the same options, so none is left over."""

    program: EngineCommand
    options: frozenset[str]


class EnginePool(AbstractContextManager["EnginePool"]):
    """Any thread can take engines through a `Lease`. The end of `with` ends every engine."""

    def __init__(self) -> None:
        self._running: dict[Engine, _Kind] = {}
        self._idle: list[Engine] = []
        self._free_slots = threading.Semaphore(MAX_ENGINES)
        self._lock = threading.Lock()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            for engine in self._running:
                engine.close() if engine in self._idle else engine.kill()

    def acquire(self, kind: _Kind) -> Engine:
        if not self._free_slots.acquire(timeout=_WAIT_SECONDS):
            raise Refusal("All {count} engines are busy. Close a tab.", count=MAX_ENGINES)
        try:
            with self._lock:
                return self._take_idle(kind) or self._start(kind)
        except BaseException:
            self._free_slots.release()
            raise

    def release(self, engine: Engine) -> None:
        """If it has died, other idle engines may have too. Drop them, so the error comes once."""
        with self._lock:
            self._idle.append(engine)
            if not engine.is_running:
                for dead in [each for each in self._idle if not each.is_running]:
                    self._drop(dead)
        self._free_slots.release()

    def _take_idle(self, kind: _Kind) -> Engine | None:
        for engine in reversed(self._idle):
            if self._running[engine] == kind:
                self._idle.remove(engine)
                return engine
        return None

    def _start(self, kind: _Kind) -> Engine:
        if len(self._running) == MAX_ENGINES:
            self._drop(self._idle[0])
        engine = Engine.open(kind.program.command, protocol=kind.program.protocol)
        self._running[engine] = kind
        return engine

    def _drop(self, engine: Engine) -> None:
        self._idle.remove(engine)
        del self._running[engine]
        engine.close()


class Lease(AbstractContextManager["Lease"]):
    """Engines that one caller has for itself. The end of `with` returns them to the pool."""

    def __init__(self, pool: EnginePool) -> None:
        self._pool = pool
        self._engines: list[Engine] = []

    def __exit__(self, *_: object) -> None:
        while self._engines:
            self._pool.release(self._engines.pop())

    def open(self, program: EngineCommand, options: Options) -> Engine:
        """An engine with these options set. Those that it does not declare are skipped."""
        engine = self._pool.acquire(_Kind(program, frozenset(options)))
        self._engines.append(engine)
        declared = {name.lower() for name in engine.options}
        if options.get("Strategy", "search") != "search" and "strategy" not in declared:
            raise IncompatibleEngine("it has no Strategy option, so choose a depth for it")
        if "Skill" in options and "skill" not in declared:
            raise IncompatibleEngine("it has no Skill option, so choose a depth for it")
        engine.configure({name: options[name] for name in options if name.lower() in declared})
        return engine

    def stop(self) -> None:
        """Stop the searches of these engines. Another thread may call this."""
        for engine in self._engines.copy():
            engine.stop()
