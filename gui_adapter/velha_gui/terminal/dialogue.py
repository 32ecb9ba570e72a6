"""What the plain dialogue and the screen have in common: questions, and waiting for a search."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TypeVar

from velha_gui.game.opponent import Search
from velha_gui.game.session import Session
from velha_gui.game.strength import FIRST_SKILL, LEVELS, MAX_SKILL, Strength
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Language, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.process import hurried_by_ctrl_c
from velha_protocol import Color, Game
from velha_protocol.rules import DEFAULT_GAME, MAX_SIZE

Answer = TypeVar("Answer")

_BETWEEN = re.compile(r"[,;]?\s+|[,;](?!\d)|(?<!\d)[,;]")


class Dialogue(ABC):
    """A way of talking with the player."""

    has_defaults = False
    """Whether Enter alone takes a usual answer, and a level may stand for a depth."""

    def __init__(self, tr: Language) -> None:
        self.tr = tr
        self._typed_ahead = ""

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
        """Ask until `understand` takes the answer.

        Only the first questions have a `default`. One word answers each, and the rest of the row
        answers those that follow.
        """
        shown = f"{question} [{default}]" if default and self.has_defaults else question
        while True:
            try:
                answer, self._typed_ahead = self._typed_ahead or self.read(shown), ""
                if default:
                    answer, self._typed_ahead, *_ = [*_BETWEEN.split(answer, 1), ""]
                return understand(answer or default * self.has_defaults)
            except Refusal as refusal:
                self._typed_ahead = ""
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
            return self.ask(question, answers.depth, "0")
        self.say(tr("Levels: {levels}.", levels=", ".join(map(tr, LEVELS))))
        self.say(
            tr("For finer steps, type 'skill' and a number from 1 to {highest}.", highest=MAX_SKILL)
        )
        return self.ask(tr("Which level, or what depth from 0 up?"), self._strength, tr("easy"))

    def _strength(self, text: str) -> Strength:
        if not self.tr.means(text, N_("skill")):
            return answers.depth_or_level(self.tr, text)
        question = self.tr("Which skill, from 1 to {highest}?", highest=MAX_SKILL)
        step = partial(answers.number, lowest=1, highest=MAX_SKILL)
        return Strength(skill=self.ask(question, step, str(FIRST_SKILL)))

    def ask_which(self, games: list[Path]) -> Path:
        """Of several unfinished games, the one to continue. A program gets the latest."""
        return games[-1]

    def computer_turn(self, session: Session, search: Search) -> None:
        """Think and play. For somebody who only watches, Ctrl-C means leaving."""
        playing = session.state.people
        message = self.tr("Thinking: {progress}. Ctrl-C to move now.") if playing else "{progress}"
        with (
            self.showing(
                search, lambda: message.format(progress=search.progress(session.words.tr))
            ),
            hurried_by_ctrl_c(search) if playing else nullcontext(),
        ):
            answer = search.run()
        session.play_answer(answer)


def move_question(words: Wording) -> str:
    form = "(1-9)" if words.is_classic else "(x,y)"
    if len(words.state.people) == 1:
        return words.tr("Your move {form}:", form=form)
    return words.tr("{side} to move {form}:", side=words.side(words.state.position.turn), form=form)
