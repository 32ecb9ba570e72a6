"""Puzzles on a terminal."""

from velha_gui.coach.puzzles.puzzle import ADVICE, GRADES, Puzzle
from velha_gui.coach.puzzles.shelf import Progress
from velha_gui.coach.puzzles.solving import Solving
from velha_gui.game.engines import Engines
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.prompt import EVERYWHERE, Prompt
from velha_gui.terminal.screen.screen import Page, Screen
from velha_protocol import Move


class PuzzlePrompt(Prompt):
    COMMANDS = {  # noqa: RUF012
        N_("hint"): N_("show the winning move"),
        N_("next"): N_("go to the next puzzle that is not solved"),
        N_("grade"): N_("go to the puzzles of this grade, from 1 to 5"),
        N_("analyse"): N_("score every peg, step through the game and try other moves"),
        **EVERYWHERE,
        N_("quit"): N_("leave; your progress is kept"),
    }

    def __init__(self, screen: Screen, engines: Engines, puzzles: list[Puzzle]) -> None:
        super().__init__(screen)
        self._engines, self._puzzles, self._progress = engines, puzzles, Progress()
        self._open(self._progress.next_after(puzzles))

    @property
    def words(self) -> Wording:
        return self._solving.words

    def run(self, warnings: list[str]) -> None:
        self.news = [*self.page().news, *warnings]
        while not self.is_done:
            if self._solving.is_solved:
                self.ask_and_obey(self.tr("Enter for the next puzzle, or 'analyse', 'quit':"))
            else:
                self.ask_and_obey(move_question(self.words))

    def _open(self, puzzle: Puzzle) -> None:
        self._solving = Solving(puzzle, self._progress, Wording.of(puzzle.position(), self.tr))

    def page(self) -> Page:
        puzzle, tr = self._solving.puzzle, self.tr
        title = tr(
            "Puzzle {number} of {total}",
            number=self._puzzles.index(puzzle) + 1,
            total=len(self._puzzles),
        )
        solved = tr("{count} solved", count=sum(map(self._progress.is_done, self._puzzles)))
        task = self._solving.task()
        return Page(
            self.words,
            self.marked or Scene.of(self.position),
            self.news or ([task] if self._solving.is_solved else [task, tr(ADVICE[puzzle.grade])]),
            title=f"{title}: {tr(GRADES[puzzle.grade])} ({solved})",
        )

    def play(self, move: Move) -> None:
        self.news = self._solving.attempt(move)

    def enter(self) -> None:
        if self._solving.is_solved:
            self._next("")

    def _hint(self, _argument: str) -> None:
        move = self._solving.hint()
        self.marked = Scene.of(self.position, hint=move)
        self.news = [self.tr("Hint: {move}", move=self.words.move(move))]

    def _next(self, _argument: str) -> None:
        self._open(self._progress.next_after(self._puzzles, self._solving.puzzle))

    def _grade(self, number: str) -> None:
        grade = answers.number(number, min(GRADES), max(GRADES))
        if not (graded := [puzzle for puzzle in self._puzzles if puzzle.grade == grade]):
            raise Refusal("There is no puzzle of that grade.")
        self._open(self._progress.next_after(graded))

    def _analyse(self, _argument: str) -> None:
        puzzle = self._solving.puzzle
        self._progress.note_miss(puzzle)
        analysis = AnalysisPrompt(self.screen, self._engines, puzzle.position(len(puzzle.play)))
        analysis.go_to(len(puzzle.opening))
        analysis.run()
