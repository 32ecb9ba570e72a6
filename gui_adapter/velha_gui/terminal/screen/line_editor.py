"""The line that the player types, on which the arrow keys and the mouse can write a peg.

There is no separate cursor on the board. Whenever the line reads as a peg, that peg is picked,
and the arrow keys rewrite the line.
"""

import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.input.typeahead import store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from velha_protocol import Game, Move
from velha_protocol.rules import CLASSIC, parse_typed_move, pegs

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CLICK = re.compile(r"\x1b\[<0;(\d+);(\d+)M")
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
_TICK_SECONDS = 0.1
_DOUBLE_CLICK_SECONDS = 0.4


@dataclass(frozen=True)
class PegPicker:
    """Converts between the pegs of a board and the text of the line."""

    game: Game
    first: Move
    """Where the arrows start."""
    peg_at: Callable[[int, int], Move | None] | None
    """The peg that is drawn in a row and column of the window, from 0; None without a mouse."""

    def peg(self, line: str) -> Move | None:
        if self.game == CLASSIC:
            return dict(zip("123456789", pegs(CLASSIC), strict=True)).get(line.strip())
        with suppress(ValueError):
            if (peg := parse_typed_move(line)) in pegs(self.game):
                return peg
        return None

    def line(self, peg: Move) -> str:
        return str(pegs(CLASSIC).index(peg) + 1) if self.game == CLASSIC else f"{peg.x},{peg.y}"

    def moved(self, line: str, across: int, down: int) -> str:
        if not (peg := self.peg(line)):
            return self.line(self.first)
        x = min(max(peg.x + across, 1), self.game.width)
        return self.line(Move(x, min(max(peg.y + down, 1), self.game.length)))


@dataclass(frozen=True)
class Question:
    text: str
    picker: PegPicker | None = None
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Keys that give an answer by themselves, on an empty line."""
    seconds: float | None = None
    """How long to wait for a first key, before `TimeoutError`."""


class LineEditor:
    def __init__(self) -> None:
        self._output = _output()
        self._session: PromptSession[str] = PromptSession(output=self._output)
        self._session.app.before_render += lambda _app: self._before_render()
        self._before_render: Callable[[], None] = lambda: None
        self._last_click = "", 0.0

    def ask(self, question: Question, redraw: Callable[[Move | None], str]) -> str:
        """Read a line. `redraw` often gets the picked peg, and returns a new screen or nothing."""
        app, picker = self._session.app, question.picker
        line, has_mouse = self._session.default_buffer, picker and picker.peg_at

        def before_render() -> None:
            if not app.is_done and (screen := redraw(picker.peg(line.text) if picker else None)):
                app.renderer.erase()
                self._output.write_raw(_encodable(screen))
                app.renderer.reset()

        def time_out() -> None:
            if not (line.text or app.is_done):
                app.exit(exception=TimeoutError)

        def start() -> None:
            if has_mouse:
                self._output.write_raw(_MOUSE_ON)
            if question.seconds is not None and app.loop:
                app.loop.call_later(question.seconds, time_out)

        self._before_render = before_render
        try:
            return self._session.prompt(
                _encodable(f"{question.text} "),
                key_bindings=self._keys(question),
                refresh_interval=_TICK_SECONDS,
                pre_run=start,
            )
        finally:
            if has_mouse:
                with suppress(OSError):  # the window has been closed
                    self._output.write_raw(_MOUSE_OFF)
                    self._output.flush()

    def count_waiting_lines(self) -> int:
        """The lines that were typed since the last question. They stay, to answer the next ones."""
        source = self._session.app.input
        store_typeahead(source, presses := source.read_keys())
        return sum(press.key in (Keys.ControlJ, Keys.ControlM) for press in presses)

    def _keys(self, question: Question) -> KeyBindings:
        keys, line = KeyBindings(), self._session.default_buffer
        is_empty = Condition(lambda: not line.text)

        def answer(text: str, _event: KeyPressEvent) -> None:
            line.document = Document(text)
            self._session.app.exit(result=text)

        if picker := question.picker:
            is_picked = Condition(lambda: picker.peg(line.text) is not None)

            def move(event: KeyPressEvent) -> None:
                step = _ARROWS[event.key_sequence[0].key]
                line.document = Document(picker.moved(line.text, *step))

            for arrow in _ARROWS:  # Up on an empty line recalls the last one, as in a shell
                keys.add(arrow, filter=is_picked if arrow == "up" else is_picked | is_empty)(move)

            @keys.add(Keys.Vt100MouseEvent)
            def click(event: KeyPressEvent) -> None:
                place, peg_at = _CLICK.fullmatch(event.data), picker.peg_at
                if not place or self._is_second_click(event.data):
                    return
                if peg_at and (peg := peg_at(int(place[2]) - 1, int(place[1]) - 1)):
                    answer(picker.line(peg), event)

        for key, text in question.shortcuts.items():
            keys.add(key, filter=is_empty)(partial(answer, text))
        return keys

    def _is_second_click(self, click: str) -> bool:
        """A terminal reports a double click as two clicks at one place."""
        (earlier, clicked_at), self._last_click = self._last_click, (click, monotonic())
        return click == earlier and monotonic() - clicked_at < _DOUBLE_CLICK_SECONDS


def _output() -> Output:
    """We draw from the top of the window, so the terminal need not be asked where its cursor is."""
    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False
    return output


def _encodable(text: str) -> str:
    """prompt_toolkit ignores the error handler of standard output, so apply that here."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, sys.stdout.errors or "replace").decode(encoding)
