"""Puzzles on a terminal."""

from velha_gui.coach.puzzles.progress import Progress
from velha_gui.coach.puzzles.puzzle import ADVICE, GRADES, Puzzle
from velha_gui.coach.puzzles.session import PuzzleSession
from velha_gui.game.engines import EnginePool
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.prompt import COMMON_COMMANDS, Prompt
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import Move


class PuzzlePrompt(Prompt):
    COMMANDS = {  # noqa: RUF012
        N_("hint"): N_("show the winning move"),
        N_("next"): N_("go to the next puzzle that is not solved"),
        N_("grade"): N_("go to the puzzles of this grade, from 1 to 5"),
        N_("analyse"): N_("score every peg, step through the game and try other moves"),
        **COMMON_COMMANDS,
        N_("quit"): N_("leave; your progress is kept"),
    }

    def __init__(self, screen: Screen, engines: EnginePool, puzzles: list[Puzzle]) -> None:
        super().__init__(screen, engines)
        self._puzzles, self._progress = puzzles, Progress()
        self._open(self._progress.next_after(puzzles))

    def run(self, warnings: list[str]) -> None:
        self.messages = [*self.frame().messages, *warnings]
        while not self.is_done:
            if self._session.is_solved:
                self.ask_and_execute(self.tr("Enter for the next puzzle, or 'analyse', 'quit':"))
            else:
                self.ask_and_execute(move_question(self.words))

    def _open(self, puzzle: Puzzle) -> None:
        self._session = PuzzleSession(
            puzzle, self._progress, Wording.of(puzzle.position(), self.tr)
        )
        self.words = self._session.words

    def frame(self) -> Frame:
        puzzle, tr = self._session.puzzle, self.tr
        solved = tr("{count} solved", count=sum(map(self._progress.is_done, self._puzzles)))
        task = self._session.task()
        return Frame(
            self.words,
            self.marked or Scene.of(self.position),
            self.messages
            or ([task] if self._session.is_solved else [task, tr(ADVICE[puzzle.grade])]),
            title=f"{puzzle.title(self._puzzles, tr)}: {tr(GRADES[puzzle.grade])} ({solved})",
        )

    def play(self, move: Move) -> None:
        self.messages = self._session.attempt(move)

    def enter(self) -> None:
        if self._session.is_solved:
            self._next("")

    def _hint(self, _argument: str) -> None:
        self.show_hint(self._session.hint())

    def _next(self, _argument: str) -> None:
        self._open(self._progress.next_after(self._puzzles, self._session.puzzle))

    def _grade(self, number: str) -> None:
        grade = answers.number(number, min(GRADES), max(GRADES))
        if not (graded := [puzzle for puzzle in self._puzzles if puzzle.grade == grade]):
            raise Refusal("There is no puzzle of that grade.")
        self._open(self._progress.next_after(graded))

    def _analyse(self, _argument: str) -> None:
        puzzle = self._session.puzzle
        self._progress.record_miss(puzzle)
        analysis = AnalysisPrompt(self.screen, self.engines, puzzle.position(len(puzzle.play)))
        analysis.go_to(len(puzzle.opening))
        analysis.run()
