"""The students of an event: its entrants, and those whose submissions were left out."""

from typing import NamedTuple

from velha_gui.authoring.check.explanations import Note, notes
from velha_gui.authoring.check.findings import find, read_findings
from velha_gui.entrants.programs import parse_program
from velha_gui.language import Language
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.report.stored_games import StoredGames
from velha_gui.results.summary import Summary


class Student(NamedTuple):
    """What is known of an entrant's author beyond the games. The texts are already translated."""

    name: str
    id: str
    is_console: bool
    findings: list[Note]
    left_out: str = ""
    """Why the submission did not play."""


def students_of(games: StoredGames, summary: Summary, tr: Language) -> list[Student]:
    """Findings are dropped if the entrant's command has been corrected since its check."""
    checks = read_findings(games.folder / CHECKS) if games.heading else []
    known = games.heading.entrants if games.heading else {}
    entrants = {row.name: known.get(row.name, {}) for row in summary.standings} | known
    students = []
    for name, entrant in entrants.items():
        student_id = str(entrant.get("id") or "")
        command = tuple(map(str, entrant.get("command") or ()))
        if findings := find(checks, name, student_id):
            checks.remove(findings)
        is_console = parse_program(command).is_console
        found = notes(findings, is_console, tr) if findings and findings.command == command else []
        students.append(Student(name, student_id, is_console, found))
    for each in checks:
        if each.name not in entrants:
            why = tr.say(each.left_out) if each.left_out else tr("It was withdrawn.")
            found = notes(each, parse_program(each.command).is_console, tr)
            students.append(Student(each.name, each.id or "", False, found, why))
    return sorted(students, key=lambda student: student.name.casefold())
