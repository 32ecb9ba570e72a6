"""The terminal window: drawing a frame in it, and reading a line under the frame."""

import locale
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.columns import Columns
from rich.console import Console
from rich.live import Live
from rich.text import Text

from velha_gui.game.library import SavedGame
from velha_gui.game.search import Search
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import Dialogue
from velha_gui.terminal.drawing import classic, layout
from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import ASCII, PAINTED, UNICODE, Theme
from velha_gui.terminal.screen.line_editor import LineEditor, PegPicker, Question
from velha_protocol import Color, Move, Position
from velha_protocol.text import printable

_HEADING_AND_PROMPT_ROWS = 2
_MESSAGE_ROWS = 3  # at least, so that the board keeps its size from move to move
_QUIET_SECONDS = 0.3


@dataclass(frozen=True)
class Frame:
    """All that is on the screen above the prompt."""

    words: Wording
    scene: Scene
    messages: Sequence[str]
    ranking: Sequence[str] | None = None
    """Rows that go beside the pegs if there is room, and else under the board."""
    title: str = ""
    """The heading. Without one, the players are shown."""


class Screen(Dialogue):
    has_defaults = True

    def __init__(self, tr: Language) -> None:
        super().__init__(tr)
        if os.name == "posix":  # Python writes UTF-8 even where the locale says it cannot be shown
            sys.stdout.reconfigure(encoding=locale.getencoding(), errors=sys.stdout.errors)  # type: ignore[union-attr]
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.theme = _theme(self.console).translated(tr)
        self.shows_count = False
        """Whether every board shows the threats and the count of safe moves."""
        self._editor = LineEditor()
        self._drawn: object = None
        self._pegs: Mapping[tuple[int, int], Move] = {}

    def say(self, *lines: str) -> None:
        for line in lines:
            self.console.print(line)

    def read(self, question: str) -> str:
        return self._editor.ask(Question(question), lambda _peg: "").strip()

    def read_under(
        self, frame: Callable[[], Frame], question: Question, has_printout: bool = False
    ) -> str:
        """Show a frame and ask. Redraw when the frame, the window or the picked peg changes.

        With `has_printout`, text has been printed under the frame. It stays until a peg is picked.
        """

        def redraw(picked: Move | None) -> str:
            nonlocal has_printout
            has_printout &= picked is None
            if has_printout or self._drawn == (now := frame(), picked, self.console.size):
                return ""
            return self._paint(now, picked)

        if not has_printout:
            self.show(frame())
        return self._editor.ask(question, redraw).strip()

    def picker(self, position: Position, has_printout: bool) -> PegPicker:
        """While there is a printout, clicks are not captured, so that the player can copy it."""
        middle = Move((position.game.width + 1) // 2, (position.game.length + 1) // 2)
        first = position.moves[-1] if position.moves else middle
        return PegPicker(position.game, first, None if has_printout else self._peg_at)

    def show(self, frame: Frame) -> None:
        """Clear the window and draw this frame."""
        print(self._paint(frame, None), end="", flush=True)  # one write, so that nothing flickers

    def _paint(self, frame: Frame, picked: Move | None) -> str:
        console, scene = self.console, frame.scene.with_picked(picked)
        wrapped = sum(len(Text(line).wrap(console, console.width)) for line in frame.messages)
        rows = console.height - _HEADING_AND_PROMPT_ROWS - max(wrapped, _MESSAGE_ROWS)
        ranked = None
        if frame.ranking is not None:
            ranked = layout.pegs_and_ranking(scene, self.theme, frame.ranking, console.width, rows)
            rows -= self._ranking_rows
        board = ranked or self._board(frame.words, scene, rows)
        with console.capture() as captured:
            heading = Text(frame.title, "bold") if frame.title else self._heading(frame.words)
            console.print(heading, no_wrap=True, overflow="crop")
            console.print(board.text())
            if frame.ranking and not ranked:
                console.print(self._columns(frame.ranking))
            if scene.levels_in_use - board.levels:
                self.say(self.tr("Not all levels fit in the window: 'board' prints them."))
            self.say(*frame.messages)
        painted = captured.get()
        top = 1 - max(0, painted.count("\n") + 1 - console.height)  # a tall frame scrolls
        self._pegs = {(top + row, column): Move(*c[:2]) for (row, column), c in board.cells.items()}
        self._drawn = frame, picked, console.size
        return "\x1b[2J\x1b[H" * (not console.is_dumb_terminal) + painted

    def _peg_at(self, row: int, column: int) -> Move | None:
        near = (self._pegs.get((row, column + aside)) for aside in (0, -1, 1))
        return next(filter(None, near), None)

    def _board(self, words: Wording, scene: Scene, rows: int) -> Canvas:
        """The best picture that this many rows of the window have room for."""
        if words.is_classic:
            return classic.with_key(scene, words.classic_symbols())
        return layout.draw(scene, self.theme, self.console.width, rows)

    @property
    def _ranking_rows(self) -> int:
        return self.console.height // 4

    def _columns(self, ranking: Sequence[str]) -> Columns:
        per_row = max(1, self.console.width // layout.RANKING_COLUMNS)
        shown = ranking[: per_row * self._ranking_rows]
        return Columns(shown, column_first=True, padding=(0, 3))

    def print_every_level(self, frame: Frame) -> None:
        self.console.print(self._board(frame.words, frame.scene, rows=1000).text())

    def progress_display(self, search: Search, text: Callable[[], str]) -> Live:
        def shown() -> str:
            return text() if search.seconds > _QUIET_SECONDS else ""

        return Live(console=self.console, get_renderable=shown, transient=True)

    def lines_typed_during(self, search: Search) -> int:
        """During a search too short to be seen, the player was only typing fast."""
        return self._editor.count_waiting_lines() if search.seconds > _QUIET_SECONDS else 0

    def ask_saved_game(self, games: list[Path]) -> Path:
        offered = games[::-1]
        for number, path in enumerate(offered, 1):
            summary = printable(f"{number:>2}  {SavedGame.of(path).summary(self.tr)}")
            self.console.print(summary, no_wrap=True, overflow="crop")
        choice = partial(answers.number, lowest=1, highest=len(offered))
        return offered[self.ask(self.tr("Which game do you want to continue?"), choice, "1") - 1]

    def _heading(self, words: Wording) -> Text:
        heading, room = Text(), 44 if len(words.state.people) == 1 else 28
        for color in Color:
            if not words.is_classic:
                bead = self.theme.beads[color]
                heading.append(f" {bead.text} ", f"{bead.style} {self.theme.wood}")
            heading.append(f" {words.side(color)}", "bold")
            name = printable(words.player(color), room)
            heading.append(f": {name}   " if name else "   ")
        return heading


def _theme(console: Console) -> Theme:
    if not console.encoding.startswith("utf"):
        return ASCII
    has_colors = console.color_system in ("256", "truecolor") and not console.no_color
    return PAINTED if has_colors else UNICODE
