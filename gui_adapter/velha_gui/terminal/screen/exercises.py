"""Lessons and puzzles on a terminal."""

from velha_gui.coach.judge import Judge
from velha_gui.coach.lessons.course import COURSE
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.deck import Deck
from velha_gui.coach.practice.exercise import Exercise
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.puzzles.decks import deck_of, themes_offered
from velha_gui.game.engines import EnginePool
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.prompt import COMMON_COMMANDS, Prompt
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import Game, Move
from velha_protocol.rules import after

_FIRST_COMMANDS = {N_("hint"): N_("show the right move")}
_LAST_COMMANDS = {
    N_("analyse"): N_("score every peg, step through the game and try other moves"),
    **COMMON_COMMANDS,
    N_("quit"): N_("leave; your progress is kept"),
}


class ExercisePrompt(Prompt):
    def __init__(self, screen: Screen, engines: EnginePool, judge: Judge, deck: Deck) -> None:
        super().__init__(screen, engines)
        self._judge, self._deck, self._progress = judge, deck, Progress()
        self._open(self._progress.next_after(deck.exercises))

    def run(self, warnings: list[str]) -> None:
        self.messages = [*self.frame().messages, *warnings]
        while not self.is_done:
            if self._attempt.is_solved:
                self.ask_and_execute(self.tr("Enter to go on, or 'analyse', 'quit':"))
            else:
                self.ask_and_execute(move_question(self.words))

    def _open(self, exercise: Exercise) -> None:
        words = Wording.of(exercise.start, self.tr)
        self._attempt = Attempt(exercise, self._judge, words, self._progress)
        self.words = self._attempt.words

    def _open_chapter(self, number: str) -> None:
        chapters = self._deck.chapters
        if not (exercises := chapters[answers.number(number, 1, len(chapters)) - 1].exercises):
            raise Refusal("There is no puzzle of that grade.")
        self._open(self._progress.next_after(exercises))

    def frame(self) -> Frame:
        attempt, deck, tr = self._attempt, self._deck, self.tr
        exercise, chapter = attempt.exercise, deck.chapter_of(attempt.exercise)
        solved = tr("{count} solved", count=sum(map(self._progress.is_done, deck.exercises)))
        lines = [attempt.task()]
        if not attempt.is_solved:
            lines = [tr(chapter.text), f"{attempt.task()} {exercise.advice(self.words)}".strip()]
        return Frame(
            self.words,
            self.marked or Scene.of(self.position),
            self.messages or list(filter(None, lines)),
            title=f"{deck.title(exercise, tr)}: {tr(chapter.title)} ({solved})",
        )

    def play(self, move: Move) -> None:
        answer = self._attempt.play(move)
        self.show_answer(answer)
        if self._attempt.is_solved:
            self.messages.insert(0, self._attempt.task())
            self.messages += self._deck.closing_remark(self._progress, self.tr)

    def enter(self) -> None:
        if self._attempt.is_solved:
            self._next("")

    def _hint(self, _argument: str) -> None:
        self.show_hint(self._attempt.hint())

    def _next(self, _argument: str) -> None:
        self._open(self._deck.next_after(self._progress, self._attempt.exercise))

    def _analyse(self, _argument: str) -> None:
        exercise = self._attempt.exercise
        self._progress.record_miss(exercise)
        whole = after(self.position, *exercise.rest(self.position))
        analysis = AnalysisPrompt(self.screen, self.engines, whole)
        analysis.go_to(len(exercise.start.moves))
        analysis.run()


class LessonPrompt(ExercisePrompt):
    COMMANDS = {  # noqa: RUF012
        **_FIRST_COMMANDS,
        N_("next"): N_("go to the next exercise"),
        N_("lesson"): N_("list the lessons, or go to the one with this number"),
        **_LAST_COMMANDS,
    }

    def __init__(self, screen: Screen, engines: EnginePool, judge: Judge) -> None:
        super().__init__(screen, engines, judge, COURSE)

    def _lesson(self, number: str) -> None:
        if number:
            self._open_chapter(number)
            return
        for index, lesson in enumerate(COURSE.chapters, 1):
            done = sum(map(self._progress.is_done, lesson.exercises))
            self._print(f"{index:>3}  {done}/{len(lesson.exercises)}  {self.tr(lesson.title)}")


class PuzzlePrompt(ExercisePrompt):
    COMMANDS = {  # noqa: RUF012
        **_FIRST_COMMANDS,
        N_("next"): N_("go to the next puzzle that is not solved"),
        N_("grade"): N_("go to the puzzles of this grade, from 1 to 5"),
        N_("theme"): N_("list the themes, or practise the one with this number"),
        **_LAST_COMMANDS,
    }

    def __init__(
        self, screen: Screen, engines: EnginePool, judge: Judge, game: Game, theme: str | None
    ) -> None:
        super().__init__(screen, engines, judge, deck_of(game, theme))
        self._game = game

    def _grade(self, number: str) -> None:
        self._open_chapter(number)

    def _theme(self, number: str) -> None:
        themes = [(None, self.tr("All puzzles")), *themes_offered(self._game, self.tr).items()]
        if not number:
            for index, (_, title) in enumerate(themes, 1):
                self._print(f"{index:>3}  {title}")
            return
        self._deck = deck_of(self._game, themes[answers.number(number, 1, len(themes)) - 1][0])
        self._open(self._progress.next_after(self._deck.exercises))
