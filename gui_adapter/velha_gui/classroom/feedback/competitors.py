"""The students of an event: its entrants, and those whose submissions were left out."""

from collections.abc import Container
from typing import NamedTuple

from velha_gui.authoring.check.explanations import Note, notes
from velha_gui.authoring.check.findings import Findings, find, read_findings
from velha_gui.entrants.programs import parse_program
from velha_gui.language import Language
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.report.stored_games import Entry, StoredGames
from velha_gui.results.summary import Summary


class Competitor(NamedTuple):
    """What is known of an entrant's author beyond the games. The texts are already translated."""

    name: str
    id: str
    is_console: bool
    findings: list[Note]
    left_out: str = ""
    """Why the submission did not play."""


def competitors_of(games: StoredGames, summary: Summary, tr: Language) -> list[Competitor]:
    """Findings are dropped if the entrant's command has been corrected since its check."""
    checks = read_findings(games.folder / CHECKS) if games.heading else []
    names = {row.name for row in summary.standings}
    is_uneven = any(row.is_restricted for row in summary.standings)
    idle = {row.name for row in summary.standings if not (row.games or row.withdrawn)}
    alone = idle if is_uneven and summary.complete else set()
    students = []
    for name in sorted(names):
        entry, student_id = games.entries.get(name), games.identity(name).id
        findings = _own_findings(checks, name, student_id, names)
        if findings:
            checks.remove(findings)
        if entry is None:  # Velha 0.1 forgot those who left a Swiss event
            entry = Entry(findings.id, command=findings.command) if findings else Entry()
        is_console = parse_program(entry.command).is_console
        applies = findings and findings.command == entry.command
        found = notes(findings, is_console, tr) if findings and applies else []
        why = tr("No other entrant could play against it.") if name in alone else ""
        students.append(Competitor(name, str(entry.id or ""), is_console, found, why))
    ids = {each.id for each in students if each.id}
    for each in checks:
        if each.id not in ids and (each.left_out or each.name not in names):
            why = tr.say(each.left_out) if each.left_out else tr("It was withdrawn.")
            found = notes(each, parse_program(each.command).is_console, tr)
            students.append(Competitor(each.name, each.id or "", False, found, why))
    for name in games.plan.withdrawn.difference(each.name for each in students):
        if (student_id := games.identity(name).id) not in {each.id or None for each in students}:
            students.append(Competitor(name, student_id, False, [], tr("It was withdrawn.")))
    return sorted(students, key=lambda student: (student.name.casefold(), student.name, student.id))


def _own_findings(
    checks: list[Findings], name: str, student_id: str, names: Container[str]
) -> Findings | None:
    """Findings quote a program. If they bear another entrant's name, they may be that one's."""
    own = (each for each in checks if each.name == name or each.name not in names)
    return find(own, name, student_id)
