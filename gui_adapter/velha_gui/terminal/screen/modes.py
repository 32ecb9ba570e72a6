"""Playing, analysing, lessons and puzzles on a full screen."""

from velha_gui.coach.judge import Judge
from velha_gui.coach.puzzles.collection import file_warnings
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.index import UNFINISHED
from velha_gui.game.session import Session
from velha_gui.game.setup import PlayOptions, assign_players, find_game
from velha_gui.game.storage import Autosave, count_games
from velha_gui.language import Language
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.exercises import LessonPrompt, PuzzlePrompt
from velha_gui.terminal.screen.game import GamePrompt
from velha_gui.terminal.screen.screen import Screen
from velha_protocol.rules import DEFAULT_GAME
from velha_protocol.text import printable

_PAUSE_SECONDS = 1.0


def run(engines: EnginePool, tr: Language, options: PlayOptions) -> None:
    modes = {"play": _play, "analyse": _analyse, "lessons": _learn, "puzzles": _solve_puzzles}
    modes[options.mode](Screen(tr), engines, options)


def _play(screen: Screen, engines: EnginePool, options: PlayOptions) -> None:
    """Play a game and its rematches. However they end, say where the last one is saved."""
    tr, start = screen.tr, find_game(options, screen.tr, screen)
    state, messages, autosave = start.state, start.messages, Autosave(start.resumed)
    assign_players(state, options, screen)
    if not (start.resumed or state.is_over) and (waiting := count_games(UNFINISHED)):
        messages.append(tr("Unfinished games kept for --resume: {count}.", count=waiting))
    pause = _PAUSE_SECONDS if options.pause is None else options.pause
    try:
        while True:
            with Lease(engines) as lease:
                session = Session(lease, state, options.seed_or_random(), autosave)
                session.start_opponents()
                rematch = GamePrompt(screen, engines, session, pause).run(messages)
            if not rematch:
                return
            state, messages, autosave = rematch, [], Autosave()
    finally:
        if autosave.is_current and state.is_over:
            where = tr("Saved in {file}", file=printable(str(autosave.path)))
            screen.console.print(where, soft_wrap=True)
        elif autosave.is_current:
            screen.say(tr("The game is saved. To continue it: velha-play --resume"))


def _analyse(screen: Screen, engines: EnginePool, options: PlayOptions) -> None:
    start = find_game(options, screen.tr)
    analysis = AnalysisPrompt(screen, engines, start.state.position, options.program)
    analysis.messages = start.messages
    if options.strengths:
        analysis.run_to(options.strengths[0].limit)
    else:
        analysis.run()


def _learn(screen: Screen, engines: EnginePool, _options: PlayOptions) -> None:
    with Lease(engines) as lease:
        LessonPrompt(screen, engines, Judge.open(lease)).run([])


def _solve_puzzles(screen: Screen, engines: EnginePool, options: PlayOptions) -> None:
    warnings = file_warnings(screen.tr)
    screen.say(*warnings)  # they may explain why this board has no puzzles
    with Lease(engines) as lease:
        game = options.game or DEFAULT_GAME
        PuzzlePrompt(screen, engines, Judge.open(lease), game, options.theme).run(warnings)
