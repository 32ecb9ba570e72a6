"""A terminal: what it can show, and a prompt with line editing and history."""

import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.console import Console
from rich.live import Live
from rich.text import Text

from velha_gui.game.opponent import Search
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.drawing import classic, layout
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.drawing.theme import ASCII, PAINTED, UNICODE, Theme
from velha_protocol import Color
from velha_protocol.text import printable

_ROWS_AROUND_BOARD = 5  # the heading, three lines of news and the prompt
_QUIET_SECONDS = 0.3


class Screen(Dialogue):
    """The terminal that the player sits at."""

    has_defaults = True

    def __init__(self, tr: Language) -> None:
        super().__init__(tr)
        if os.name == "posix":  # Python writes UTF-8 even where the locale says it cannot be shown
            sys.stdout.reconfigure(encoding=locale.getencoding(), errors=sys.stdout.errors)  # type: ignore[union-attr]
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.theme = _theme(self.console).speaking(tr)
        self._redraw: Callable[[], None] | None = None
        self._question = ""
        if hasattr(signal, "SIGWINCH"):  # before readline is loaded, which then passes it on
            signal.signal(signal.SIGWINCH, self._resized)

    @property
    def board_rows(self) -> int:
        """How tall a board may be."""
        return self.console.height - _ROWS_AROUND_BOARD

    def say(self, text: str) -> None:
        self.console.print(text)

    def read(self, question: str) -> str:
        with suppress(ImportError):  # Windows has none, and its console edits lines by itself
            import readline  # noqa: F401
        self._question = f"{question} "
        try:
            return input(self._question).strip()
        finally:
            self._question, self._redraw = "", None

    def _resized(self, *_signal: object) -> None:
        """Draw the board for the new size, and under it the question with what has been typed."""
        redraw, self._redraw = self._redraw, None
        if redraw:
            redraw()
            editor = sys.modules.get("readline") if self._question else None
            print(
                self._question,
                editor.get_line_buffer() if editor else "",
                sep="",
                end="",
                flush=True,
            )

    def show(self, words: Wording, scene: Scene, news: list[str]) -> None:
        """Start afresh with the players, the board and some lines of news."""
        self._redraw = None
        with self.console:  # one write, so that nothing flickers
            self.console.clear()
            self.console.print(self._heading(words), no_wrap=True, overflow="crop")
            self.console.print(self.board(words, scene))
            shown = layout.levels_within(scene, self.theme, self.console.width, self.board_rows)
            if scene.levels_in_use - set(shown):
                self.say(self.tr("Not all levels fit in the window: 'board' prints them."))
            for line in news:
                self.say(line)
        self._redraw = partial(self.show, words, scene, news)

    def board(self, words: Wording, scene: Scene, rows_below: int = 0) -> Text:
        """The best picture that the window has room for."""
        if not words.is_classic:
            rows = self.board_rows - rows_below
            return layout.draw(scene, self.theme, self.console.width, rows).text()
        board = classic.draw(scene, words.classic_symbols())
        pairs = zip(board.split(), classic.key().split(), strict=True)
        return Text("\n").join(
            Text.assemble(row, "     ", (key.plain, "dim")) for row, key in pairs
        )

    def showing(self, search: Search, news: Callable[[], str]) -> Live:
        def shown() -> str:
            return news() if search.seconds > _QUIET_SECONDS else ""

        return Live(console=self.console, get_renderable=shown, transient=True)

    def _heading(self, words: Wording) -> Text:
        heading = Text()
        for color in Color:
            if not words.is_classic:
                bead = self.theme.beads[color]
                heading.append(f" {bead.text} ", f"{bead.style} {self.theme.wood}")
            heading.append(f" {words.side(color)}", "bold")
            heading.append(f"{_player(words, color)}   ")
        return heading


def _player(words: Wording, color: Color) -> str:
    state = words.state
    if state.people == [color]:
        return ": " + words.tr("you")
    name, room = state.names.get(color), 44 if len(state.people) == 1 else 28
    return f": {printable(name, room)}" if name and name != "human" else ""


def _theme(console: Console) -> Theme:
    if not console.encoding.startswith("utf"):
        return ASCII
    has_colors = console.color_system in ("256", "truecolor") and not console.no_color
    return PAINTED if has_colors else UNICODE
