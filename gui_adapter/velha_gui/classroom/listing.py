"""The table of who is in, who is not, and why."""

from collections.abc import Iterator

from velha_gui.authoring.check.class_table import aligned
from velha_gui.authoring.check.findings import Findings, find, read_findings
from velha_gui.classroom.class_folder import ENGINE, ClassFolder, Entry
from velha_gui.language import Language
from velha_gui.referee.storage.folder import CHECKS
from velha_protocol.text import printable

_LINES_OF_EVIDENCE = 6


def listing(class_folder: ClassFolder, tr: Language) -> Iterator[str]:
    checks = read_findings(class_folder.path.with_name(CHECKS))
    rows = [[tr("Student"), tr("Id"), tr("Written in"), tr("Entered")]]
    evidence, entered = [], 0
    for entry in sorted(class_folder.entries.values(), key=lambda each: each.folder):
        table, kind = class_folder.table_of(entry), class_folder.kind_of(entry)
        name, student_id = class_folder.identity_of(entry)
        findings = find(checks, name, student_id)
        rows.append([name, student_id, entry.language, _status(class_folder, entry, findings, tr)])
        entered += kind == ENGINE
        if kind and kind != ENGINE and findings and findings.evidence:
            lines = findings.evidence.splitlines()
            lines = lines[:_LINES_OF_EVIDENCE] if "command" not in table else lines
            evidence += [f"{name}:", *(f"    {line}" for line in lines[-_LINES_OF_EVIDENCE:]), ""]
    yield from (printable(line, 200).rstrip() for line in evidence)
    yield from aligned(rows)
    yield ""
    yield tr("Entered: {count} of {all}.", count=entered, all=len(class_folder.entries))


def _status(
    class_folder: ClassFolder, entry: Entry, findings: Findings | None, tr: Language
) -> str:
    kind, table = class_folder.kind_of(entry), class_folder.table_of(entry)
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
