"""The results on a terminal. Names go in as `Text`, so that rich never reads them as markup."""

import shutil
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from velha_gui.language import ENGLISH, Language
from velha_gui.results.match import MatchResult
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.tables import LEFT_ALIGNED, Grid, Paragraph, sections, standings_grid
from velha_protocol.text import printable


def print_summary(summary: Summary, tr: Language = ENGLISH, console: Console | None = None) -> None:
    console = console or Console()
    for number, part in enumerate(sections(summary, console.width, tr)):
        if number:
            console.print()
        console.print(_fitted(part, console.width) if isinstance(part, Grid) else _text(part))


def standings_table(rows: Sequence[Standing]) -> Table:
    """The standings while the games are being played."""
    return _table(standings_grid(rows, shutil.get_terminal_size().columns, ENGLISH))


def match_text(match: MatchResult) -> Text:
    """A match's Elo, likelihood of superiority and SPRT, in a few lines."""
    return _text(Paragraph(match_lines(match)))


def _fitted(grid: Grid, width: int) -> Text | Table:
    """A `Table` of thousands of cells is slow, so it is used only if some cell must wrap."""
    lines = grid.lines()
    fits = max(map(cell_len, lines)) <= width
    return _text(Paragraph(lines, has_heading=True)) if fits else _table(grid)


def _text(paragraph: Paragraph) -> Text:
    lines = paragraph.lines()
    text = Text("\n".join(lines), paragraph.style)
    if paragraph.has_heading:
        text.stylize("bold", 0, len(lines[0]))
    return text


def _table(grid: Grid) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in grid.headings:
        if heading in LEFT_ALIGNED:
            table.add_column(grid.tr(heading), overflow="fold")
        else:
            table.add_column(grid.tr(heading), justify="right", no_wrap=True, overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(printable(text)) for text in row))
    return table
