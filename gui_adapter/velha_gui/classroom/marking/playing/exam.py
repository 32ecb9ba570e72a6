"""One program's exam: the games that the checks ask for, kept so that each can judge them all."""

import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import cycle, islice
from random import Random
from typing import Any, TypeVar, cast

import psutil

from velha_gui.authoring.check.directions import DirectionTests
from velha_gui.authoring.check.steering import Steerer
from velha_gui.classroom.marking.playing.analyst import Analyst
from velha_gui.classroom.marking.playing.console_seat import ConsoleSeat
from velha_gui.classroom.marking.playing.engine_seat import EngineSeat
from velha_gui.classroom.marking.playing.explorer import MAX_CELLS, Explorer
from velha_gui.classroom.marking.playing.opponents import first_moves
from velha_gui.classroom.marking.playing.seat import Mistyped, Opponent, Seat
from velha_gui.classroom.marking.playing.speech import Speech
from velha_gui.classroom.marking.playing.trial_game import Terms, TrialGame
from velha_gui.console.dialect import Dialect
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.faults import Fault
from velha_gui.entrants.limits import Timeouts
from velha_gui.entrants.programs import ConsoleProgram
from velha_protocol import Color, Game, Move, Position
from velha_protocol.process_tree import cpu_seconds
from velha_protocol.rules import winning_moves

T = TypeVar("T")

_PAUSING_COSTS = 0.15
"""While a program sleeps, others are marked. So a second of its pause costs only this much."""
_DEARER = 1.0
"""In seconds of CPU time, for the first moves of a game."""
_MAX_TIMEOUTS = 3
_TRIES_TO_BEGIN = 6
_FIRST_MOVES = 3
_EXPLORING = 20.0, 8, 100
_STEERING = 2.5, 2, 30
"""The seconds, the fewest games and the most."""


def seat_for(entrant: Entrant, game: Game, timeouts: Timeouts) -> Seat:
    if isinstance(entrant.program, ConsoleProgram):
        return ConsoleSeat(entrant, entrant.program.dialect, timeouts.move_cap)
    return EngineSeat(entrant, game, timeouts)


class Exam:
    def __init__(self, entrant: Entrant, game: Game, depth: int, timeouts: Timeouts) -> None:
        self.entrant, self.game, self.depth = entrant, game, depth
        self.seat, self.analyst = seat_for(entrant, game, timeouts), Analyst()
        self.games: list[TrialGame] = []
        self._done: dict[object, Any] = {}
        self._opening_seconds: dict[Color, float] = {}

    @property
    def dialect(self) -> Dialect | None:
        """Only a console program has one."""
        return self.seat.dialect if isinstance(self.seat, ConsoleSeat) else None

    @property
    def plain_games(self) -> list[TrialGame]:
        """Those on the class's board, with no bad input."""
        return [game for game in self.games if game.terms.game == self.game and not game.typed]

    @property
    def is_given_depth(self) -> bool:
        """A console program that never asks for the depth plays alike at every one."""
        dialect = self.dialect
        return not dialect or any("{depth}" in line for line in dialect.start + dialect.arguments)

    def games_at(self, depth: int) -> list[TrialGame]:
        """The plain games that show how it plays when it is given this depth."""
        games = self.plain_games
        return [game for game in games if game.terms.depth == depth or not self.is_given_depth]

    @cached_property
    def colors(self) -> tuple[Color, ...]:
        """The colours with which it can begin a game. If neither works, we go on trying both."""
        declared = self.entrant.program.colors
        return tuple(color for color in declared if self._begins_as(color)) or declared

    @property
    def quick_colors(self) -> tuple[Color, ...]:
        """Without one that is far dearer, as White is for a search of the whole game."""
        seconds = {color: self._opening_seconds.get(color, 0) for color in self.colors}
        return tuple(c for c in seconds if seconds[c] <= min(seconds.values()) + _DEARER)

    @cached_property
    def speech(self) -> Speech:
        """Ask for it only when the games have been played."""
        return Speech([game for game in self.games if not game.typed])

    def failure_to_begin(self) -> TrialGame | None:
        """Its last game, if it cannot make even one move, as when a library is missing."""
        for color in self.rounds(0, _TRIES_TO_BEGIN, _TRIES_TO_BEGIN):
            if not any(game.turns for game in self.games):
                self.play(first_moves(len(self.games)), color)
        return None if any(game.turns for game in self.games) else self.games[-1]

    def play(
        self, opponent: Opponent, color: Color, game: Game | None = None, depth: int | None = None
    ) -> TrialGame:
        terms = Terms(game or self.game, color, self.depth if depth is None else depth)
        self.games.append(self.seat.play(terms, opponent))
        return self.games[-1]

    def rounds(self, seconds: float, fewest: int, most: int) -> Iterator[Color]:
        """A colour for each game that there is time for. A program that hangs gets few."""
        colors, start, first = cycle(self.colors), self._cost(), len(self.games)
        for number, color in enumerate(islice(colors, most)):
            faults = [game.breakdown.fault for game in self.games[first:] if game.breakdown]
            if faults.count(Fault.TIME) >= _MAX_TIMEOUTS:
                return
            if number >= fewest and self._cost() > start + seconds:
                return
            yield color

    def survey(self) -> None:
        """Play the games that try wins, blocks and endings, along as many lines as can be."""
        self.once(Exam._explore if self.game.cells <= MAX_CELLS else Exam._steer)

    def once(self, work: "Callable[[Exam], T]") -> T:
        """For work that several checks need."""
        if work not in self._done:
            self._done[work] = work(self)
        return cast(T, self._done[work])

    def hurried(self, seconds: float, opponent: Opponent) -> Opponent:
        """It leaves its game after this time, if the program has made a few moves by then."""
        deadline, started = self._cost() + seconds, time.monotonic()

        def choose(position: Position) -> Move | Mistyped | None:
            may_be_late = position.moves[_FIRST_MOVES:] and time.monotonic() > started + seconds
            is_late = may_be_late and self._cost() > deadline
            return None if is_late else opponent(position)

        return choose

    def close(self) -> None:
        self.seat.close()
        self.analyst.close()

    def _begins_as(self, color: Color) -> bool:
        opponent, before = first_moves(), self.seat.cpu_seconds
        games = (self.play(opponent, color) for _ in range(2))
        has_begun = any(not game.breakdown or game.turns[1:] for game in games)
        self._opening_seconds[color] = self.seat.cpu_seconds - before
        return has_begun

    def _explore(self) -> None:
        explorer, (seconds, fewest, most) = Explorer(self.game, Random(0)), _EXPLORING
        for number, color in enumerate(self.rounds(seconds, fewest, most)):
            if number < fewest or explorer.has_news(color):
                explorer.learn(self.play(explorer, color))

    def _steer(self) -> None:
        directions, rng = DirectionTests(self.game), Random(0)
        for game in self.plain_games:  # other checks' games have tried the commoner directions
            for turn in game.turns[-1:] if game.outcome == "win" else ():
                directions.note(turn.position, turn.move)
        for color in self.rounds(*_STEERING):
            if not directions.untried:
                return
            opponent = partial(_steered_move, Steerer(directions, rng, float("inf")))
            for turn in self.play(opponent, color).turns:
                directions.note(turn.position, turn.move)

    def _cost(self) -> float:
        """Seconds of CPU time, the program's and ours. A busy machine does not add to them."""
        ours = cpu_seconds(map(psutil.Process, self.analyst.pids)) + time.process_time()
        return ours + self.seat.cpu_seconds + _PAUSING_COSTS * self.seat.idle_seconds


def _steered_move(steerer: Steerer, position: Position) -> Move | None:
    """If it has missed a block, we take the win, to see whether it knows that it has lost."""
    return next(iter(winning_moves(position, position.turn)), None) or steerer(position)
