"""What velha-play can do on a terminal, each from the first question to the last word."""

from velha_gui.coach.puzzles.shelf import file_faults, puzzles_for
from velha_gui.game.engines import Engines, Loan
from velha_gui.game.session import Session, fresh_seed
from velha_gui.game.setup import Wishes, find_game, take_seats
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave, unfinished_games
from velha_gui.language import Language
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.game import GamePrompt
from velha_gui.terminal.screen.puzzles import PuzzlePrompt
from velha_gui.terminal.screen.screen import Screen
from velha_protocol.rules import DEFAULT_GAME
from velha_protocol.text import printable

_PAUSE_SECONDS = 1.0


class ScreenModes:
    def __init__(self, engines: Engines, tr: Language, wishes: Wishes) -> None:
        self._engines, self._screen, self._wishes = engines, Screen(tr), wishes

    def play(self, seed: int | None, pause: float | None) -> None:
        """A game and its rematches. However that ends, say where the last one is."""
        screen, tr = self._screen, self._screen.tr
        origin = find_game(self._wishes, tr, screen)
        state, news, autosave = origin.state, origin.news, Autosave(origin.resumed)
        take_seats(state, self._wishes, screen)
        if not (origin.resumed or state.is_over) and (waiting := len(unfinished_games())):
            news.append(tr("Unfinished games kept for --resume: {count}.", count=waiting))
        seconds = _PAUSE_SECONDS if pause is None else pause
        try:
            while True:
                with Loan(self._engines) as loan:
                    session = Session(
                        loan, state, tr, fresh_seed() if seed is None else seed, autosave
                    )
                    session.start_opponents()
                    rematch = GamePrompt(screen, self._engines, session, seconds).run(news)
                if not rematch:
                    return
                state, news, autosave = rematch, [], Autosave()
        finally:
            self._say_where(state, autosave)

    def _say_where(self, state: GameState, autosave: Autosave) -> None:
        screen = self._screen
        if autosave.is_current and state.is_over:
            where = screen.tr("Saved in {file}", file=printable(str(autosave.path)))
            screen.console.print(where, soft_wrap=True)
        elif autosave.is_current:
            screen.say(screen.tr("The game is saved. To continue it: velha-play --resume"))

    def analyse(self) -> None:
        wishes, origin = self._wishes, find_game(self._wishes, self._screen.tr)
        analysis = AnalysisPrompt(
            self._screen, self._engines, origin.state.position, wishes.program
        )
        analysis.news = origin.news
        if wishes.strengths:
            analysis.run_to(wishes.strengths[0].limit)
        else:
            analysis.run()

    def puzzles(self) -> None:
        faults = file_faults(self._screen.tr)
        for fault in faults:  # it may be why there are none for this board
            self._screen.say(fault)
        puzzles = puzzles_for(self._wishes.game or DEFAULT_GAME)
        PuzzlePrompt(self._screen, self._engines, puzzles).run(faults)
