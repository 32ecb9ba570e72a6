"""Moodle's grading worksheet, and the zip of feedback files that Moodle takes.

The worksheet is in the teacher's language, so its columns are known by their order and contents:

    Identifier, [Full name, e-mail…], Status, [dates], [Group], [Marker],
    Grade, Maximum grade or Scale, [Workflow state], Grade can be changed, …
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from velha_gui.classroom.gradebooks.cells import Line
from velha_gui.classroom.gradebooks.worksheet import (
    MOODLE,
    Row,
    Unusable,
    Worksheet,
    number_in,
    require_even,
)
from velha_gui.classroom.submissions.labels import words

_IDENTIFIER = re.compile(r"(?P<word>[^\W\d_][^\d,;\t\n]{1,30}?)\s*(?P<number>\d+)")
"""`Participant 71`, `Participante71`, `Teilnehmer/in71`."""
_HEADINGS = {
    "grade": ("grade", "nota", "hinne"),
    "status": ("status", "estado", "olek", "staatus"),
}
_NO = frozenset(
    words("no não ei nein non nee nej nei nie ne nē nem nu ez όχι нет не ні لا לא 否 いいえ")
)


def read_worksheet(lines: Sequence[Line]) -> Worksheet | None:
    """None if the lines are not such a worksheet."""
    first = next((at for at in range(1, len(lines)) if _is_student(lines[at])), 0)
    if not first:
        return None
    heading, students = lines[first - 1], list(filter(_is_student, lines[first:]))
    require_even(heading, students)
    columns = [[line.cell(at).text for line in students] for at in range(len(heading.cells))]
    grade = _grade_column(heading, columns)
    if grade is None:
        return None
    status = _headed(heading, "status")
    is_varied = len(set(columns[1])) > len(students) / 2  # as names are, and statuses are not
    has_names = grade > 2 and status != 1 and (status is not None or is_varied)
    groups = range(max((status or 1) + 1, grade - 2), grade)
    rows = []
    for line in students:
        identifier, name, *others = (line.cell(at).text for at in range(len(columns) + 2))
        word, number = next(_IDENTIFIER.finditer(identifier)).groups()
        row = Row(
            number,
            name if has_names else identifier,
            line.cell(grade),
            ids=tuple(others[: (status or grade - 1) - 2] if has_names else ()),
            groups=tuple(line.cell(at).text for at in groups),
            blind_name=word,
            is_locked=any(" ".join(words(text)) in _NO for text in others[grade : grade + 2]),
        )
        rows.append(row)
    maximum = columns[grade + 1][0]
    return Worksheet(MOODLE, heading.texts[grade], maximum, rows, has_names, bool(groups))


def _is_student(line: Line) -> bool:
    return len([*filter(None, line.texts)]) > 2 and bool(_IDENTIFIER.fullmatch(line.texts[0]))


def _grade_column(heading: Line, columns: list[list[str]]) -> int | None:
    """The one before the maximum, which is the same for every student."""
    named = _headed(heading, "grade")
    for at in [named] if named else reversed(range(1, len(columns))):
        if at + 1 == len(columns):
            continue
        grades, maxima = columns[at : at + 2]
        maximum, count = Counter(maxima).most_common(1)[0]
        scale = maximum.splitlines()
        if len(scale) > 1 and count == len(maxima) and set(grades) <= {"", *scale}:
            raise Unusable(
                "its assignment is graded with a scale, and only you can say which mark earns "
                "which step. Set the grade's type to Point in Moodle, and download it again"
            )
        has_grades = named or any(not text or number_in(text) is not None for text in grades)
        if has_grades and number_in(maximum) and len(set(map(number_in, maxima))) == 1:
            return at
    if named:
        raise Unusable(
            "the column after the grades does not give every student the same maximum grade. "
            "Download the worksheet again, and leave its columns as they are"
        )
    return None


def _headed(heading: Line, column: str) -> int | None:
    plain = (" ".join(words(text)) for text in heading.texts)
    return next((at for at, text in enumerate(plain) if text in _HEADINGS[column]), None)


class FeedbackFile(NamedTuple):
    name: str
    """The student's or the group's. Moodle does not read it."""
    number: str
    page: bytes
    is_for_old_moodle: bool = False
    """Before 4.1, Moodle wrote a `_` after `file`, and needed it. Later versions take both."""


def feedback_zip(files: Iterable[FeedbackFile]) -> bytes:
    """For "Upload multiple feedback files in a zip". The same pages give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in files:
            name = " ".join(re.findall(r"[^\W_]+", file.name))  # Moodle splits it at each `_`
            folder = f"{name}_{file.number}_assignsubmission_file{'_' * file.is_for_old_moodle}"
            entry = zipfile.ZipInfo(f"{folder}/feedback.html")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.page, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
