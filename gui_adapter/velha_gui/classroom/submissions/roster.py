"""The teacher's list of students: GitHub Classroom's roster, or any table of ids and names."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from velha_gui.classroom.submissions.labels import Person, group_of, is_same_name, words
from velha_gui.errors import InputError
from velha_protocol.text import printable, quoted

MAX_STUDENTS = 1000

_COLUMNS = {
    "id": (
        *("identifier", "id", "sid", "student id", "id number", "student number", "number"),
        *("identificador", "matricula", "numero", "identifikaator"),
    ),
    "name": ("name", "full name", "student name", "student", "nome", "nome completo", "nimi"),
    "first": ("first name",),
    "last": ("last name", "surname"),
    "login": ("github username", "username"),
    "group": ("group name",),
}
"""The headings that each column may have, the best first."""
_NUMBER = re.compile(r"(?:Participante? ?|Osaleja ?)?(?P<number>\d+)(?:[.,]00?)?")
"""As Moodle's grading worksheet or a spreadsheet writes it."""
_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+", re.IGNORECASE)


def is_roster(file_name: str) -> bool:
    return bool(re.fullmatch(r"(classroom.)?roster\b.*\.csv", file_name, re.IGNORECASE))


def read_roster(text: str, file_name: str) -> list[Person]:
    """The students of a group make one `Person`, whose login is the group's name on GitHub."""
    students: list[Person] = []
    groups: dict[str, list[Person]] = defaultdict(list)
    for row in _rows(text, file_name):
        login, student_id = row.get("login", "").removeprefix("@"), _id(row, file_name)
        name = row.get("name") or f"{row.get('first', '')} {row.get('last', '')}".strip()
        if not name and re.fullmatch(r"[^\d@]+ [^\d@]+", student_id):
            name = student_id  # GitHub Classroom lets a teacher list the students by name
        student = Person("" if name == login else name, student_id or login, login)
        if words(student.id):
            (groups[row["group"]] if row.get("group") else students).append(student)
    for name, members in groups.items():
        students.append(Person(name, group_of(members).id, "-".join(re.findall(r"\w+", name))))
    if not students:
        wanted = "a column identifier, and a column name or github_username"
        raise InputError(printable(f"{file_name} names nobody: it needs {wanted}"))
    students = list(dict.fromkeys(students))
    if len(students) > MAX_STUDENTS:
        raise InputError(
            f"{printable(file_name)} has more than the limit of {MAX_STUDENTS} students"
        )
    for values in ([each.id for each in students], [each.login.lower() for each in students]):
        seen = set()
        for value in filter(None, values):
            if value in seen:
                raise InputError(f"{printable(file_name)} gives {quoted(value)} to two students")
            seen.add(value)
    return students


def find_in(roster: Sequence[Person], person: Person) -> Person | None:
    """The row with this login, or else this id, or else the only row with this name."""
    by_login = [each for each in roster if each.login.lower() == person.login.lower() != ""]
    by_id = [each for each in roster if is_same_id(each.id, person.id)]
    by_name = [each for each in roster if is_same_name(each.name, person.name)]
    if by_login:
        return by_login[0]
    if by_id and (by_id[0] in by_name or not by_name):
        return by_id[0]
    return by_name[0] if len(by_name) == 1 else None


def is_same_id(one: str, other: str) -> bool:
    return plain_id(one) == plain_id(other)


def plain_id(student_id: str) -> str:
    """A spreadsheet drops the zeros at the start of a number, and may group its digits."""
    return re.sub(r"(?<=\d)[ .,](?=\d{3})", "", student_id.casefold()).lstrip("0")


def _id(row: dict[str, str], file_name: str) -> str:
    text = unicodedata.normalize("NFKC", row.get("id", ""))
    if _ROUNDED.fullmatch(text):
        advice = "which a spreadsheet may have rounded: format that column as text"
        raise InputError(f"{printable(file_name)} has the id {quoted(text)}, {advice}")
    return match["number"] if (match := _NUMBER.fullmatch(text)) else text


def _rows(text: str, file_name: str) -> list[dict[str, str]]:
    """The rows below the line of headings, which may have a title above it."""
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text.replace("\0", "")), delimiter=separator)
        try:
            for headings in reader:
                if columns := _columns(headings):
                    rows = (row for row in reader if row != headings)
                    return [_cells(row, columns) for row in rows]
        except csv.Error as error:
            raise InputError(printable(f"{file_name}, line {reader.line_num}: {error}")) from None
    return []


def _columns(headings: list[str]) -> dict[str, int]:
    """Where each column is. Empty if this is not the line of headings."""
    plain = [" ".join(words(heading)) for heading in headings]
    found = {
        column: plain.index(present[0])
        for column, names in _COLUMNS.items()
        if (present := [name for name in names if name in plain])
    }
    return found if len(found.keys() - {"group"}) > 1 and found.keys() & {"id", "login"} else {}


def _cells(row: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {column: " ".join(row[at].split()) for column, at in columns.items() if at < len(row)}
