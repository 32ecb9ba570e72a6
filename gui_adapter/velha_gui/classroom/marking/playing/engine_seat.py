"""An engine or a driven function in a trial game. It is asked for moves, and nothing else."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from velha_gui.authoring.check.tested_engine import TestedEngine
from velha_gui.classroom.marking.playing.clock import LOOK_SECONDS, Clock
from velha_gui.classroom.marking.playing.seat import Seat
from velha_gui.classroom.marking.playing.trial_game import Breakdown, TrialGame
from velha_gui.console.output import Output
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.faults import Fault
from velha_gui.entrants.limits import Timeouts
from velha_gui.language import Phrase
from velha_protocol import Engine, EngineError, Game, Limit, Move
from velha_protocol.process_tree import cpu_seconds, process_tree

_PATIENCE = 6
"""It has started in time before, so a slow start most likely means a busy machine."""


class EngineSeat(Seat):
    def __init__(self, entrant: Entrant, game: Game, timeouts: Timeouts) -> None:
        timeouts = replace(timeouts, startup=_PATIENCE * timeouts.startup)
        self._tested, self._move_cap = TestedEngine(entrant, game, timeouts), timeouts.move_cap
        self._pid: int | None = None
        self._is_late = False
        self._cpu_seconds: dict[int, float] = {}

    @property
    def cpu_seconds(self) -> float:
        if self._pid:
            used = cpu_seconds(process_tree(self._pid))
            self._cpu_seconds[self._pid] = max(used, self._cpu_seconds.get(self._pid, 0))
        return sum(self._cpu_seconds.values())

    def begin(self, game: TrialGame) -> None:
        with self._breakdowns(game):
            self._pid = self._tested.new_game(game.terms.game).pid
        game.dialogue.append(f"> newgame {game.terms.game}")

    def move(self, game: TrialGame) -> tuple[Move, Output]:
        limit = Limit(depth=game.terms.depth)
        with self._breakdowns(game), self._timed(engine := self._tested.start()):
            move = engine.play(game.position, limit, timeout=math.inf).move
        exchange = self._tested.exchange
        game.dialogue += [*(f"> {line}" for line in exchange.sent[-2:]), f"  bestmove {move}"]
        return move, Output()

    def end(self, game: TrialGame) -> None:
        """An engine is not told that a game is over."""

    def leave(self) -> None:
        """It stays for the next game."""

    def close(self) -> None:
        self._tested.close()

    @contextmanager
    def _timed(self, engine: Engine) -> Iterator[None]:
        """Kill the engine when it has had the time for a move."""
        clock, has_moved = Clock(lambda: engine.pid), threading.Event()

        def keep_time() -> None:
            while not (self._is_late or has_moved.wait(LOOK_SECONDS)):
                if clock.seconds > self._move_cap:
                    self._is_late = True
                    engine.kill()

        (keeper := threading.Thread(target=keep_time, daemon=True)).start()
        try:
            yield
        finally:
            has_moved.set()
            keeper.join()
            self.idle_seconds += clock.idle_seconds

    @contextmanager
    def _breakdowns(self, game: TrialGame) -> Iterator[None]:
        try:
            yield
        except EngineError as error:
            is_late, self._is_late = self._is_late, False
            failure = self._tested.failure(Phrase("a game"), error)
            game.dialogue += (f"> {line}" for line in failure.sent[-2:])
            game.dialogue += (f"  {line}" for line in (*failure.received, *failure.stderr))
            self._pid = None
            self._tested.close()
            if is_late:
                raise Breakdown(Fault.TIME, f"it gives no move in {self._move_cap:g} s") from None
            raise Breakdown(failure.fault, failure.detail) from None
