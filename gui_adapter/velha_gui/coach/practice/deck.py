"""Exercises in the order in which they are offered: the lessons, or some puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from velha_gui.coach.practice.exercise import Exercise
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.themes import Theme
from velha_gui.language import Language, Refusal


class Chapter(NamedTuple):
    """A lesson, or the puzzles of one grade. Its words are untranslated."""

    title: str
    exercises: Sequence[Exercise]
    text: str = ""
    theme: Theme | None = None


@dataclass(frozen=True)
class Deck:
    heading: str
    """Untranslated, with the fields `number` and `total`."""
    chapters: Sequence[Chapter]
    is_course: bool = False
    """A course counts its chapters, and never skips an exercise that was solved before."""

    @cached_property
    def exercises(self) -> list[Exercise]:
        return [exercise for chapter in self.chapters for exercise in chapter.exercises]

    def named(self, name: str) -> Exercise:
        for exercise in self.exercises:
            if exercise.name == name:
                return exercise
        raise Refusal("There is no such exercise.")

    def chapter_of(self, exercise: Exercise) -> Chapter:
        return next(chapter for chapter in self.chapters if exercise in chapter.exercises)

    def title(self, exercise: Exercise, tr: Language) -> str:
        if self.is_course:
            index, total = self.chapters.index(self.chapter_of(exercise)), len(self.chapters)
        else:
            index, total = self.exercises.index(exercise), len(self.exercises)
        return tr(self.heading, number=index + 1, total=total)

    def next_after(self, progress: Progress, last: Exercise) -> Exercise:
        following = self.exercises[self.exercises.index(last) + 1 :]
        if self.is_course and following:
            return following[0]
        return progress.next_after(self.exercises, last)

    def closing_remark(self, progress: Progress, tr: Language) -> list[str]:
        """A sentence once every exercise is solved."""
        if not all(map(progress.is_done, self.exercises)):
            return []
        if self.is_course:
            return [tr("You have finished the lessons. Now play a game, and then review it.")]
        return [tr("Every puzzle is solved.")]
