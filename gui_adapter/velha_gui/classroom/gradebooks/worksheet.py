"""What a platform's sheet says of one assignment, whichever platform it is from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from velha_gui.classroom.gradebooks.cells import Cell, Line
from velha_protocol.text import printable

MOODLE, CANVAS = "Moodle", "Canvas"

_NUMBER = re.compile(r"(?P<whole>\d+(?:[.,\s']\d{3})*?)(?:(?P<point>[.,])(?P<decimals>\d+))?")


class Unusable(ValueError):
    """The sheet is a platform's, but it cannot be filled in. The message says what to do."""


class Row(NamedTuple):
    """One student of the sheet."""

    number: str
    """The platform's own number for the student, which is also in the names of its download."""
    name: str
    """In blind marking, something like `Participant 71`."""
    grade: Cell
    ids: tuple[str, ...] = ()
    """All else that may be the student's id, such as a login or an e-mail address."""
    groups: tuple[str, ...] = ()
    """All that may be the name of the student's group."""
    blind_name: str = ""
    """What the download calls the student in blind marking."""
    is_locked: bool = False

    @property
    def label(self) -> str:
        return printable(self.name if self.number in self.name else f"{self.name} ({self.number})")


class Worksheet(NamedTuple):
    platform: str
    assignment: str
    """The heading of the column of grades."""
    maximum: str
    """The highest grade, as the sheet writes it."""
    rows: list[Row]
    has_names: bool = True
    may_have_groups: bool = False

    def grade(self, share: float) -> str:
        """This share of the maximum, to two decimals, written as the sheet writes its numbers."""
        text = f"{share * (number_in(self.maximum) or 0):.2f}"
        if point := _decimal_mark([self.maximum]):
            return text.replace(".", point)
        point = _decimal_mark(row.grade.text for row in self.rows) or "."  # both platforms take it
        return text.rstrip("0").rstrip(".").replace(".", point)


def number_in(text: str) -> float | None:
    """The last point or comma starts the decimals, as in `7,5` and `1,000.00`."""
    if match := _NUMBER.fullmatch(text):
        return float(re.sub(r"\D", "", match["whole"]) + "." + (match["decimals"] or "0"))
    return None


def require_even(heading: Line, lines: Iterable[Line]) -> None:
    """In a line with a separator too many, the grade would land in another column."""
    for line in lines:
        if any(line.texts[len(heading.cells) :]):
            raise Unusable(f"row {line.number} has more cells than there are headings")


def _decimal_mark(texts: Iterable[str]) -> str:
    matches = filter(None, map(_NUMBER.fullmatch, texts))
    return next((match["point"] for match in matches if match["point"]), "")
