"""The teacher's page about the whole class. What the teacher must decide comes first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from velha_gui.classroom.feedback.pages import Page
from velha_gui.classroom.marking.marks import Marks, Student
from velha_gui.classroom.marking.overrides import OVERRIDES
from velha_gui.language import Language
from velha_gui.report.html_file import render

OVERVIEW = "overview.html"


def overview(marks: Marks, pages: Sequence[Page], notes: Sequence[str], tr: Language) -> bytes:
    """`pages` are in the order of the students. `notes` are about the gradebook and the zip."""
    rows = list(zip(marks.students, (page.path for page in pages), strict=True))
    rows.sort(key=lambda row: (row[0].is_settled, row[0].name.casefold()))
    settled = [student for student in marks.students if student.is_settled]
    results = (item for student in marks.students for item in student.requirements.items())
    return render(
        "classroom/feedback/overview.html",
        tr,
        title=tr(marks.rubric),
        subtitle=tr("For the teacher only: it has every student's mark."),
        has_games=False,
        is_partial=False,
        rows=rows,
        undecided=[(each, path, _reasons(each, tr)) for each, path in rows if not each.is_settled],
        requirements=marks.students[0].requirements if marks.students else {},
        failed=Counter(key for key, result in results if result.verdict == "fail"),
        settled=settled,
        median=median(student.mark for student in settled) if settled else None,
        notes=notes,
        overrides=OVERRIDES,
    )


def _reasons(student: Student, tr: Language) -> dict[str, list[str]]:
    """The keys of the requirements that are unknown, by the reason."""
    keys = defaultdict(list)
    for key, result in student.requirements.items():
        if result.verdict == "unknown":
            keys[tr.say(result.evidence[0].text) if result.evidence else ""].append(key)
    return keys
