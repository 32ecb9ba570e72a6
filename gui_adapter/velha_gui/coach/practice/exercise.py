"""What puzzles, the lessons' exercises and a second try at a mistake have in common."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from velha_gui.coach.judge import Choice, Judge
from velha_gui.coach.reasons.finding import refutation
from velha_gui.coach.reasons.reason import Reason
from velha_gui.game.wording import Wording
from velha_gui.language import N_
from velha_protocol import Move, Position


class Verdict(NamedTuple):
    is_right: bool
    text: str = ""
    refutation: Reason | None = None
    """How a wrong move is answered. Its play begins with that move."""


class Exercise(ABC):
    """A position, and a task for the side to move."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Its key in the progress file, so it must be the same in every release."""

    @property
    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def task(self, words: Wording) -> str: ...

    def advice(self, words: Wording) -> str:
        """A sentence that goes with the task."""
        return ""

    @abstractmethod
    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        """On a legal move in the position of `words`."""

    @abstractmethod
    def best_move(self, judge: Judge, position: Position) -> Move:
        """The hint on the player's turn, and the reply on the opponent's."""

    def is_solved(self, position: Position) -> bool:
        """Whether right moves that lead here finish it. Unless this is overridden, one does."""
        return self.plies_in(position) > 0

    def rest(self, position: Position) -> tuple[Move, ...]:
        """The play that is known to follow the solution."""
        return ()

    def plies_in(self, position: Position) -> int:
        return len(position.beads) - len(self.start.beads)


def refuted(judge: Judge, words: Wording, tried: Choice) -> Verdict:
    """The verdict on a move that does not win, with the opponent's answer."""
    messages = {"loss": N_("{move} loses."), "draw": N_("{move} only draws.")}
    message = messages.get(tried.score.outcome or "", N_("{move} does not win."))
    text = words.tr(message, move=words.move(tried.move))
    return Verdict(False, text, refutation(judge, words.state.position, tried))
