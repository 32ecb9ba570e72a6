"""The engine under check, driven as the referee would drive it."""

import math
import random
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from velha_gui.authoring.check.directions import DirectionTests
from velha_gui.authoring.check.findings import FailedTrial
from velha_gui.authoring.check.sparring import sparring_move
from velha_gui.entrants.console_log import ConsoleLog
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.faults import diagnose
from velha_gui.entrants.limits import Clocks, Limits, Timeouts
from velha_gui.language import Phrase
from velha_protocol import Color, Engine, EngineError, Game, Move, Position
from velha_protocol.client import FLUSH_ADVICE
from velha_protocol.messages import split_keyword
from velha_protocol.text import printable

Sparring = Callable[[Position], Move | None]
"""Chooses the other side's move, or None to leave the game."""

_STDERR_LINES = 8
_DIALOGUE_LINES = 14
MAX_MOVES = 40
"""The engine's moves in a trial game: enough to finish at n=4, and not too slow at n=16."""


class LastExchange:
    """The latest exchange with an engine, to show when it goes wrong."""

    def __init__(self) -> None:
        self.sent: list[str] = []
        self.received: deque[str] = deque(maxlen=6)
        self.console = ConsoleLog(_DIALOGUE_LINES)
        self._newgame: list[str] = []

    def note(self, direction: str, line: str) -> None:
        keyword = split_keyword(line)[0]
        if direction == "<":
            is_extra_readyok = keyword == "readyok" and self.sent[-1].startswith("go")
            if not is_extra_readyok and not self.console.takes(line):
                self.received.append(printable(line, 200))
            return
        if keyword == "newgame":
            self._newgame, self.sent = [line], []
            self.console = ConsoleLog(_DIALOGUE_LINES)
        elif keyword == "position":
            self.sent = self._newgame.copy()  # so that the lines shown reproduce the fault
        elif keyword == "setoption" and self.received:
            self.sent = []
        self.sent.append(printable(line, 1000))
        self.received.clear()


class TestedEngine:
    """Its methods raise `EngineError` for whatever would forfeit a game, and note lesser faults."""

    def __init__(self, entrant: Entrant, game: Game, timeouts: Timeouts) -> None:
        """The tests of directions are recorded only on the board `game`."""
        self.exchange = LastExchange()
        self.directions = DirectionTests(game)
        self.repeats_bestmove = self.needs_restarts = False
        self.entrant, self._timeouts, self._game = entrant, timeouts, game
        self._engine: Engine | None = None
        self.deadline = math.inf
        """After this time, `play` asks for no further move."""
        self._games = 0
        self._rng = random.Random(0)

    def start(self) -> Engine:
        """The running engine. It is started if need be, as after `close`."""
        if self._engine is None:
            self.exchange, self._games = LastExchange(), 0
            self._engine = self.entrant.start(self._timeouts.startup, self.exchange.note)
            self.entrant.handshake(self._engine)
            self.entrant.configure(self._engine)
        return self._engine

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def failure(self, trial: Phrase, error: EngineError) -> FailedTrial:
        """The evidence of an error that one of the other methods has just raised."""
        exchange, last_words = self.exchange, error.stderr.strip().splitlines()[-_STDERR_LINES:]
        return FailedTrial(
            trial=trial,
            reason=error.reason,
            detail=str(error).removesuffix(f". {FLUSH_ADVICE}"),  # which belongs with the remedies
            sent=list(exchange.sent),  # a copy, because closing the engine adds `quit`
            received=list(exchange.received),
            stderr=[printable(line, 500) for line in last_words],
            dialogue=list(exchange.console.lines),
            code=diagnose(error, self.entrant, self._game, exchange.console.fault).value,
        )

    def play(
        self,
        start: Position,
        side: Color,
        limits: Limits,
        moves: int = MAX_MOVES,
        sparring: Sparring | None = None,
    ) -> None:
        """Play a new game from `start`, until the engine has made this many `moves`."""
        if time.monotonic() > self.deadline:
            return
        engine = self.new_game(start.game)
        sparring = sparring or partial(sparring_move, rng=self._rng)
        position = start.copy()
        clocks = Clocks(limits, limits, self._timeouts)
        index = list(Color).index(side)
        while moves and not position.is_over:
            if position.turn is side:
                result = engine.play(position, clocks.limit(index), timeout=clocks.timeout(index))
                clocks.charge(index, result.elapsed)
                self.directions.note(position, result.move)
                position.push(result.move)
                moves = 0 if time.monotonic() > self.deadline else moves - 1
            elif move := sparring(position):
                position.push(move)
            else:
                break
        if engine.stray_moves:
            self.repeats_bestmove = True

    def new_game(self, game: Game) -> Engine:
        self._game = game
        try:
            self.start().new_game(game)
        except EngineError:
            if not self._games:
                raise
            self.close()  # the referee, too, gives a used engine a second start
            self.start().new_game(game)
            self.needs_restarts = True
        self._games += 1
        return self.start()
