"""One run of the command, from the first question to the last line."""

import secrets
from contextlib import ExitStack

from rich.console import Console

from velha_gui.play import analysis, plain, review, saving
from velha_gui.play.arranging import Wishes, find_game, take_seats
from velha_gui.play.computer import open_coach, seat_computers
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.drawing.theme import ASCII
from velha_gui.play.language import _
from velha_gui.play.plain import Plain
from velha_gui.play.screen import Screen
from velha_gui.play.sitting import OUR_ENGINE, Sitting
from velha_gui.play.terminal import TerminalGame
from velha_protocol import Color
from velha_protocol.text import printable

MAX_SEED = 2**31 - 2


def analyse(stack: ExitStack, dialogue: Dialogue, wishes: Wishes) -> None:
    """Analyse the position that `wishes` names."""
    origin = find_game(wishes, None)
    for line in origin.news:
        dialogue.say(line)
    sitting = Sitting(origin.sitting.position, dict.fromkeys(Color))
    limit = wishes.strengths[0].limit if wishes.strengths else None
    analysis.analyse(stack, dialogue, sitting, (*wishes.programs, OUR_ENGINE)[0], limit)


def play_plain(
    stack: ExitStack, dialogue: Plain, wishes: Wishes, seed: int | None, pause: float
) -> None:
    """Play in plain text. Programs drive this, so only a game that was resumed is saved."""
    origin = find_game(wishes, dialogue)
    sitting, was_over = origin.sitting, origin.sitting.is_over
    take_seats(sitting, wishes, dialogue)
    if seed is None and _is_meant_to_vary(sitting):
        seed = _fresh_seed()
    computers = seat_computers(stack, sitting, seed)
    for line in origin.news:
        dialogue.say(line)
    autosave = saving.Autosave(origin.resumed) if origin.resumed else None
    plain.play(dialogue, sitting, computers, autosave, 0 if sitting.people else pause)
    if was_over:
        console = Console(force_terminal=False, width=plain.COLUMNS, markup=False, highlight=False)
        review.show(console, ASCII, sitting, open_coach(stack))


def play_on_screen(
    stack: ExitStack, screen: Screen, wishes: Wishes, seed: int | None, pause: float
) -> None:
    """Play on a terminal, and however that ends, say where the game is."""
    origin = find_game(wishes, screen)
    sitting, news = origin.sitting, origin.news
    take_seats(sitting, wishes, screen)
    computers = seat_computers(stack, sitting, _fresh_seed() if seed is None else seed)
    if not (origin.resumed or sitting.is_over) and (waiting := len(saving.unfinished_games())):
        news.append(_("Unfinished games kept for --resume: {count}.").format(count=waiting))
    autosave = saving.Autosave(origin.resumed)
    game = TerminalGame(stack, screen, sitting, computers, autosave)
    stack.callback(_say_where, screen, sitting, autosave)
    game.run(news, 0 if sitting.people else pause)


def _say_where(screen: Screen, sitting: Sitting, autosave: saving.Autosave) -> None:
    if autosave.is_current and sitting.is_over:
        line = _("Saved in {file}").format(file=printable(str(autosave.path)))
        screen.console.print(line, soft_wrap=True)
    elif autosave.is_current:
        screen.say(_("The game is saved. To continue it: velha-play --resume"))


def _is_meant_to_vary(sitting: Sitting) -> bool:
    """A plain game at a depth repeats itself, so that a script of moves keeps working."""
    strengths = [seat.strength for seat in sitting.seats.values() if seat]
    return any(strength.level or strength.strategy == "random" for strength in strengths)


def _fresh_seed() -> int:
    return 1 + secrets.randbelow(MAX_SEED)
