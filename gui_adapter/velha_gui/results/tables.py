"""The results on a terminal. Names go in as `Text`, so that rich never reads them as markup."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table
from rich.text import Text

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results import wording
from velha_gui.results.match import MatchResult
from velha_gui.results.match_wording import match_lines
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_protocol import Game
from velha_protocol.text import printable

_LEFT_ALIGNED = ("Entrant", "Tie-break", "Forfeits")
_DISPENSABLE = ("Games", "Tie-break", "Score")
_UNLIMITED = 100_000
_MOST_IN_CROSS_TABLE = 120  # Its size is the square of the field's.
_WIDEST_PADDED = 200  # One absurd name does not widen every line.


@dataclass(frozen=True)
class _Grid:
    """A table. Rich is slow over thousands of cells, so it gets only those that must fold."""

    headings: Sequence[str]
    """Untranslated."""
    rows: Sequence[Sequence[str]]
    tr: Language

    def lines(self) -> list[str]:
        rows = [[*map(self.tr, self.headings)], *([*map(printable, row)] for row in self.rows)]
        widths = [
            min(max(map(cell_len, cells)), _WIDEST_PADDED) for cells in zip(*rows, strict=True)
        ]
        return ["  ".join(map(_padded, row, self.headings, widths)).rstrip() for row in rows]

    def fitted(self, width: int) -> Text | Table:
        heading, *rows = lines = self.lines()
        if max(map(cell_len, lines)) > width:
            return self.table()
        return Text.assemble((heading, "bold"), "\n", "\n".join(rows))

    def table(self) -> Table:
        table = Table(box=None, pad_edge=False)
        for heading in self.headings:
            words = heading in _LEFT_ALIGNED
            table.add_column(
                self.tr(heading),
                justify="left" if words else "right",
                no_wrap=not words,
                overflow="fold",
            )
        for row in self.rows:
            table.add_row(*(Text(printable(text)) for text in row))
        return table


def print_summary(summary: Summary, console: Console, tr: Language = ENGLISH) -> None:
    """Print everything: fitted to a terminal, or as plain text when piped."""
    if not console.is_terminal:
        console.file.write(plain_text(summary, tr))
        return
    for number, part in enumerate(_sections(summary, console.width, tr)):
        if number:
            console.print()
        console.print(part.fitted(console.width) if isinstance(part, _Grid) else part)


def plain_text(summary: Summary, tr: Language = ENGLISH) -> str:
    """Everything, with no colour, no line wrapped and no name cut."""
    parts = _sections(summary, _UNLIMITED, tr)
    texts = ("\n".join(part.lines()) if isinstance(part, _Grid) else part.plain for part in parts)
    return "\n\n".join(texts) + "\n"


def standings_table(rows: Sequence[Standing], width: int | None = None) -> Table:
    """The standings, less some columns if names would not fit in `width`, or the terminal's."""
    return _standings_grid(rows, width or shutil.get_terminal_size().columns, ENGLISH).table()


def _standings_grid(rows: Sequence[Standing], width: int, tr: Language) -> _Grid:
    cells = [wording.cells(row, tr) for row in rows]
    needs = {
        heading: max(cell_len(tr(heading)), *(cell_len(row[heading]) for row in cells))
        for heading in wording.columns(cells)
    }
    for heading in _DISPENSABLE:
        if sum(needs.values()) + 2 * (len(needs) - 1) > width:
            needs.pop(heading, None)
    return _Grid(list(needs), [[row[heading] for heading in needs] for row in cells], tr)


def match_text(match: MatchResult, tr: Language = ENGLISH) -> Text:
    """A match's Elo, likelihood of superiority and SPRT, in a few lines."""
    return _lines(match_lines(match, tr))


def _sections(summary: Summary, width: int, tr: Language) -> Iterator[Text | _Grid]:
    yield _lines([wording.headline(summary, tr=tr)])
    for board, rows in summary.by_board.items():
        yield _lines([wording.game_name(Game.parse(board), tr)], "bold")
        yield from _standings(rows, width, tr)
    if summary.by_board:
        yield _lines([tr("All boards together")], "bold")
    if summary.standings:
        yield from _standings(summary.standings, width, tr)
    if len(summary.standings) > _MOST_IN_CROSS_TABLE:
        message = tr("Above {count} entrants, the cross-table is left to --json.")
        yield _lines([message.format(count=_MOST_IN_CROSS_TABLE)])
    elif len(summary.standings) > 2:
        yield from _cross_tables(summary, width, tr)
    if forfeiters := [row for row in summary.standings if any(row.forfeits.values())]:
        causes = wording.FORFEIT_HEADINGS
        counts = [[row.name, *(str(row.forfeits[c] or "") for c in causes)] for row in forfeiters]
        yield _Grid([N_("Forfeits"), *causes], counts, tr)
    if summary.match:
        yield match_text(summary.match, tr)
    if notes := wording.notes(summary, tr):
        yield _lines(notes, "dim")
    if summary.alike:
        yield _lines(wording.likenesses(summary, tr))


def _standings(rows: Sequence[Standing], width: int, tr: Language) -> Iterator[_Grid]:
    """Tie-breaks that found no room in the standings follow in a table of their own."""
    yield (grid := _standings_grid(rows, width, tr))
    tied = [wording.cells(row, tr) for row in rows if row.tie_break]
    if tied and "Tie-break" not in grid.headings:
        headings = ["#", "Entrant", "Tie-break"]
        yield _Grid(headings, [[row[heading] for heading in headings] for row in tied], tr)


def _cross_tables(summary: Summary, width: int, tr: Language) -> Iterator[Text]:
    """Each row's points against each column, cut into as many blocks as the width needs.

    Laid out here, since rich's own tables take seconds over the cells of a large class.
    """
    names = [row.name for row in summary.standings]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    grid = [numbers, *([_cross_cell(summary, name, other) for other in names] for name in names)]
    labels = [f"{i:>{len(numbers[-1])}}  {printable(name)}" for i, name in enumerate(names, 1)]
    labels.insert(0, tr("Cross-table"))
    cell_width = 2 + max(len(text) for row in grid for text in row)
    room = max(width // 3, width - cell_width * len(names))
    label_width = min(max(map(cell_len, labels)), room)
    across = max(1, (width - label_width) // cell_width)
    for start in range(0, len(names), across):
        heading, *rows = (
            set_cell_size(label, label_width)
            + "".join(text.rjust(cell_width) for text in row[start : start + across])
            for label, row in zip(labels, grid, strict=True)
        )
        yield Text.assemble((heading, "bold"), "\n", "\n".join(rows))


def _cross_cell(summary: Summary, name: str, opponent: str) -> str:
    if outcomes := summary.cross_table[name].get(opponent):
        return wording.points(outcomes.points)
    return "x" if name == opponent else "."


def _padded(text: str, heading: str, width: int) -> str:
    room = " " * (width - cell_len(text))
    return text + room if heading in _LEFT_ALIGNED else room + text


def _lines(lines: Iterable[str], style: str = "") -> Text:
    return Text("\n".join(map(printable, lines)), style)
