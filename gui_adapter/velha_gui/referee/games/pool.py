"""The engines of this process, in a game or waiting for another.

Starting an engine can cost more than a game, so one that has behaved is kept. But there are only
two seats for each game played at a time: a new engine takes that of the one longest idle.

There is one pool a process, because on a cluster only the process lasts from job to job.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from velha_gui.referee.config.event import Entrant
from velha_gui.referee.games.player import Player
from velha_gui.referee.games.usage import take_census
from velha_protocol import EngineTimeoutError

SAMPLE_SECONDS = 0.1
SAMPLES_A_CENSUS = 5
IDLE_SECONDS = 20
"""A worker's engines must not wait for ever on a referee that has been killed."""
MUTE_STARTS = 3
"""After so many in a row, nobody is made to wait for that entrant again."""


class Pool:
    """`run` names one run of a referee, since several may share a cluster."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[Player] = []
        self._playing: set[Player] = set()
        self._tables = self._seats = 0
        self._dismissed: set[str] = set()
        self._mute_starts: Counter[tuple[str, str]] = Counter()
        self._patrol: threading.Thread | None = None

    @contextmanager
    def seat(self, run: str, entrants: Sequence[Entrant]) -> Iterator[list[Player]]:
        """A player for each entrant, its engine already running if one was waiting."""
        with self._lock:
            players = [self._call_up(run, entrant) for entrant in entrants]
            self._playing.update(players)
            self._tables += 1
            self._seats = max(self._seats, 2 * self._tables)
            surplus = max(0, len(self._playing) + len(self._waiting) - self._seats)
            leaving, self._waiting = self._waiting[:surplus], self._waiting[surplus:]
            if not self._patrol:
                self._patrol = threading.Thread(target=self._keep_watch, daemon=True)
                self._patrol.start()
        try:
            for player in leaving:
                player.close()
            yield players
        finally:
            for player in players:
                self._send_back(player)
            with self._lock:
                self._tables -= 1

    def start(self, player: Player, timeout: float) -> None:
        """Give the player an engine that has shaken hands, or raise an `EngineError`."""
        key = player.run, player.entrant.name
        if self._mute_starts[key] >= MUTE_STARTS:
            raise EngineTimeoutError(f"not started, after {MUTE_STARTS} starts without an answer")
        engine = player.start(timeout)
        if player.run in self._dismissed:
            engine.kill()
        try:
            player.greet()
        except EngineTimeoutError:
            self._mute_starts[key] += 1
            raise
        self._mute_starts.pop(key, None)

    def dismiss(self, run: str, politely: bool) -> None:
        """End a run's engines: at once, or after a `quit` to those that are not in a game."""
        with self._lock:
            self._dismissed.add(run)
            self._seats = 0  # the next game to start counts them again
            playing = [player for player in self._playing if player.run == run]
            waiting = [player for player in self._waiting if player.run == run]
            self._waiting = [player for player in self._waiting if player.run != run]
        for player in playing if politely else playing + waiting:
            player.kill()
        for player in waiting:
            player.close()

    def _call_up(self, run: str, entrant: Entrant) -> Player:
        for player in self._waiting:
            if player.run == run and player.entrant.name == entrant.name:
                self._waiting.remove(player)
                return player
        return Player(entrant, run)

    def _send_back(self, player: Player) -> None:
        player.transcript = None
        player.idle_since = time.monotonic()
        with self._lock:
            self._playing.remove(player)
            if player.engine and player.run not in self._dismissed:
                self._waiting.append(player)
                return
        player.close()

    def _keep_watch(self) -> None:
        for sample in count():
            time.sleep(SAMPLE_SECONDS)
            with self._lock:
                while (
                    self._waiting and self._waiting[0].idle_since < time.monotonic() - IDLE_SECONDS
                ):
                    self._waiting.pop(0).close()
                players = [*self._playing, *self._waiting]
                if not players:
                    self._patrol = None
                    return
            if sample % SAMPLES_A_CENSUS == 0:
                census = take_census()
                for family in filter(None, (player.family for player in players)):
                    family.update(census)
            for player in players:
                player.enforce_memory_cap()


POOL = Pool()


def dismiss(run: str, politely: bool) -> None:
    """`Pool.dismiss` for whichever process this is called in."""
    POOL.dismiss(run, politely)
