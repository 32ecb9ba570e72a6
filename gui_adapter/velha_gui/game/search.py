"""One search by an engine, which can be watched and stopped while it runs."""

import math
from time import monotonic

from velha_gui.language import Language
from velha_protocol import Engine, Info, Limit, PlayResult, Position


class Search:
    """While `run` waits, another thread or a signal handler may read `info` and call `stop`."""

    def __init__(self, engine: Engine, position: Position, limit: Limit) -> None:
        self._engine, self._position, self._limit = engine, position, limit
        self._started = monotonic()
        self._ended: float | None = None
        self._is_stopped = False
        self.info = Info()

    @property
    def seconds(self) -> float:
        return (self._ended or monotonic()) - self._started

    def progress(self, tr: Language) -> str:
        if not self.info.plies:  # the engine has reported none
            return f"{self.seconds:.0f} s"
        nodes = f"{self.info.nodes:_}".replace("_", " ")
        message = tr("depth {depth}, {nodes} positions, {seconds:.0f} s")
        return message.format(depth=self.info.depth, nodes=nodes, seconds=self.seconds)

    def run(self) -> PlayResult:
        """Wait for the engine's move, with no timeout."""
        with self._engine.analyse(self._position, self._limit, timeout=math.inf) as analysis:
            if self._is_stopped:  # `stop` came before the search began
                analysis.stop()
            for info in analysis:
                self.update(info)
            self._ended = monotonic()
            return analysis.wait()

    def stop(self) -> None:
        """Ask for the move now."""
        self._is_stopped = True
        self._engine.stop()

    def update(self, info: Info) -> None:
        """Keep the latest `info` line that has a depth."""
        if info.plies:
            self.info = info
