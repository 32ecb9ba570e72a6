"""Questions, answers and boards as plain lines, in the form that the assignments prescribe."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from velha_gui.game.search import Search
from velha_gui.game.wording import Wording
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import Dialogue, move_question
from velha_gui.terminal.drawing import classic, grids
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import ASCII
from velha_protocol import Color, Move
from velha_protocol.text import decode_line

COLUMNS = 80
_PROGRESS_SECONDS = 1.0


class PlainDialogue(Dialogue):
    """Standard input and output, with no colour and no cursor movement."""

    def say(self, *lines: str) -> None:
        for line in lines:
            print(line, flush=True)

    def read(self, question: str) -> str:
        # A pipe does not echo the player's Enter, so the question ends its own line.
        echoed = sys.stdin.isatty() and sys.stdout.isatty()
        print(question, end=" " if echoed else "\n", flush=True)
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return decode_line(line).strip()

    def ask_move(self, words: Wording) -> Move:
        return self.ask(move_question(words), partial(answers.move, words.state.position))

    @contextmanager
    def progress_display(self, search: Search, text: Callable[[], str]) -> Iterator[None]:
        """It goes to standard error, so that the output does not depend on the machine's speed."""
        done = threading.Event()

        def report() -> None:
            wait = _PROGRESS_SECONDS
            while not done.wait(wait):
                print(text(), file=sys.stderr, flush=True)
                wait = min(1.5 * wait, 10 * _PROGRESS_SECONDS)

        reporter = threading.Thread(target=report, daemon=True)
        reporter.start()
        try:
            yield
        finally:
            done.set()
            reporter.join()

    def show_board(self, words: Wording) -> None:
        self.say("", board_text(words), "")

    def introduce(self, words: Wording) -> None:
        """Say how to read the board and type a move, and show the first position."""
        tr = self.tr
        if words.is_classic:
            if len(words.state.people) == 1:
                self.say(tr("You are X, and the computer is 0."))
            self.say(tr("The cells are numbered like this:"), "", classic.key().text().plain, "")
        else:
            legend = (f"{ASCII.beads[color].text} = {words.side(color)}" for color in Color)
            self.say("", ", ".join(legend) + ".")
            self.say(tr("A move is a peg (x,y): x counts from the left, y from the top."))
        if words.state.position.beads or not words.is_classic:
            self.show_board(words)


def board_text(words: Wording) -> str:
    """The position, without marks."""
    scene = Scene(words.state.position)
    if words.is_classic:
        return classic.draw(scene, words.classic_symbols()).text().plain
    levels = range(1, scene.position.game.height + 1)
    return grids.draw(scene, ASCII.translated(words.tr), COLUMNS, levels).text().plain.strip("\n")
