"""The students of an event: its entrants, and those whose submissions were left out."""

from pathlib import Path

from velha_gui.authoring.check.findings import find, read_findings
from velha_gui.authoring.check.wording import notes
from velha_gui.classroom.feedback.student import Student
from velha_gui.entrants.commands import is_adapted
from velha_gui.language import Language
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.referee.storage.manifest import Heading
from velha_gui.results.summary import Summary


def students_of(
    heading: Heading | None, folder: Path, summary: Summary, tr: Language
) -> list[Student]:
    """Findings are dropped if the entrant's command has been corrected since its check."""
    checks = read_findings(folder / CHECKS) if heading else []
    known = heading.entrants if heading else {}
    entrants = {row.name: known.get(row.name, {}) for row in summary.standings} | known
    students = []
    for name, entrant in entrants.items():
        student_id, command = str(entrant.get("id") or ""), tuple(entrant.get("command") or ())
        if findings := find(checks, name, student_id):
            checks.remove(findings)
        found = notes(findings, tr) if findings and findings.command == command else []
        students.append(Student(name, student_id, is_adapted(command), findings=found))
    for each in checks:
        why = tr.say(each.left_out) if each.left_out else tr("It was withdrawn.")
        if each.name not in entrants:
            students.append(Student(each.name, each.id or "", False, why, notes(each, tr)))
    return sorted(students, key=lambda student: student.name.casefold())
