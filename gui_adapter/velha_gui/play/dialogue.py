"""What the plain dialogue and the screen have in common: questions, and waiting for a search."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TypeVar

from velha_gui.game.levels import LEVELS, Strength
from velha_gui.game.opponent import Search
from velha_gui.game.session import Session
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_gui.play import answers
from velha_gui.play.process import hurried_by_ctrl_c
from velha_protocol import Color, Game
from velha_protocol.rules import DEFAULT_GAME, MAX_SIZE

Answer = TypeVar("Answer")


class Dialogue(ABC):
    """A way of talking with the player."""

    has_defaults = False
    """Whether Enter alone takes a usual answer, and a level may stand for a depth."""

    def __init__(self, tr: Language) -> None:
        self.tr = tr

    @abstractmethod
    def say(self, text: str) -> None:
        """Print a line."""

    @abstractmethod
    def read(self, question: str) -> str:
        """Ask, and return the answer without blanks around it. Raises `EOFError`."""

    @abstractmethod
    def showing(self, search: Search, news: Callable[[], str]) -> AbstractContextManager[object]:
        """Give the news of a search now and then, if it is a long one."""

    def ask(self, question: str, understand: Callable[[str], Answer], default: str = "") -> Answer:
        """Ask until `understand` takes the answer."""
        if not self.has_defaults:
            default = ""
        while True:
            try:
                answer = self.read(f"{question} [{default}]" if default else question)
                return understand(answer or default)
            except Refusal as refusal:
                self.say(self.tr.explain(refusal))

    def ask_board(self) -> Game:
        question = self.tr("What is n, the size of the board, from 1 to {highest}?")
        return self.ask(question.format(highest=MAX_SIZE), answers.size, str(DEFAULT_GAME.k))

    def ask_color(self) -> Color:
        question = self.tr("Which colour do you want, white or black? White starts.")
        return self.ask(question, answers.color, self.tr("white"))

    def ask_strength(self) -> Strength:
        tr = self.tr
        if not self.has_defaults:
            question = tr("What depth, in replies that the computer looks at, from 0 up?")
            return self.ask(question, answers.depth)
        self.say(tr("Levels: {levels}.", levels=", ".join(map(tr, LEVELS))))
        question = tr("Which level, or what depth from 0 up?")
        return self.ask(question, partial(answers.depth_or_level, tr), tr("easy"))

    def computer_turn(self, session: Session, search: Search) -> None:
        """Think and play. For somebody who only watches, Ctrl-C means leaving."""
        playing = session.state.people
        message = self.tr("Thinking: {progress}. Ctrl-C to move now.") if playing else "{progress}"
        with (
            self.showing(search, lambda: message.format(progress=session.words.progress(search))),
            hurried_by_ctrl_c(search) if playing else nullcontext(),
        ):
            answer = search.run()
        session.play_answer(answer)


def move_question(words: Wording) -> str:
    form = "(1-9)" if words.is_classic else "(x,y)"
    if len(words.state.people) == 1:
        return words.tr("Your move {form}:", form=form)
    return words.tr("{side} to move {form}:", side=words.side(words.state.position.turn), form=form)
