"""Analysis on a terminal: the pegs' scores deepen while the prompt waits."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from velha_gui.coach.analysis import ANALYSIS_LIMIT, MUNICH, AnalysisSearch
from velha_gui.game import announcements
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.state import OUR_ENGINE, EngineCommand
from velha_gui.language import N_, Refusal
from velha_gui.terminal import ranking
from velha_gui.terminal.dialogue import stopped_by_ctrl_c
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.navigation import NAVIGATION_COMMANDS, NavigationPrompt
from velha_gui.terminal.screen.prompt import COMMON_COMMANDS
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import EngineError, Limit, PlayResult, Position

_PLIES_EXPECTED = 6
_REDRAW_SECONDS = 0.25


class AnalysisPrompt(NavigationPrompt):
    COMMANDS = {  # noqa: RUF012
        **NAVIGATION_COMMANDS,
        N_("retry"): N_("go back to where you left the game, to try another move"),
        N_("proof"): N_("walk through the proof that White wins the Munich position"),
        **COMMON_COMMANDS,
        N_("quit"): N_("leave the analysis"),
    }

    def __init__(
        self,
        screen: Screen,
        engines: EnginePool,
        game: Position,
        program: EngineCommand = OUR_ENGINE,
    ) -> None:
        super().__init__(screen, engines, game)
        self._program = program
        self._search: AnalysisSearch | None = None
        self._result: Future[PlayResult] = Future()

    def run(self) -> None:
        """Analyse until the player leaves, by a command or with Ctrl-C."""
        question = self.tr("A move to try, or 'back', 'forward', 'retry', 'quit':")
        while not self.is_done:
            position = self.position
            with self._analysing(ANALYSIS_LIMIT):
                try:
                    while self.position is position and not self.is_done:
                        self.ask_and_execute(question, self.KEYS)
                except KeyboardInterrupt:
                    self.is_done = True
        with suppress(EngineError):  # the error was on the screen, and a game may be waiting
            self._conclude()

    def run_to(self, limit: Limit) -> None:
        """Show one position until a limit is reached, and ask nothing."""
        with self._analysing(limit):
            if self._search:
                with stopped_by_ctrl_c(self._search):
                    while not self._result.done():
                        self.screen.show(self.frame())
                        time.sleep(_REDRAW_SECONDS)
        self.screen.show(self.frame())
        self._conclude()

    def _conclude(self) -> None:
        if self._search:
            move = self._result.result().move
            self.screen.say(ranking.conclusion(self.words, self._search, move))

    @contextmanager
    def _analysing(self, limit: Limit) -> Iterator[None]:
        self._search = None
        if self.position.is_over:
            yield
            return
        with Lease(self.engines) as lease, ThreadPoolExecutor(1) as thread:
            self._search = AnalysisSearch(lease, self.position, self._program, limit)
            self._result = thread.submit(self._search.run)
            try:
                yield
            finally:
                self._search.stop()

    def frame(self) -> Frame:
        words, search, tr = self.words, self._search, self.tr
        title = f"{tr('Analysis')}. {self.location()}"
        if not search:
            lines = [*announcements.result(words), *self.messages]
            return Frame(words, Scene.of(self.position), lines, title=title)
        lines = [ranking.heading(words), self._status(search)]
        if ranked := search.ranking.ranked():
            lines.append(words.variation(ranked[0].moves[:_PLIES_EXPECTED]))
        scene = self.marked or Scene.of(self.position, hint=search.ranking.best())
        return Frame(words, scene, self.messages or lines, ranking.rows(words, search), title)

    def _status(self, search: AnalysisSearch) -> str:
        if self._result.done() and (error := self._result.exception()):
            return self.tr("The engine cannot go on: {cause}", cause=error)
        return search.status(self.tr)

    def _proof(self, _argument: str) -> None:
        self.set_game(MUNICH)

    def _retry(self, _argument: str) -> None:
        if (ply := self.branch_ply) is None:
            raise Refusal("You have not left the game: type a move to try it.")
        self.go_to(ply)
