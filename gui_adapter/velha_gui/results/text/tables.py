"""The results laid out as paragraphs and tables, in a font of fixed width."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from rich.cells import cell_len, set_cell_size

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.text.cells import format_points, standing_cells, used_columns
from velha_gui.results.text.headline import game_name, headline
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.notes import notes, similarity_notes
from velha_protocol import Game
from velha_protocol.text import printable

LEFT_ALIGNED = ("Entrant", "Tie-break", "Remark", "Forfeits")
_OPTIONAL_COLUMNS = ("Games", "Tie-break", "Score")
_UNLIMITED = 100_000
_MAX_IN_CROSS_TABLE = 120  # It has a cell for every pair of entrants.
_WIDEST_PADDED = 200  # So that one very long name does not widen every line.


class Paragraph(Struct, frozen=True):
    texts: Sequence[str]
    style: str = ""
    """How a terminal shows it, such as `bold`."""
    has_heading: bool = False

    def lines(self) -> list[str]:
        return [printable(text) for text in self.texts]


class Grid(Struct, frozen=True):
    """A table, whose headings are translated as it is shown."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    tr: Language

    def lines(self) -> list[str]:
        right = [i for i, heading in enumerate(self.headings) if heading not in LEFT_ALIGNED]
        return aligned([[*map(self.tr, self.headings)], *self.rows], right)


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = (), gap: str = "  ") -> list[str]:
    """A line for each row. `right` holds the indices of the columns that are aligned right."""
    columns = []
    for index, column in enumerate(zip(*rows, strict=True)):
        texts = [printable(text) for text in column]
        width = min(max(map(cell_len, texts)), _WIDEST_PADDED)
        pad = str.rjust if index in right else str.ljust
        # A letter such as 中 is one character, but takes two cells of a terminal.
        columns.append([pad(text, width - cell_len(text) + len(text)) for text in texts])
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]


def plain_text(summary: Summary, tr: Language = ENGLISH) -> str:
    """Everything, with no colour, no line wrapped and no name cut."""
    return "\n\n".join("\n".join(part.lines()) for part in sections(summary, _UNLIMITED, tr)) + "\n"


def sections(summary: Summary, width: int, tr: Language) -> Iterator[Paragraph | Grid]:
    """Everything that is printed, in order, for a screen of `width` columns."""
    summary = summary.for_reading()
    yield Paragraph([headline(summary, tr=tr)])
    for board, rows in summary.by_board.items():
        yield Paragraph([game_name(Game.parse(board), tr)], "bold")
        yield from _standings(rows, width, tr)
    if summary.by_board:
        yield Paragraph([tr("All boards together")], "bold")
    if summary.standings:
        yield from _standings(summary.standings, width, tr)
    if len(summary.standings) > _MAX_IN_CROSS_TABLE:
        message = tr("Above {count} entrants, the cross-table is left to --json.")
        yield Paragraph([message.format(count=_MAX_IN_CROSS_TABLE)])
    elif len(summary.standings) > 2:
        yield from _cross_tables(summary, width, tr)
    if forfeiters := [row for row in summary.standings if any(row.forfeits.values())]:
        causes = N_("illegal"), N_("time"), N_("crash"), N_("protocol")
        counts = [[row.name, *(str(row.forfeits[c] or "") for c in causes)] for row in forfeiters]
        yield Grid([N_("Forfeits"), *causes], counts, tr)
    if summary.match:
        yield Paragraph(match_lines(summary.match, tr))
    if lines := notes(summary, tr):
        yield Paragraph(lines, "dim")
    if summary.alike:
        yield Paragraph(list(similarity_notes(summary, tr)))


def standings_grid(rows: Sequence[Standing], width: int, tr: Language) -> Grid:
    """Optional columns are left out, one by one, until the table fits in `width`."""
    cells = [standing_cells(row, tr) for row in rows]
    widths = {
        heading: max(cell_len(tr(heading)), *(cell_len(row[heading]) for row in cells))
        for heading in used_columns(cells)
    }
    needed = {"Games"} if "Adjusted" in widths else set()
    for heading in _OPTIONAL_COLUMNS:
        if heading not in needed and sum(widths.values()) + 2 * (len(widths) - 1) > width:
            widths.pop(heading, None)
    return Grid(list(widths), [[row[heading] for heading in widths] for row in cells], tr)


def _standings(rows: Sequence[Standing], width: int, tr: Language) -> Iterator[Grid]:
    """Tie-breaks that found no room in the standings follow in a table of their own."""
    yield (grid := standings_grid(rows, width, tr))
    tied = [standing_cells(row, tr) for row in rows if row.tie_break]
    if tied and "Tie-break" not in grid.headings:
        headings = ["#", "Entrant", "Tie-break"]
        yield Grid(headings, [[row[heading] for heading in headings] for row in tied], tr)


def _cross_tables(summary: Summary, width: int, tr: Language) -> Iterator[Paragraph]:
    """Each row's points against each column, cut into as many blocks as the width needs."""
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
        yield Paragraph([heading, *rows], has_heading=True)


def _cross_cell(summary: Summary, name: str, opponent: str) -> str:
    if outcomes := summary.cross_table[name].get(opponent):
        return format_points(outcomes.points)
    return "x" if name == opponent else "."
