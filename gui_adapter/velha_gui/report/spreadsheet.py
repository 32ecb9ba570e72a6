"""The standings and the grades as CSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields

from velha_gui.report.student import Student
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

_LEFT_OUT = ("forfeits", "late_moves", "stray_moves")
_COLUMNS = [
    *(field.name for field in fields(Standing) if field.name not in _LEFT_OUT),
    *(f"forfeits_{cause}" for cause in FORFEITS),
]
_FIGURES = ("rank", "points", "games", "forfeits")
# Where the comma is the decimal mark, a spreadsheet also starts a new cell after a semicolon.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@])')


def standings_csv(rows: Sequence[Standing]) -> str:
    """One line an entrant."""
    lines = [asdict(row) | {f"forfeits_{c}": n for c, n in row.forfeits.items()} for row in rows]
    return _csv(_COLUMNS, lines)


def grades_csv(summary: Summary, students: Sequence[Student]) -> str:
    """One line a student. Those without an id, such as a house engine, would stop an import."""
    lines = {
        each.name: {"id": each.id, "name": each.name, "remark": each.left_out}
        for each in students
        if each.id or not any(other.id for other in students)
    }
    tables = {"": summary.standings} | {f" {key}": rows for key, rows in summary.by_board.items()}
    for board, rows in tables.items():
        for row in (row for row in rows if row.name in lines and row.games):
            grade = round(100 * row.points / (row.games + row.bye_points), 1)
            lines[row.name] |= {f"grade{board}": str(grade)}
            if not board:
                figures = row.rank, row.points, row.games, sum(row.forfeits.values())
                lines[row.name] |= dict(zip(_FIGURES, map(_cell, figures), strict=True))
    grades = [f"grade{board}" for board in tables]
    return _csv(["id", "name", *grades, *_FIGURES, "remark"], list(lines.values()))


def _csv(columns: Sequence[str], lines: Sequence[Mapping[str, object]]) -> str:
    file = io.StringIO()
    cells = ([_cell(line.get(column)) for column in columns] for line in lines)
    csv.writer(file, lineterminator="\n").writerows([columns, *cells])
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Without that mark, Excel garbles accents.


def _cell(value: object) -> str:
    """An apostrophe keeps a name such as `=1+1` from being a formula."""
    if isinstance(value, str):
        return _FORMULA_START.sub("'", printable(value))
    if isinstance(value, float):
        return f"{value:z.4f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)
