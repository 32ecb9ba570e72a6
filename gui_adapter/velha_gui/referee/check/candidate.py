"""The engine under check, driven as the referee would drive it."""

import random
from collections import deque
from collections.abc import Sequence

from velha_gui.referee.check.partner import sparring_move
from velha_gui.referee.config.limits import Clocks, Limits
from velha_gui.referee.config.settings import EventSettings
from velha_protocol import Color, Engine, EngineError, Game, Position
from velha_protocol.messages import split_keyword
from velha_protocol.rules import winning_moves
from velha_protocol.text import printable

MOVES_A_GAME = 40
"""Enough for a whole game at n=4, and not all night at n=16."""


class Exchange:
    """The latest exchange with an engine, to show when it goes wrong."""

    def __init__(self) -> None:
        self.sent: list[str] = []
        self.received: deque[str] = deque(maxlen=6)
        self.has_spoken = False
        self._newgame: list[str] = []

    def note(self, direction: str, line: str) -> None:
        keyword = split_keyword(line)[0]
        if direction == "<":
            if keyword != "readyok" or not self.sent[-1].startswith("go"):
                self.received.append(printable(line, 200))
            self.has_spoken = True
            return
        if keyword == "newgame":
            self._newgame, self.sent = [line], []
        elif keyword == "position":
            self.sent = self._newgame.copy()  # so that the lines shown reproduce the fault
        elif keyword == "setoption" and self.received:
            self.sent = []
        self.sent.append(printable(line, 1000))
        self.received.clear()


class Candidate:
    """Its methods raise `EngineError` for whatever would forfeit a game, and note lesser faults."""

    def __init__(self, command: Sequence[str], settings: EventSettings) -> None:
        self.exchange = Exchange()
        self.advice: dict[str, str] = {}
        """At most one piece on each topic."""
        self.command, self._settings = command, settings
        self._engine: Engine | None = None
        self._games = 0
        self._chance = random.Random(0)

    def start(self) -> Engine:
        """The running engine, which is a fresh one after `close`."""
        if self._engine is None:
            self.exchange, self._games = Exchange(), 0
            self._engine = Engine.open(
                self.command,
                options=self._settings.options,
                protocol=self._settings.protocol,
                timeout=self._settings.startup,
                log=self.exchange.note,
            )
            self._engine.take_any_legal_move()
        return self._engine

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def play(self, start: Position, side: Color, limits: Limits, moves: int = MOVES_A_GAME) -> None:
        """A new game against the sparring partner, of which the engine plays so many `moves`."""
        engine = self._new_game(start.game)
        position = start.copy()
        clocks = Clocks(limits, limits, self._settings.patience)
        seat = list(Color).index(side)
        while moves and not position.is_over:
            if position.turn is not side:
                position.push(sparring_move(position, self._chance))
                continue
            result = engine.play(position, clocks.limit(seat), timeout=clocks.timeout(seat))
            clocks.charge(seat, result.elapsed)
            wins = winning_moves(position, side)
            if wins and result.move not in wins:
                missed = f"It played {result.move} when {wins[0]} would have won at once."
                self.advice.setdefault("win", f"{missed} Are x and y the right way round?")
            position.push(result.move)
            moves -= 1
        if engine.stray_moves:
            self.advice["twice"] = "It printed more than one `bestmove` for a `go`. Print just one."

    def _new_game(self, game: Game) -> Engine:
        try:
            self.start().new_game(game)
        except EngineError:
            if not self._games:
                raise
            self.close()  # the referee, too, gives a used engine a second start
            self.start().new_game(game)
            self.advice["restart"] = (
                "It had to be started again for a second game. Expect `newgame` many times."
            )
        self._games += 1
        return self.start()
