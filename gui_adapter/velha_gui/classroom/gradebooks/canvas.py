"""The export of Canvas's gradebook. Its headings are in English in every language.

    Student or LastName, FirstName; ID, [SIS ids], Section, [notes], Title (id)…, [totals]

Above the students come a row for the posting policy, if any is manual, and `Points Possible`.
"""

import re
from collections.abc import Callable, Sequence

from velha_gui.classroom.gradebooks.cells import Line
from velha_gui.classroom.gradebooks.worksheet import (
    CANVAS,
    Row,
    Unusable,
    Worksheet,
    number_in,
    require_even,
)
from velha_gui.classroom.submissions.labels import words
from velha_protocol.text import quoted

ASSIGNMENT = re.compile(r"(?s)(?P<title>.*\S)\s*\((?P<id>\d+)\)")

_TOTAL = re.compile("(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")
"""Canvas's importer passes over every column whose heading has such words."""
_NAMES = ("student", "firstname", "lastname")
_OTHER_IDS = ("sisuserid", "sisloginid", "integrationid")
_TEST_STUDENTS_LOGIN = re.compile("[0-9a-f]{32,}")
_NOT_ASSIGNED, _EXCUSED = "N/A", "EX"


def read_export(lines: Sequence[Line], choose: Callable[[list[str]], str]) -> Worksheet | None:
    """None if the lines are not such an export. `choose` picks an assignment by its heading."""
    heading = next(filter(_is_heading, lines), None)
    if heading is None:
        return None
    below = [line for line in lines if line.number > heading.number]
    require_even(heading, below)
    points = next((line for line in below if "pointspossible" in _plain(line)), None)
    if points is None:
        raise Unusable("it has no row Points Possible. Export it from Canvas again")
    columns = {
        text: at
        for at, text in enumerate(heading.texts)
        if ASSIGNMENT.fullmatch(text) and _is_assignment(text, points.cell(at).text)
    }
    if not columns:
        raise Unusable("it has no assignment. Publish yours in Canvas, and export it again")
    title = choose(list(columns))
    maximum, rows = points.cell(columns[title]).text, _students(heading, below, columns[title])
    if ignored := _TOTAL.search(title):
        raise Unusable(
            f"Canvas imports no column with {quoted(ignored[0])} in its heading. "
            "Rename the assignment, and export it again"
        )
    if not number_in(maximum):
        raise Unusable(f"{quoted(title)} has no points. Set them in Canvas, and export it again")
    if rows and all(row.grade.text == _NOT_ASSIGNED for row in rows):
        raise Unusable(
            f"{quoted(title)} is N/A for every student. Canvas imports no grades for an assignment "
            "while it is graded anonymously, or is assigned to nobody"
        )
    return Worksheet(CANVAS, title, maximum, rows)


def _is_heading(line: Line) -> bool:
    return "id" in (plain := _plain(line)) and "section" in plain


def _is_assignment(title: str, points: str) -> bool:
    """A total may end in a number too: `Final Score (2026)` is that of a grading period."""
    return number_in(points) is not None or not (points or _TOTAL.search(title))


def _students(heading: Line, lines: Sequence[Line], column: int) -> list[Row]:
    plain, rows = _plain(heading), []
    names, ids = (
        [plain.index(each) for each in wanted if each in plain] for wanted in (_NAMES, _OTHER_IDS)
    )
    for line in lines:
        number, grade = line.cell(plain.index("id")).text, line.cell(column)
        name = " ".join(line.cell(at).text for at in names).strip()
        others = tuple(line.cell(at).text for at in ids)
        is_test = name in ("Student, Test", "Test Student") or any(
            map(_TEST_STUDENTS_LOGIN.fullmatch, others)
        )
        if any(map(str.isdigit, "".join((number, *others)))) and not is_test:
            is_locked = grade.text.upper() in (_NOT_ASSIGNED, _EXCUSED)
            number = re.sub(r"[.,]0{1,2}$", "", number)
            rows.append(Row(number, name, grade, others, is_locked=is_locked))
    return rows


def _plain(line: Line) -> list[str]:
    return ["".join(words(text)) for text in line.texts]
