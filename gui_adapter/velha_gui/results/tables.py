"""The results on a terminal. Names go in as `Text`, so that rich never reads them as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text
from velha_protocol._records import FORFEITS
from velha_protocol._text import printable

from velha_gui.results import wording
from velha_gui.results.match import MatchResult
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary

_LEFT_ALIGNED = ("Entrant", "Tie-break")
_UNLIMITED = 100_000


def print_summary(summary: Summary, console: Console) -> None:
    """Print everything. Piped, no line is wrapped and no name is cut."""
    if not console.is_terminal:
        console = Console(file=console.file, width=_UNLIMITED)
    for number, section in enumerate(_sections(summary, console.width)):
        if number:
            console.line()
        console.print(section)


def standings_table(rows: Sequence[Standing]) -> Table:
    """The standings, with only the columns that have something to show."""
    cells = [wording.cells(row) for row in rows]
    headings = wording.columns(cells)
    return _table(headings, ([row[heading] for heading in headings] for row in cells))


def match_text(match: MatchResult) -> Text:
    """A match's Elo, likelihood of superiority and SPRT, in a few lines."""
    return _lines(wording.match_lines(match))


def _sections(summary: Summary, width: int) -> Iterator[Text | Table]:
    yield _lines([wording.headline(summary)])
    if summary.standings:
        yield standings_table(summary.standings)
    if len(summary.standings) > 2:
        yield from _cross_tables(summary, width)
    if forfeiters := [row for row in summary.standings if any(row.forfeits.values())]:
        rows = ([row.name, *(str(n or "") for n in row.forfeits.values())] for row in forfeiters)
        yield _table(["Entrant", *FORFEITS], rows, "Forfeits")
    if summary.match:
        yield match_text(summary.match)
    if notes := wording.notes(summary):
        yield _lines(notes, "dim")


def _cross_tables(summary: Summary, width: int) -> Iterator[Table]:
    """Each row's points against each column, cut into as many blocks as the width needs."""
    names = [row.name for row in summary.standings]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    grid = [[_cross_cell(summary, name, other) for other in names] for name in names]
    cell_width = 2 + max(len(text) for row in (numbers, *grid) for text in row)
    name_width = max(_lines([name]).cell_len for name in [*names, "Entrant"])
    across = max(4, (width - name_width - len(numbers[-1]) - 2) // cell_width)
    for start in range(0, len(names), across):
        block = slice(start, start + across)
        rows = ([numbers[i], name, *grid[i][block]] for i, name in enumerate(names))
        yield _table(["", "Entrant", *numbers[block]], rows, "Cross-table")


def _cross_cell(summary: Summary, name: str, opponent: str) -> str:
    if outcomes := summary.cross_table[name].get(opponent):
        return wording.points(outcomes.points)
    return "x" if name == opponent else "."


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> Table:
    table = Table(box=None, pad_edge=False, title=title, title_justify="left", title_style="bold")
    for heading in headings:
        words = heading in _LEFT_ALIGNED
        table.add_column(
            heading, justify="left" if words else "right", no_wrap=not words, overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(text)) for text in row))
    return table


def _lines(lines: Iterable[str], style: str = "") -> Text:
    return Text("\n".join(map(printable, lines)), style)
