"""Tables as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, fields

from velha_gui.results.standings import Standing
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

_MARKS = ("withdrawn", "never_moved", "adjusted_score", "only_color", "skips_boards")
_LEFT_OUT = ("forfeits", "late_moves", "stray_moves", "tie_break_steps", *_MARKS)
_COLUMNS = [
    *(field.name for field in fields(Standing) if field.name not in _LEFT_OUT),
    *(f"forfeits_{cause}" for cause in FORFEITS),
]
# Where the comma is the decimal mark, a spreadsheet also starts a new cell after a semicolon.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@])')


def standings_csv(rows: Sequence[Standing]) -> str:
    """One line an entrant. A mark gets a column, at the end, only if somebody has it."""
    lines = [asdict(row) | {f"forfeits_{c}": n for c, n in row.forfeits.items()} for row in rows]
    marks = [mark for mark in _MARKS if any(line[mark] for line in lines)]
    return _as_csv([*_COLUMNS, *marks], lines)


def _as_csv(columns: Sequence[str], lines: Sequence[Mapping[str, object]]) -> str:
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
