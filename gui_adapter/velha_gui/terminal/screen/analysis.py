"""Analysis on a terminal: the pegs' scores deepen while the prompt waits."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from velha_gui.coach.analysis import LONG_LOOK, Study
from velha_gui.game import announcements
from velha_gui.game.engines import Engines, Loan
from velha_gui.game.state import OUR_ENGINE, EngineCommand
from velha_gui.language import N_, Refusal
from velha_gui.terminal.analysis import best_move, ranking_rows
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.process import hurried_by_ctrl_c
from velha_gui.terminal.screen.prompt import EVERYWHERE
from velha_gui.terminal.screen.screen import Page, Screen
from velha_gui.terminal.screen.stepping import STEPS, SteppingPrompt
from velha_protocol import EngineError, Limit, PlayResult, Position

_PLIES_EXPECTED = 6
_REDRAW_SECONDS = 0.25


class AnalysisPrompt(SteppingPrompt):
    COMMANDS = {  # noqa: RUF012
        **STEPS,
        N_("retry"): N_("go back to where you left the game, to try another move"),
        **EVERYWHERE,
        N_("quit"): N_("leave the analysis"),
    }

    def __init__(
        self, screen: Screen, engines: Engines, game: Position, program: EngineCommand = OUR_ENGINE
    ) -> None:
        super().__init__(screen, game)
        self._engines, self._program = engines, program
        self._study: Study | None = None
        self._answer: Future[PlayResult] = Future()

    def run(self) -> None:
        """Until the player leaves, by a command or with Ctrl-C."""
        question = self.tr("A move to try, or 'back', 'forward', 'retry', 'quit':")
        while not self.is_done:
            position = self.position
            with self._studying(LONG_LOOK):
                try:
                    while self.position is position and not self.is_done:
                        self.ask_and_obey(question, self.KEYS)
                except KeyboardInterrupt:
                    self.is_done = True
        with suppress(EngineError):  # the page has said so, and a game may be waiting to go on
            self._conclude()

    def run_to(self, limit: Limit) -> None:
        """Show one position until a limit is reached, and ask nothing."""
        with self._studying(limit):
            if self._study:
                with hurried_by_ctrl_c(self._study):
                    while not self._answer.done():
                        self.screen.show(self.page())
                        time.sleep(_REDRAW_SECONDS)
        self.screen.show(self.page())
        self._conclude()

    def _conclude(self) -> None:
        if self._study:
            self.screen.say(best_move(self.words, self._study, self._answer.result().move))

    @contextmanager
    def _studying(self, limit: Limit) -> Iterator[None]:
        self._study = None
        if self.position.is_over:
            yield
            return
        with Loan(self._engines) as loan, ThreadPoolExecutor(1) as thread:
            self._study = Study(loan, self.position, self._program, limit)
            self._answer = thread.submit(self._study.run)
            try:
                yield
            finally:
                self._study.hurry()

    def page(self) -> Page:
        words, study, tr = self.words, self._study, self.tr
        title = f"{tr('Analysis')}. {self.whereabouts()}"
        if not study:
            return Page(
                words,
                Scene.of(self.position),
                [*announcements.result(words), *self.news],
                title=title,
            )
        heading = tr("{side} to move. Scores are for the side that moves.")
        said = [heading.format(side=words.side(self.position.turn)), self._status(study)]
        if ranked := study.ranking.ranked():
            said.append(words.variation(ranked[0].moves[:_PLIES_EXPECTED]))
        scene = self.marked or Scene.of(self.position, hint=study.ranking.best())
        return Page(words, scene, self.news or said, ranking_rows(words, study), title)

    def _status(self, study: Study) -> str:
        if self._answer.done() and (error := self._answer.exception()):
            return self.tr("The engine cannot go on: {cause}", cause=error)
        if study.ranking.is_proved:
            return self.tr("Every move is proved.")
        return study.progress(self.words.tr)

    def _retry(self, _argument: str) -> None:
        if (ply := self.branch_ply) is None:
            raise Refusal("You have not left the game: type a move to try it.")
        self.go_to(ply)
