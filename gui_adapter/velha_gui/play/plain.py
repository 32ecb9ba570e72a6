"""The assignments' dialogues: plain lines that a person or another program can follow."""

import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from velha_gui.play import answers, wording
from velha_gui.play.computer import Computer, Progress
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.drawing import classic, grids
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.drawing.theme import ASCII
from velha_gui.play.language import _
from velha_gui.play.saving import Autosave
from velha_gui.play.sitting import Sitting
from velha_protocol import Color
from velha_protocol.rules import CLASSIC
from velha_protocol.text import decode_line

COLUMNS = 80
_PROGRESS_SECONDS = 1.0


class Plain(Dialogue):
    """Standard input and output, with no colour and no cursor movement."""

    def say(self, text: str) -> None:
        print(text, flush=True)

    def read(self, question: str) -> str:
        # Through a pipe nothing echoes the player's Enter, so the question ends its own line.
        echoed = sys.stdin.isatty() and sys.stdout.isatty()
        print(question, end=" " if echoed else "\n", flush=True)
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return decode_line(line).strip()


def board(sitting: Sitting) -> str:
    """The position, without marks."""
    scene, game = Scene(sitting.position), sitting.position.game
    if game == CLASSIC:
        return classic.draw(scene, wording.classic_symbols(sitting)).plain
    return grids.draw(scene, ASCII, COLUMNS, game.height).text().plain.strip("\n")


def play(
    plain: Plain,
    sitting: Sitting,
    computers: Mapping[Color, Computer],
    autosave: Autosave | None,
    pause: float,
) -> None:
    """Play to the end, showing the board after every move."""
    position = sitting.position
    _introduce(plain, sitting)
    while not sitting.is_over:
        if computer := computers.get(position.turn):
            time.sleep(pause)
            with _progress_lines(wording.thinking(sitting)) as progress:
                computer.move(sitting, progress)
        else:
            question = wording.move_question(sitting)
            sitting.play(plain.ask(question, partial(answers.move, position)))
        if autosave:
            autosave.update(sitting.record())
        if computer:
            plain.say(wording.last_move(sitting))
        plain.say(f"\n{board(sitting)}\n")
    plain.say("\n".join(wording.verdict(sitting)))


def _introduce(plain: Plain, sitting: Sitting) -> None:
    position = sitting.position
    if position.game == CLASSIC:
        if len(sitting.people) == 1:
            plain.say(_("You are X, and the computer is 0."))
        plain.say(_("The cells are numbered like this:") + f"\n\n{classic.key().plain}\n")
        if not position.beads:
            return
    else:
        legend = (f"{ASCII.beads[color].text} = {wording.color(color)}" for color in Color)
        plain.say("\n" + ", ".join(legend) + ".")
        plain.say(_("A move is a peg (x,y): x counts from the left, y from the top."))
    plain.say(f"\n{board(sitting)}\n")


@contextmanager
def _progress_lines(message: str) -> Iterator[Progress]:
    """Report on a long search. Standard error keeps the dialogue the same on any machine."""
    progress, done = Progress(), threading.Event()

    def report() -> None:
        wait = _PROGRESS_SECONDS
        while not done.wait(wait):
            print(message.format(progress=progress), file=sys.stderr, flush=True)
            wait = min(1.5 * wait, 10 * _PROGRESS_SECONDS)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield progress
    finally:
        done.set()
        reporter.join()
