"""Giving a guess's answers to a new run, whose questions need not be the same each time."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.conclusion import Start
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.run import ProgramOnTrial, Run, reply_key
from velha_gui.console.discovery.setups.answer import CHOICE, Answer
from velha_gui.console.discovery.setups.answers import answers_to
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.output import Output
from velha_protocol.rules import pegs


class Replay:
    def __init__(self, program: ProgramOnTrial, guess: Guess) -> None:
        self._program, self._guess = program, guess
        self.reply = dict(guess.reply)
        """As in a dialect."""

    def is_a_move(self, line: str) -> bool:
        """A fixed reply must not be one: we would play the second person's moves ourselves."""
        game, dialect = self._program.game, Dialect(move=self._guess.move)
        return any(line in dialect.lines_for(game, [peg]) for peg in pegs(game))

    @contextmanager
    def started(self, start: Start, is_new: bool = False) -> Iterator[Run]:
        """A run that has had the answers, each at the prompt that is most like its own.

        A new setup is put in the order of this run. In an old one, a question that does not come
        in every run becomes a fixed reply.
        """
        with closing(Run(self._program, start.setup, self.reply)) as run:
            given = [each for each in start.setup if each.is_argument]
            left = [each for each in start.setup if not each.is_argument]
            while not run.is_over and (answer := self._answer_for(run.output, left, is_new)):
                left.remove(answer)
                given.append(answer)
                run.give(answer)
            for answer in () if is_new or run.is_over else left:
                if not self.is_a_move(line := self._program.lines_of([answer])[0]):
                    self.reply[reply_key(answer.prompt)] = line
            if not run.is_over and self._asks_something_new(run):
                given.append(answers_to(run.output, start.setup, self._program.game)[0][1])
                run.give(given[-1])
            start.setup = start.setup if run.is_over else tuple(given)
            yield run

    def _answer_for(
        self, output: Output, answers: list[Answer], in_any_order: bool
    ) -> Answer | None:
        """None if the program asks for a move, or for something that we have no answer to."""
        if not answers:
            return None
        asked, text = output.prompt, Question.at_end_of(output).text
        answer = max(
            answers if in_any_order else answers[:1],
            key=lambda each: (
                _likeness(each.prompt, asked),
                SequenceMatcher(None, each.question, text).ratio(),
            ),
        )
        likeness = _likeness(answer.prompt, asked)
        is_misplaced = in_any_order and likeness < 0.6 and answer.line != CHOICE
        is_a_move = _likeness(self._guess.prompt, asked) > max(0.8, likeness)
        return None if is_misplaced or is_a_move else answer

    def _asks_something_new(self, run: Run) -> bool:
        asked, question = run.output.prompt, Question.at_end_of(run.output)
        is_a_choice = 1 < len(question.options) < 5 and not question.numbers[3:]
        return (
            is_a_choice
            and bool(re.search("[?:>]", asked))
            and _likeness(self._guess.prompt, asked) < 0.4
        )


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, reply_key(one), reply_key(other)).ratio()
