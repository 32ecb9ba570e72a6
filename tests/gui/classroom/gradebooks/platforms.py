"""Made-up sheets, and what each platform's importer would make of a file.

The importers' rules are those of Moodle's `mod/assign/feedback/offline` and `file`, and of Canvas's
`gradebook_importer.rb`. They share no code with the product, and go by the headings as those do.
"""

import csv
import io
import re
import zipfile
from typing import NamedTuple


class Moodle(NamedTuple):
    """The words of one language."""

    headings: str
    participant: str
    yes: str
    no: str
    point: str = "."

    def heading(self, column):
        return dict(zip(COLUMNS, self.headings.split("|"), strict=True))[column]


COLUMNS = "id name number email status due group marker grade max state open sent graded comment"
COLUMNS = COLUMNS.split()
USUAL = "id name email status grade max open sent graded comment"
ENGLISH = Moodle(
    "Identifier|Full name|ID number|Email address|Status|Due date|Group|Marker|Grade|Maximum grade"
    "|Marking workflow state|Grade can be changed|Last modified (submission)"
    "|Last modified (grade)|Feedback comments",
    *("Participant ", "Yes", "No"),
)
PORTUGUESE = Moodle(
    "Identificador|Nome completo|Número de identificação|Endereço de email|Status|Data de entrega"
    "|Grupo|Avaliador|Nota|Nota máxima|Estado do fluxo|Nota pode ser alterada"
    "|Última modificação (envio)|Última modificação (nota)|Comentários de feedback",
    *("Participante", "Sim", "Não", ","),
)
ESTONIAN = Moodle(
    "Identifikaator|Täisnimi|ID-number|Meiliaadress|Olek|Tähtaeg|Rühm|Hindaja|Hinne|Maksimumhinne"
    "|Töövoo olek|Hinnet saab muuta|Viimati muudetud (töö)|Viimati muudetud (hinne)|Tagasiside",
    *("Osaleja", "Jah", "Ei", ","),
)
RUSSIAN = Moodle(
    "Идентификатор|Полное имя|Номер|Почта|Статус|Срок|Группа|Оценщик|Оценка|Максимальная оценка"
    "|Этап|Оценка может быть изменена|Изменение (ответ)|Изменение (оценка)|Отзыв",
    *("Участник", "Да", "Нет", ","),
)
"""The product knows none of its headings."""
NAMES = {71: "Ana Silva", 72: "Bia Gonçalves", 73: "Caio Mägi"}


def as_csv(rows, **form):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | form).writerows(rows)
    return file.getvalue()


def moodle_rows(language=ENGLISH, columns=USUAL, names=NAMES, **cells):
    """`cells` has, for a column, one text for all the students or a list with one for each."""
    rows = [[language.heading(column) for column in columns.split()]]
    for at, (number, name) in enumerate(names.items()):
        row = {
            "id": f"{language.participant}{number}",
            "name": name,
            "number": f"0230{at + 1}",
            "email": f"{name.split()[0].lower()}@example.org",
            "status": "Submitted",
            "due": "Friday, 1 May 2026, 11:59 PM",
            "max": f"100{language.point}00",
            "state": "Not marked",
            "open": language.yes,
            "sent": "Friday, 1 May 2026, 9:30 AM",
            "graded": "-",
            "comment": '<p>Said "hi",\nand left</p>' if at == 0 else "",
        } | {key: each if isinstance(each, str) else each[at] for key, each in cells.items()}
        rows.append([row.get(column, "") for column in columns.split()])
    return rows


def moodle_sheet(*args, **cells):
    return ("\ufeff" + as_csv(moodle_rows(*args, **cells))).encode()


def moodle_imports(data, language=ENGLISH, maximum=100, encoding="utf-8-sig", separator=","):
    """The grade that each participant would get."""
    headings, *rows = csv.reader(io.StringIO(data.decode(encoding)), delimiter=separator)
    assert all(len(row) == len(headings) for row in rows), "Moodle refuses uneven rows"
    who, grade, _ = (headings.index(language.heading(each)) for each in ("id", "grade", "graded"))
    grades = {
        int(row[who][len(language.participant) :]): float(row[grade].replace(language.point, "."))
        for row in rows
        if row[grade]
    }
    return {number: each for number, each in grades.items() if 0 <= each <= maximum}


def moodle_takes_feedback(data, parts_needed=4):
    """Each file's content, by the participant or group that would get it. Before 4.1: 5 parts."""
    taken = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for path in archive.namelist():
            folder, file = path.split("/")
            parts = folder.split("_", 4)
            if len(parts) >= parts_needed and parts[1].isdigit() and file[0] not in ".~":
                assert parts[2:4] == ["assignsubmission", "file"]
                assert int(parts[1]) not in taken
                taken[int(parts[1])] = archive.read(path)
    return taken


def canvas_rows(assignments=None, grades=None, posting=True, split_names=False):
    """`assignments` has the points by heading, and `grades` a list of cells for some headings."""
    assignments = assignments or {"Velha (501)": "20.00"}
    names = ["LastName", "FirstName"] if split_names else ["Student"]
    about = [*names, "ID", "SIS User ID", "SIS Login ID", "Section"]
    totals, blank = ["Current Score", "Final Score (2026)"], [""] * (len(about) - 1)
    rows = [[*about, *assignments, *totals]]
    rows += [["", *blank, *["Manual Posting"] * len(assignments), "", ""]] if posting else []
    rows += [["    Points Possible", *blank, *assignments.values(), *["(read only)"] * 2]]
    for at, name in enumerate([*NAMES.values(), "Test Student"]):
        first, last = name.split()
        ids = ["", "5eed" * 10] if first == "Test" else [f"0230{at + 1}", first.lower()]
        cells = [[*(grades or {}).get(each, ()), *[""] * 4][at] for each in assignments]
        shown = [last, first] if split_names else [f"{last}, {first}"]
        rows.append([*shown, str(106 + at), *ids, "Class A", *cells, "50.00", "50.00"])
    return rows


def canvas_sheet(*args, **options):
    return as_csv(canvas_rows(*args, **options)).encode()


def canvas_imports(data, assignment=501):
    """The grade that each user would get."""
    lines = data.decode("utf-8-sig").splitlines()
    widths = {
        separator: {len(row) for row in csv.reader(lines[:3], delimiter=separator)}
        for separator in ",;"
    }
    separator = max(
        (each for each in widths if len(widths[each]) == 1), key=lambda s: max(widths[s])
    )
    headings, *rows = csv.reader(lines, delimiter=separator)
    who = 2 if headings[:2] == ["LastName", "FirstName"] else 1
    assert "ID" in headings[who] and "Section" in headings
    [column] = [at for at, each in enumerate(headings) if each.endswith(f" ({assignment})")]
    grades = {}
    for row in rows:
        is_policy = all(re.fullmatch("(Muted|Manual Posting.*)?", cell) for cell in row)
        if "Points Possible" not in row[0] and not is_policy and (text := row[column]):
            is_number = re.fullmatch("[0-9.,]+", text)
            text = re.sub("[.,](?=.*[.,])", "", text).replace(",", ".")
            grades[int(row[who])] = float(text) if is_number else text
    return grades
