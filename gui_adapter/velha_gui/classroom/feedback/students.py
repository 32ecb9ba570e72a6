"""The students of an event: its entrants, and those whose submissions were left out."""

from pathlib import Path

from velha_gui.authoring.check.explanations import notes
from velha_gui.authoring.check.findings import find, read_findings
from velha_gui.classroom.feedback.student import Student
from velha_gui.entrants.programs import ConsoleProgram, parse_program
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
        student_id, command = (
            str(entrant.get("id") or ""),
            tuple(map(str, entrant.get("command") or ())),
        )
        if findings := find(checks, name, student_id):
            checks.remove(findings)
        is_console = _is_console(command)
        found = notes(findings, is_console, tr) if findings and findings.command == command else []
        students.append(Student(name, student_id, is_console, findings=found))
    for each in checks:
        why = tr.say(each.left_out) if each.left_out else tr("It was withdrawn.")
        if each.name not in entrants:
            students.append(
                Student(
                    each.name, each.id or "", False, why, notes(each, _is_console(each.command), tr)
                )
            )
    return sorted(students, key=lambda student: student.name.casefold())


def _is_console(stored_command: tuple[str, ...]) -> bool:
    return isinstance(parse_program(stored_command), ConsoleProgram)
