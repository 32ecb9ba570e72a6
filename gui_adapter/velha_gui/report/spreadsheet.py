"""The standings as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import asdict, fields

from velha_gui.results.standings import Standing
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

_LEFT_OUT = ("forfeits", "late_moves", "stray_moves")
_COLUMNS = [
    *(field.name for field in fields(Standing) if field.name not in _LEFT_OUT),
    *(f"forfeits_{cause}" for cause in FORFEITS),
]
# Where the comma is the decimal mark, a spreadsheet also starts a new cell after a semicolon.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@])')


def standings_csv(rows: Sequence[Standing]) -> str:
    """One line an entrant. An apostrophe keeps a name such as `=1+1` from being a formula."""
    file = io.StringIO()
    if not all(row.name.isascii() for row in rows):
        file.write("\ufeff")  # Without this mark, Excel garbles accents.
    writer = csv.DictWriter(file, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for row in rows:
        values = asdict(row)
        values |= {f"forfeits_{cause}": n for cause, n in values.pop("forfeits").items()}
        writer.writerow({column: _cell(values[column]) for column in _COLUMNS})
    return file.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA_START.sub("'", printable(value))
    return f"{value:z.4f}".rstrip("0").rstrip(".") if isinstance(value, float) else value
