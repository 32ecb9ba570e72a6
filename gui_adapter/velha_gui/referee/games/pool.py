"""The engines of this process, in a game or waiting for another.

Starting an engine can cost more than a game, so one that did not forfeit is kept. The pool holds
only two for each game played at a time: a new engine replaces the one that has been idle longest.

Each process has one pool, because on a cluster only the process lasts from job to job.
"""

import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

from velha_gui.entrants.entrant import Entrant
from velha_gui.referee.games.resources import children_by_parent
from velha_gui.referee.games.running import RunningEntrant
from velha_protocol import Engine, EngineTimeoutError
from velha_protocol.scheduler import ClusterError, Scheduler

SAMPLE_SECONDS = 0.1
SAMPLES_PER_SCAN = 5
"""Memory is sampled often. The slower scan for new child processes is done less often."""
IDLE_SECONDS = 20
"""An idle engine is closed after this time, in case its referee has been killed."""
SILENT_STARTS = 3
"""After this many starts in a row without an answer, an entrant is not started again."""


class Pool:
    """`run` names one run of a referee, since several may share a cluster."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[RunningEntrant] = []
        self._playing: set[RunningEntrant] = set()
        self._games = self._capacity = 0
        self._ended_runs: set[str] = set()
        self._silent_starts: Counter[tuple[str, str]] = Counter()
        self._monitoring: threading.Thread | None = None

    @contextmanager
    def lend(self, run: str, entrants: Sequence[Entrant]) -> Iterator[list[RunningEntrant]]:
        """A player for each entrant, its engine already running if it has an idle one."""
        with self._lock:
            players = [self._take(run, entrant) for entrant in entrants]
            self._playing.update(players)
            self._games += 1
            self._capacity = max(self._capacity, 2 * self._games)
            surplus = max(0, len(self._playing) + len(self._idle) - self._capacity)
            leaving, self._idle = self._idle[:surplus], self._idle[surplus:]
            if not self._monitoring:
                self._monitoring = threading.Thread(target=self._monitor, daemon=True)
                self._monitoring.start()
        try:
            for player in leaving:
                player.close()
            yield players
        finally:
            for player in players:
                self._give_back(player)
            with self._lock:
                self._games -= 1

    def start(self, player: RunningEntrant, timeout: float, *, is_alone: bool = True) -> Engine:
        """Give the player an engine that has done the handshake, or raise an `EngineError`."""
        key = player.run, player.entrant.name
        if self._silent_starts[key] >= SILENT_STARTS:
            raise EngineTimeoutError(f"not started, after {SILENT_STARTS} starts without an answer")
        engine = player.start(timeout)
        if player.run in self._ended_runs:
            engine.kill()
        try:
            player.handshake(engine)
        except EngineTimeoutError:
            self._silent_starts[key] += is_alone  # or another start may have slowed it
            raise
        self._silent_starts.pop(key, None)
        return engine

    def end_run(self, run: str, politely: bool) -> None:
        """End a run's engines: at once, or after a `quit` to those that are not in a game."""
        with self._lock:
            self._ended_runs.add(run)
            self._capacity = 0  # the next game to start counts them again
            playing = [player for player in self._playing if player.run == run]
            idle = [player for player in self._idle if player.run == run]
            self._idle = [player for player in self._idle if player.run != run]
        for player in playing if politely else playing + idle:
            player.kill()
        with ThreadPoolExecutor() as threads:  # each engine takes a moment to exit
            list(threads.map(RunningEntrant.close, idle))

    def _take(self, run: str, entrant: Entrant) -> RunningEntrant:
        for player in self._idle:
            if player.run == run and player.entrant.name == entrant.name:
                self._idle.remove(player)
                return player
        return RunningEntrant(entrant, run)

    def _give_back(self, player: RunningEntrant) -> None:
        player.transcript = None
        player.idle_since = time.monotonic()
        with self._lock:
            self._playing.remove(player)
            if player.engine and player.run not in self._ended_runs:
                self._idle.append(player)
                return
        player.close()

    def _monitor(self) -> None:
        for sample in count():
            time.sleep(SAMPLE_SECONDS)
            with self._lock:
                while self._idle and self._idle[0].idle_since < time.monotonic() - IDLE_SECONDS:
                    self._idle.pop(0).close()
                players = [*self._playing, *self._idle]
                if not players:
                    self._monitoring = None
                    return
            if sample % SAMPLES_PER_SCAN == 0:
                children = children_by_parent()
                for tree in filter(None, (player.tree for player in players)):
                    tree.update(children)
            for player in players:
                player.enforce_memory_cap()


POOL = Pool()


@contextmanager
def new_run(scheduler: Scheduler) -> Iterator[str]:
    """A name for one run's engines. However the block is left, none is left running."""
    run, politely = uuid.uuid4().hex, False
    try:
        yield run
        politely = True
    finally:
        with suppress(ClusterError, OSError):  # unreachable workers close idle engines later
            scheduler.everywhere(partial(end_run, run), politely)


def end_run(run: str, politely: bool) -> None:
    """`Pool.end_run` for whichever process this is called in."""
    POOL.end_run(run, politely)
