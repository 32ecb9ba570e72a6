"""What every kind of check does: it plays its games, and later judges them with all the others."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from velha_gui.classroom.marking.checks.blame import Blame, Topic
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_gui.language import Phrase
from velha_protocol import Game

MAX_EVIDENCE = 2
LUCK = 0.05
"""A program passes only if choosing at random would pass less often than this."""


class Check(Struct, frozen=True, rename="kebab"):
    """Its fields are the settings that a rubric may give."""

    title: ClassVar[str]
    needs_console: ClassVar[bool] = False
    plays_first: ClassVar[bool] = False
    """It needs all its games in any case, and they spare other checks some of theirs."""

    @property
    def topics(self) -> set[Topic]:
        """The faults that it answers for, in whichever check's games they show."""
        return set()

    def require_fit(self, game: Game) -> None:
        """Raise `ValueError` if it has no meaning on this board."""

    def play(self, exam: Exam) -> list[TrialGame]:
        """Return the games that `judge` needs to know as its own."""
        exam.survey()
        return []

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        raise NotImplementedError


def passed(text: Phrase) -> Finding:
    return Finding("pass", [Evidence(text)])


def unknown(*evidence: Phrase | Evidence) -> Finding:
    return Finding("unknown", [Evidence(e) if isinstance(e, Phrase) else e for e in evidence])


def failed(evidence: Iterable[Evidence]) -> Finding | None:
    """None if there is no evidence. The shortest games are the easiest to follow."""
    different = {each.script: each for each in evidence}.values()
    shortest = sorted(different, key=lambda each: len(each.moves))[:MAX_EVIDENCE]
    return Finding("fail", shortest) if shortest else None
