"""A terminal: what it can show, and its prompt."""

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

from velha_gui.game.library import Entry
from velha_gui.game.opponent import Search
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.terminal import answers
from velha_gui.terminal.dialogue import Dialogue
from velha_gui.terminal.drawing import classic, layout
from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import ASCII, PAINTED, UNICODE, Theme
from velha_gui.terminal.screen.editor import Editor, Picking, Question
from velha_protocol import Color, Move, Position
from velha_protocol.text import printable

_ROWS_AROUND_BOARD = 5  # the heading, three lines of news and the prompt
_QUIET_SECONDS = 0.3
_GAMES_OFFERED = 15


@dataclass(frozen=True)
class Page:
    """All that is on the screen above the prompt."""

    words: Wording
    scene: Scene
    news: Sequence[str]
    ranking: Sequence[str] | None = None
    """Rows that go beside the pegs if there is room, and else under the board."""
    title: str = ""
    """In place of the players."""


class Screen(Dialogue):
    """The terminal that the player sits at."""

    has_defaults = True

    def __init__(self, tr: Language) -> None:
        super().__init__(tr)
        if os.name == "posix":  # Python writes UTF-8 even where the locale says it cannot be shown
            sys.stdout.reconfigure(encoding=locale.getencoding(), errors=sys.stdout.errors)  # type: ignore[union-attr]
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.theme = _theme(self.console).speaking(tr)
        self._editor = Editor()
        self._drawn: object = None
        self._pegs: Mapping[tuple[int, int], Move] = {}

    def say(self, text: str) -> None:
        self.console.print(text)

    def read(self, question: str) -> str:
        return self._editor.ask(Question(question), lambda _peg: "").strip()

    def read_under(
        self, page: Callable[[], Page], question: Question, covered: bool = False
    ) -> str:
        """Show a page and ask. It is drawn again when it, the window or the picked peg changes.

        What has been printed over a `covered` page stays until a peg is picked.
        """

        def repaint(picked: Move | None) -> str:
            nonlocal covered
            covered &= picked is None
            if covered or self._drawn == (now := page(), picked, self.console.size):
                return ""
            return self._paint(now, picked)

        if not covered:
            self.show(page())
        return self._editor.ask(question, repaint).strip()

    def picking(self, position: Position, covered: bool) -> Picking:
        """The mouse is left to the terminal over printed text, which may be there to be copied."""
        middle = Move((position.game.width + 1) // 2, (position.game.length + 1) // 2)
        return Picking(
            position.game, [middle, *position.moves][-1], None if covered else self._peg_at
        )

    def show(self, page: Page) -> None:
        """Start afresh with this page."""
        print(self._paint(page, None), end="", flush=True)  # one write, so that nothing flickers

    def _paint(self, page: Page, picked: Move | None) -> str:
        console, scene = self.console, page.scene.picking(picked)
        board, is_beside = self._board(page, scene)
        with console.capture() as captured:
            heading = Text(page.title, "bold") if page.title else self._heading(page.words)
            console.print(heading, no_wrap=True, overflow="crop")
            console.print(board.text())
            if page.ranking and not is_beside:
                console.print(self._columns(page.ranking))
            if scene.levels_in_use - board.levels:
                self.say(self.tr("Not all levels fit in the window: 'board' prints them."))
            for line in page.news:
                self.say(line)
        painted = captured.get()
        top = 1 - max(0, painted.count("\n") + 1 - console.height)  # a tall page scrolls
        self._pegs = {(top + row, column): Move(*c[:2]) for (row, column), c in board.cells.items()}
        self._drawn = page, picked, console.size
        return "\x1b[2J\x1b[H" * (not console.is_dumb_terminal) + painted

    def _peg_at(self, row: int, column: int) -> Move | None:
        near = (self._pegs.get((row, column + aside)) for aside in (0, -1, 1))
        return next(filter(None, near), None)

    def _board(self, page: Page, scene: Scene) -> tuple[Canvas, bool]:
        """The best picture that the window has room for, and whether the ranking is part of it."""
        columns, rows = self.console.width, self.console.height - _ROWS_AROUND_BOARD
        if page.words.is_classic:
            return classic.with_key(scene, page.words.classic_symbols()), False
        if page.ranking is not None:
            if both := layout.pegs_and_rows(scene, self.theme, page.ranking, columns, rows):
                return both, True
            rows -= self._ranking_rows
        return layout.draw(scene, self.theme, columns, rows), False

    @property
    def _ranking_rows(self) -> int:
        return self.console.height // 4

    def _columns(self, ranking: Sequence[str]) -> Columns:
        abreast = max(1, self.console.width // layout.RANKING_COLUMNS)
        shown = ranking[: abreast * self._ranking_rows]
        return Columns(shown, column_first=True, padding=(0, 3))

    def print_every_level(self, page: Page) -> None:
        if page.words.is_classic:
            self.console.print(self._board(page, page.scene)[0].text())
        else:
            self.console.print(layout.draw(page.scene, self.theme, self.console.width, 1000).text())

    def showing(self, search: Search, news: Callable[[], str]) -> Live:
        def shown() -> str:
            return news() if search.seconds > _QUIET_SECONDS else ""

        return Live(console=self.console, get_renderable=shown, transient=True)

    def ask_which(self, games: list[Path]) -> Path:
        offered = games[::-1][:_GAMES_OFFERED]
        for number, path in enumerate(offered, 1):
            summary = printable(f"{number:>2}  {Entry.of(path).summary(self.tr)}")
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
