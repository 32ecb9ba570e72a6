"""What the plain dialogue and the terminal have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from velha_gui.play.answers import Refusal

Answer = TypeVar("Answer")


class Dialogue(ABC):
    """A way of talking with the player."""

    has_defaults = False
    """Whether Enter alone takes a usual answer, and a level may stand for a depth."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Print a line."""

    @abstractmethod
    def read(self, question: str) -> str:
        """Ask, and return the answer without blanks around it. Raises `EOFError`."""

    def ask(self, question: str, understand: Callable[[str], Answer], default: str = "") -> Answer:
        """Ask until `understand` takes the answer."""
        if not self.has_defaults:
            default = ""
        while True:
            try:
                answer = self.read(f"{question} [{default}]" if default else question)
                return understand(answer or default)
            except Refusal as refusal:
                self.say(str(refusal))
