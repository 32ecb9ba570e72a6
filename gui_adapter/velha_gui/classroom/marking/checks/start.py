"""Whether the program could be told its colour, the size or the depth in a way that we do not know.

`enter` may have missed the answer that gives a setting. So a program fails for the want of one
only if its start leaves no room for such an answer.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile, zip_longest
from typing import Literal, NamedTuple, get_args

from velha_gui.classroom.marking.marks import Evidence
from velha_gui.classroom.marking.playing.console_seat import ConsoleSeat
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.opponents import first_moves
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_gui.classroom.submissions.sources import sources_in
from velha_gui.console.discovery.setups.levels import levels_of
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output
from velha_gui.entrants.faults import Fault
from velha_gui.language import N_, Phrase
from velha_protocol import Color, Game

Setting = Literal["colour", "size", "depth"]

_MAX_OPTIONS = 8
_ANOTHER_NAME = "Maria"
_READS_ARGUMENTS = re.compile(
    r"\bargv\s*\[\s*\w|\bargs\s*(\[\s*\d|\.length)|\b(argparse|getopt\w*)\b|\bin sys\.argv"
)
_TOPICS: dict[Setting, tuple[Topic, ...]] = {
    "colour": (Topic.SIDE, Topic.STARTER),
    "size": (Topic.SIZE, Topic.DIMENSIONS),
    "depth": (Topic.DEPTH,),
}
_WE_DO_NOT_KNOW: dict[Setting, str] = {
    "colour": N_("We could not find out how to give it the other colour."),
    "size": N_("We could not find out how to tell it the size of the board."),
    "depth": N_("We could not find out how to tell it the depth."),
}


class _Answer(NamedTuple):
    at: int
    line: str
    question: Question
    settings: set[Setting]
    """Those that it changes with."""
    fixed_words: list[str]

    @property
    def may_be_a_level(self) -> bool:
        """If the order of the questions changes with the colour, so does a level's line."""
        is_asked = Topic.LEVEL.is_in(self.question.text) or self.is_about("depth")
        return is_asked and self.settings <= {"colour"}

    def is_about(self, setting: Setting) -> bool:
        return any(topic.is_in(self.question.text) for topic in _TOPICS[setting])


class _Start:
    """The questions before a game. Other answers are tried when a verdict hangs on them."""

    def __init__(self, exam: Exam) -> None:
        assert isinstance(exam.seat, ConsoleSeat)
        self._exam, self._seat = exam, exam.seat
        self.game = max(exam.games_at(exam.depth), key=lambda game: min(len(game.turns), 1))
        self._answers = list(self._read_answers())
        self._doubts: dict[int, set[Setting]] = {}
        self.other_color: str | None = None
        """An answer with which it has played the colour that its dialect does not give."""

    def leaves_room_for(self, setting: Setting) -> bool:
        k = str(self._exam.game.k)
        free = [each for each in self._answers if each.fixed_words or each.may_be_a_level]
        if setting == "size" and any(k in a.fixed_words and not a.question.is_menu for a in free):
            return True  # as when it asks for the height, or for the length of a line
        if any(setting in each.settings and each.is_about(setting) for each in self._answers):
            return False
        doubts = [setting in self._doubts_of(each) for each in free]
        return any(doubts) or self._takes_arguments(setting)

    def _read_answers(self) -> Iterator[_Answer]:
        board, color, depth = self.game.terms
        answers, larger = self._seat.dialect.answers, Game(*[board.width + 1] * 4)
        varied: dict[Setting, list[str]] = {
            "colour": answers(board, color.other, depth),
            "size": answers(larger, color, depth),
            "depth": answers(board, color, depth + 1),
        }
        dialogue = iter(self.game.start)
        for at, line in enumerate(answers(board, color, depth)):
            printed = takewhile(f"> {line}".__ne__, dialogue)
            question = Question.at_end_of(Output("\n".join(each[2:] for each in printed)))
            others = {key: "".join(lines[at : at + 1]) for key, lines in varied.items()}
            columns = zip_longest(*map(_words, (line, *others.values())))
            fixed = [words[0] for words in columns if len(set(words)) == 1]
            yield _Answer(at, line, question, {k for k in others if others[k] != line}, fixed)

    def _takes_arguments(self, setting: Setting) -> bool:
        folder, arguments = self._exam.entrant.folder, self._seat.dialect.arguments
        if arguments:
            return any("{" not in word for word in arguments)
        if any(setting in each.settings for each in self._answers) or not folder:
            return False
        return any(_READS_ARGUMENTS.search(source.text) for source in sources_in(folder))

    def _doubts_of(self, answer: _Answer) -> set[Setting]:
        if answer.at not in self._doubts:
            self._doubts[answer.at] = self._may_set(answer)
        return self._doubts[answer.at]

    def _may_set(self, answer: _Answer) -> set[Setting]:
        question, everything = answer.question, set[Setting](get_args(Setting))
        named = {setting for setting in everything if answer.is_about(setting)}
        if answer.may_be_a_level:
            return named | {"depth"}
        if Topic.NAME.is_in(question.text) and not question.options:
            is_special = self._tried(answer, _ANOTHER_NAME).breakdown
            return named | {"colour"} if is_special else named
        others = [key for key in question.options if key.casefold() != answer.line.casefold()]
        if len(others) == len(question.options) or len(others) > _MAX_OPTIONS:
            return everything  # we cannot tell what else it would take
        harmless = [self._is_harmless(answer, key) for key in others]
        if not all(harmless):
            return everything
        is_a_scale = levels_of(question) or question.numbers
        return (named - {"colour"}) | ({"depth"} if is_a_scale else set())

    def _is_harmless(self, answer: _Answer, option: str) -> bool:
        """Whether this option starts a game like the usual one, or certainly none."""
        if not (game := self._tried(answer, option)).breakdown:
            return True
        typed = sum(line.startswith(">") for line in game.dialogue)
        if game.breakdown.fault is Fault.CRASH:
            return typed <= answer.at + 1 or answer.is_about("colour")
        words = answer.question.options[option]
        is_no_game = Topic.NOT_PLAY.is_in(words) or Topic.TWO_PEOPLE.is_in(words)
        return is_no_game and not Topic.COMPUTER.is_in(words)

    def _tried(self, answer: _Answer, line: str) -> TrialGame:
        """The first moves after this line, in the usual colour or else in the other."""
        color = self.game.terms.color
        if (game := self._play(answer, line, color)).breakdown:
            game = self._play(answer, line, color.other)
            self.other_color = self.other_color if game.breakdown else line
        return game

    def _play(self, answer: _Answer, line: str, color: Color) -> TrialGame:
        lines = [line if each is answer else each.line for each in self._answers]
        with closing(self._seat.with_answers(lines)) as seat:
            return seat.play(self.game.terms._replace(color=color), first_moves())


def doubt_about(setting: Setting, exam: Exam) -> Evidence | None:
    """The start of a game, if some answer that we do not know might give this setting."""
    if not exam.dialect or not (start := exam.once(_Start)).leaves_room_for(setting):
        return None
    turn = next(iter(start.game.turns), None)
    return start.game.evidence(Phrase(_WE_DO_NOT_KNOW[setting]), turn)


def answer_for_the_other_color(exam: Exam) -> str | None:
    """One that the program offers, and that `enter` has missed."""
    if not exam.dialect:
        return None
    exam.once(_Start).leaves_room_for("colour")
    return exam.once(_Start).other_color


def _words(line: str) -> list[str]:
    return re.findall(r"\w+", line)
