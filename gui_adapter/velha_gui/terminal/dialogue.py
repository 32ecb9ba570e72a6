"""What the plain dialogue and the screen have in common: questions, and waiting for a search."""

import re
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from velha_gui.game.search import Search
from velha_gui.game.session import Session
from velha_gui.game.setup import Questions
from velha_gui.game.strength import MAX_SKILL, NEWCOMER_SKILL, PRESETS, Strength
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Language, Refusal
from velha_gui.terminal import answers
from velha_protocol import Color, Game
from velha_protocol.rules import DEFAULT_GAME, MAX_SIZE

Answer = TypeVar("Answer")

_SEPARATOR = re.compile(r"[,;]?\s+|[,;](?!\d)|(?<!\d)[,;]")


class Dialogue(Questions, ABC):
    """A way of talking with the player."""

    has_defaults = False
    """Whether an empty line takes the default answer, and presets are offered beside depths."""

    def __init__(self, tr: Language) -> None:
        self.tr = tr
        self._typed_ahead = ""

    @abstractmethod
    def say(self, *lines: str) -> None: ...

    @abstractmethod
    def read(self, question: str) -> str:
        """Ask, and return the answer without blanks around it. Raises `EOFError`."""

    @abstractmethod
    def progress_display(
        self, search: Search, text: Callable[[], str]
    ) -> AbstractContextManager[object]:
        """While a long search runs, show `text()` and keep it up to date."""

    def ask(self, question: str, parse: Callable[[str], Answer], default: str = "") -> Answer:
        """Ask until `parse` accepts the answer.

        The set-up questions have a `default`, and one word answers each. So the line `4 white 2`
        answers three of them.
        """
        shown = f"{question} [{default}]" if default and self.has_defaults else question
        while True:
            try:
                answer, self._typed_ahead = self._typed_ahead or self.read(shown), ""
                if default:
                    answer, self._typed_ahead, *_ = [*_SEPARATOR.split(answer, 1), ""]
                return parse(answer or default * self.has_defaults)
            except Refusal as refusal:
                self._typed_ahead = ""
                self.say(self.tr.explain(refusal))

    def ask_board(self) -> Game:
        question = self.tr("What is n, the size of the board, from 1 to {highest}?")
        return self.ask(question.format(highest=MAX_SIZE), answers.board, str(DEFAULT_GAME.k))

    def ask_color(self) -> Color:
        question = self.tr("Which colour do you want, white or black? White starts.")
        return self.ask(question, answers.color, self.tr("white"))

    def ask_strength(self) -> Strength:
        tr = self.tr
        if not self.has_defaults:
            question = tr("What depth, in replies that the computer looks at, from 0 up?")
            return self.ask(question, answers.depth, "0")
        self.say(tr("Levels: {levels}.", levels=", ".join(map(tr, PRESETS))))
        finer = tr("For finer steps, type 'skill' and a number from 1 to {highest}.")
        self.say(finer.format(highest=MAX_SKILL))
        return self.ask(tr("Which level, or what depth from 0 up?"), self._strength, tr("easy"))

    def _strength(self, text: str) -> Strength:
        if not self.tr.means(text, N_("skill")):
            return answers.depth_or_preset(self.tr, text)
        question = self.tr("Which skill, from 1 to {highest}?", highest=MAX_SKILL)
        parse = partial(answers.number, lowest=1, highest=MAX_SKILL)
        return Strength(skill=self.ask(question, parse, str(NEWCOMER_SKILL)))

    def computer_turn(self, session: Session, search: Search) -> None:
        """Search and play. Ctrl-C makes the computer move now, or ends a game that is watched."""
        tr, playing = self.tr, session.state.people
        message = tr("Thinking: {progress}. Ctrl-C to move now.") if playing else "{progress}"
        with (
            self.progress_display(search, lambda: message.format(progress=search.progress(tr))),
            stopped_by_ctrl_c(search) if playing else nullcontext(),
        ):
            result = search.run()
        session.play_result(result)


@contextmanager
def stopped_by_ctrl_c(search: Search) -> Iterator[None]:
    """The first Ctrl-C stops the search. A second one interrupts, in case the engine hangs."""

    def handle(*_signal: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        search.stop()

    previous = signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def move_question(words: Wording) -> str:
    form = "(1-9)" if words.is_classic else "(x,y)"
    if len(words.state.people) == 1:
        return words.tr("Your move {form}:", form=form)
    return words.tr("{side} to move {form}:", side=words.side(words.state.position.turn), form=form)
