"""The assignments' dialogues: plain lines that a person or another program can follow."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from velha_gui.game import announcements
from velha_gui.game.opponent import Search
from velha_gui.game.session import Session
from velha_gui.game.wording import Wording
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import Dialogue, move_question
from velha_gui.terminal.drawing import classic, grids
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import ASCII
from velha_protocol import Color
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

    @contextmanager
    def showing(self, search: Search, news: Callable[[], str]) -> Iterator[None]:
        """Standard error keeps the dialogue the same on any machine."""
        done = threading.Event()

        def report() -> None:
            wait = _PROGRESS_SECONDS
            while not done.wait(wait):
                print(news(), file=sys.stderr, flush=True)
                wait = min(1.5 * wait, 10 * _PROGRESS_SECONDS)

        reporter = threading.Thread(target=report, daemon=True)
        reporter.start()
        try:
            yield
        finally:
            done.set()
            reporter.join()


def board(words: Wording) -> str:
    """The position, without marks."""
    scene = Scene(words.state.position)
    if words.is_classic:
        return classic.draw(scene, words.classic_symbols()).text().plain
    levels = range(1, scene.position.game.height + 1)
    return grids.draw(scene, ASCII.speaking(words.tr), COLUMNS, levels).text().plain.strip("\n")


def play(plain: Plain, session: Session, pause: float) -> None:
    """Play to the end, showing the board after every move."""
    state, words = session.state, session.words
    introduce(plain, words)
    while not state.is_over:
        time.sleep(pause)
        if search := session.computer_search():
            plain.computer_turn(session, search)
        else:
            session.play(plain.ask(move_question(words), partial(answers.move, state.position)))
        if session.save_error:
            raise session.save_error
        if search:
            plain.say(announcements.last_move(words))
        plain.say(f"\n{board(words)}\n")
    plain.say(
        "\n".join(filter(None, [*announcements.result(words), announcements.next_skill(words)]))
    )


def introduce(plain: Plain, words: Wording) -> None:
    tr = plain.tr
    if words.is_classic:
        if len(words.state.people) == 1:
            plain.say(tr("You are X, and the computer is 0."))
        plain.say(tr("The cells are numbered like this:") + f"\n\n{classic.key().text().plain}\n")
        if not words.state.position.beads:
            return
    else:
        legend = (f"{ASCII.beads[color].text} = {words.side(color)}" for color in Color)
        plain.say("\n" + ", ".join(legend) + ".")
        plain.say(tr("A move is a peg (x,y): x counts from the left, y from the top."))
    plain.say(f"\n{board(words)}\n")
