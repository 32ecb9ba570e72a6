"""The two ways to play, each from the first question to the last word."""

import secrets
from contextlib import ExitStack

from rich.console import Console

from velha_gui.game.session import Session
from velha_gui.game.setup import Wishes, find_game, take_seats
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave, unfinished_games
from velha_gui.play import plain, review
from velha_gui.play.drawing.theme import ASCII
from velha_gui.play.plain import Plain
from velha_gui.play.screen import Screen
from velha_gui.play.terminal import TerminalGame
from velha_protocol.text import printable

MAX_SEED = 2**31 - 2


def play_plain(
    stack: ExitStack, dialogue: Plain, wishes: Wishes, seed: int | None, pause: float
) -> None:
    """Play in plain text. Programs drive this, so only a game that was resumed is saved."""
    origin = find_game(wishes, dialogue.tr, dialogue)
    state, was_over = origin.state, origin.state.is_over
    take_seats(state, wishes, dialogue)
    if seed is None and _is_meant_to_vary(state):
        seed = _fresh_seed()
    autosave = Autosave(origin.resumed) if origin.resumed else None
    session = Session(stack, state, dialogue.tr, seed, autosave)
    for news in origin.news:
        dialogue.say(news)
    plain.play(dialogue, session, 0 if state.people else pause)
    if was_over:
        console = Console(force_terminal=False, width=plain.COLUMNS, markup=False, highlight=False)
        review.show(console, ASCII, session)


def play_on_screen(
    stack: ExitStack, screen: Screen, wishes: Wishes, seed: int | None, pause: float
) -> None:
    """Play on a terminal, and however that ends, say where the game is."""
    origin = find_game(wishes, screen.tr, screen)
    state, news, autosave = origin.state, origin.news, Autosave(origin.resumed)
    take_seats(state, wishes, screen)
    session = Session(stack, state, screen.tr, _fresh_seed() if seed is None else seed, autosave)
    if not (origin.resumed or state.is_over) and (waiting := len(unfinished_games())):
        news.append(screen.tr("Unfinished games kept for --resume: {count}.", count=waiting))
    stack.callback(_say_where, screen, state, autosave)
    TerminalGame(screen, session).run(news, 0 if state.people else pause)


def _say_where(screen: Screen, state: GameState, autosave: Autosave) -> None:
    if autosave.is_current and state.is_over:
        where = screen.tr("Saved in {file}", file=printable(str(autosave.path)))
        screen.console.print(where, soft_wrap=True)
    elif autosave.is_current:
        screen.say(screen.tr("The game is saved. To continue it: velha-play --resume"))


def _is_meant_to_vary(state: GameState) -> bool:
    """A plain game at a depth repeats itself, so that a script of moves keeps working."""
    strengths = [seat.strength for seat in state.seats.values() if seat]
    return any(strength.level or strength.strategy == "random" for strength in strengths)


def _fresh_seed() -> int:
    return 1 + secrets.randbelow(MAX_SEED)
