"""The program's side of a trial game, and the one loop that plays such a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from velha_gui.classroom.marking.playing.trial_game import Breakdown, End, Terms, TrialGame, Turn
from velha_gui.console.output import Output
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH
from velha_protocol import Move, Position


class Mistyped(NamedTuple):
    """Our move, and the lines to type for it. Only the last of them completes a legal move."""

    move: Move
    lines: list[str]


Opponent = Callable[[Position], Move | Mistyped | None]
"""Chooses our move, or None to leave the game."""


class Seat(ABC):
    """`begin` and `move` raise `Breakdown` if the program fails, and `Failure` if we do."""

    idle_seconds = 0.0
    """For how long the program has paused in all its games. Waiting for a core is no pause."""

    def play(self, terms: Terms, opponent: Opponent) -> TrialGame:
        game = TrialGame(terms, Position(terms.game))
        position = game.position
        try:
            self.begin(game)
            while not position.is_over:
                if position.turn is terms.color:
                    move, output = self.move(game)
                    game.turns.append(Turn(position.copy(), move, output, len(game.dialogue)))
                elif (choice := opponent(position)) is None:
                    return game
                elif isinstance(choice, Mistyped):
                    move, game.typed[len(position.moves)] = choice
                else:
                    move = choice
                position.push(move)
            game.end = self.end(game)
        except Breakdown as breakdown:
            game.breakdown = breakdown.with_traceback(None)
        finally:
            self.leave()
        return game

    @property
    @abstractmethod
    def cpu_seconds(self) -> float:
        """What the program has used in all its games."""

    @abstractmethod
    def begin(self, game: TrialGame) -> None: ...

    @abstractmethod
    def move(self, game: TrialGame) -> tuple[Move, Output]:
        """Tell it our last move, and return its own, which is legal."""

    @abstractmethod
    def end(self, game: TrialGame) -> End | None:
        """See what it does, now that the game is over."""

    @abstractmethod
    def leave(self) -> None:
        """This game is done with."""

    @abstractmethod
    def close(self) -> None: ...

    def name_of(self, position: Position, move: Move) -> str:
        """A move as the pages name it, and then as the program reads it, if that differs."""
        name, typed = Wording.of(position, ENGLISH).move(move), self.typed_as(position, move)
        return name if typed == name else f"{name} [{typed}]"

    def typed_as(self, position: Position, move: Move) -> str:
        return str(move)
