"""The engine under check, driven as the referee would drive it."""

import random
from collections import deque
from collections.abc import Callable
from functools import partial

from velha_gui.authoring.check.findings import Fault
from velha_gui.authoring.check.partner import sparring_move
from velha_gui.authoring.check.sight import Sight
from velha_gui.entrants.limits import Clocks, Limits, Patience
from velha_gui.language import Phrase
from velha_gui.referee.config.event import Entrant
from velha_gui.referee.games.transcript import Dialogue
from velha_protocol import Color, Engine, EngineError, Game, Move, Position
from velha_protocol.client import FLUSH_ADVICE
from velha_protocol.messages import split_keyword
from velha_protocol.text import printable

Partner = Callable[[Position], Move | None]
"""Chooses the other side's move, or None to leave the game."""

_STDERR_LINES = 8
_DIALOGUE_LINES = 14
MOVES_A_GAME = 40
"""Enough for a whole game at n=4, and not all night at n=16."""


class Exchange:
    """The latest exchange with an engine, to show when it goes wrong."""

    def __init__(self) -> None:
        self.sent: list[str] = []
        self.received: deque[str] = deque(maxlen=6)
        self.dialogue = Dialogue(_DIALOGUE_LINES)
        self._newgame: list[str] = []

    def note(self, direction: str, line: str) -> None:
        keyword = split_keyword(line)[0]
        if direction == "<":
            is_fence = keyword == "readyok" and self.sent[-1].startswith("go")
            if not is_fence and not self.dialogue.takes(line):
                self.received.append(printable(line, 200))
            return
        if keyword == "newgame":
            self._newgame, self.sent = [line], []
            self.dialogue.lines.clear()
        elif keyword == "position":
            self.sent = self._newgame.copy()  # so that the lines shown reproduce the fault
        elif keyword == "setoption" and self.received:
            self.sent = []
        self.sent.append(printable(line, 1000))
        self.received.clear()

    def fault(self, trial: Phrase, error: EngineError) -> Fault:
        last_words = error.stderr.strip().splitlines()[-_STDERR_LINES:]
        return Fault(
            trial=trial,
            reason=error.reason,
            detail=str(error).removesuffix(f". {FLUSH_ADVICE}"),  # which belongs with the remedies
            sent=self.sent,
            received=list(self.received),
            stderr=[printable(line, 500) for line in last_words],
            dialogue=list(self.dialogue.lines),
        )


class Candidate:
    """Its methods raise `EngineError` for whatever would forfeit a game, and note lesser faults."""

    def __init__(self, entrant: Entrant, game: Game, patience: Patience) -> None:
        """The directions that it sees are noted for `game` alone."""
        self.exchange = Exchange()
        self.sight = Sight(game)
        self.advice: list[Phrase] = []
        self._entrant, self._patience = entrant, patience
        self._engine: Engine | None = None
        self._games = 0
        self._chance = random.Random(0)

    def start(self) -> Engine:
        """The running engine, which is a fresh one after `close`."""
        if self._engine is None:
            self.exchange, self._games = Exchange(), 0
            self._engine = Engine.open(
                self._entrant.launch(),
                options=dict(self._entrant.options),
                protocol=self._entrant.protocol,
                cwd=self._entrant.folder,
                timeout=self._patience.startup,
                log=self.exchange.note,
            )
            self._engine.take_any_legal_move()
            if wanted := Dialogue.options_for(self._engine):
                self._engine.configure(wanted)
        return self._engine

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def advise(self, advice: Phrase) -> None:
        if advice not in self.advice:
            self.advice.append(advice)

    def play(
        self,
        start: Position,
        side: Color,
        limits: Limits,
        moves: int = MOVES_A_GAME,
        partner: Partner | None = None,
    ) -> None:
        """A new game, of which the engine plays so many `moves`."""
        engine = self._new_game(start.game)
        partner = partner or partial(sparring_move, chance=self._chance)
        position = start.copy()
        clocks = Clocks(limits, limits, self._patience)
        seat = list(Color).index(side)
        while moves and not position.is_over:
            if position.turn is side:
                result = engine.play(position, clocks.limit(seat), timeout=clocks.timeout(seat))
                clocks.charge(seat, result.elapsed)
                self.sight.note(position, result.move)
                position.push(result.move)
                moves -= 1
            elif move := partner(position):
                position.push(move)
            else:
                break
        if engine.stray_moves:
            self.advise(Phrase("It printed more than one `bestmove` for a `go`. Print just one."))

    def _new_game(self, game: Game) -> Engine:
        try:
            self.start().new_game(game)
        except EngineError:
            if not self._games:
                raise
            self.close()  # the referee, too, gives a used engine a second start
            self.start().new_game(game)
            self.advise(
                Phrase("It had to be started again for a second game. Expect `newgame` many times.")
            )
        self._games += 1
        return self.start()
