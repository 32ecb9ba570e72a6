"""The table of who is in, who is not, and why."""

from collections.abc import Iterator

from velha_gui.authoring.check.findings import Findings, find, read_findings
from velha_gui.authoring.check.table import aligned
from velha_gui.classroom.register import ENGINE, Entry, Register
from velha_gui.language import Language
from velha_gui.referee.storage.folder import CHECKS
from velha_protocol.text import printable

_LINES_OF_EVIDENCE = 6


def listing(register: Register, tr: Language) -> Iterator[str]:
    checks = read_findings(register.path.with_name(CHECKS))
    rows = [[tr("Student"), tr("Id"), tr("Written in"), tr("Entered")]]
    evidence, entered = [], 0
    for entry in sorted(register.entries.values(), key=lambda each: each.folder):
        table, kind = register.table_of(entry), register.kind_of(entry)
        name, student_id = str(table.get("name", entry.name)), str(table.get("id", entry.id))
        findings = find(checks, name, student_id)
        rows.append([name, student_id, entry.language, _status(register, entry, findings, tr)])
        entered += kind == ENGINE
        if kind and kind != ENGINE and findings and findings.evidence:
            lines = findings.evidence.splitlines()
            lines = lines[:_LINES_OF_EVIDENCE] if "command" not in table else lines
            evidence += [f"{name}:", *(f"    {line}" for line in lines[-_LINES_OF_EVIDENCE:]), ""]
    yield from (printable(line, 200).rstrip() for line in evidence)
    yield from aligned(rows)
    yield ""
    yield tr("Entered: {count} of {all}.", count=entered, all=len(register.entries))


def _status(register: Register, entry: Entry, findings: Findings | None, tr: Language) -> str:
    kind, table = register.kind_of(entry), register.table_of(entry)
    if not kind or (kind != ENGINE and kind != entry.kind):
        return tr("no: you have taken it out of the class file")
    if kind != ENGINE:
        why = tr.say(findings.left_out) if findings and findings.left_out else table.get("why", "")
        return tr("no: {why}", why=why)
    if kind != entry.kind or any(
        table.get(k) != entry.table.get(k) for k in ("command", "dialect")
    ):
        return tr("yes, as you have corrected it")
    status = tr("yes, as a console program") if "dialect" in table else tr("yes, as an engine")
    if findings and findings.faults:
        reason = tr(findings.faults[0].reason)
        return tr("{status}; but it may forfeit ({reason})", status=status, reason=reason)
    return status
