"""What `enter` prints: who is in, who is not, and why."""

import shlex
from collections.abc import Iterator
from typing import Any

from velha_gui.authoring.check.explanations import with_color
from velha_gui.authoring.check.findings import Findings
from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.console.discovery import Obstacle
from velha_gui.entrants.programs import parse_program
from velha_gui.language import Language, Phrase
from velha_gui.results.text.tables import aligned
from velha_protocol.text import printable

_LINES_QUOTED = 6
_DIALOGUE_QUOTED = 16


def listing(
    class_folder: ClassFolder, resubmitted: list[Entry], tr: Language, only: Entry | None = None
) -> Iterator[str]:
    rows = [[tr("Student"), tr("Id"), tr("Written in"), tr("Entered")]]
    entries = sorted(class_folder.entries.values(), key=lambda each: each.folder)
    entered, teachable = sum(class_folder.kind_of(each) == ENGINE for each in entries), ""
    for entry in [only] if only else entries:
        table, kind = class_folder.table_of(entry), class_folder.kind_of(entry)
        name, student_id = class_folder.identity_of(entry)
        findings = class_folder.checks.of(entry)
        rows.append([name, student_id, entry.language, _status(entry, kind, table, findings, tr)])
        if kind != ENGINE and findings and findings.left_out and _is_teachable(findings.left_out):
            teachable = teachable or student_id or name
        if kind == ENGINE and findings and findings.choice and not entry.is_overruled(kind, table):
            yield printable(" ".join([f"{name}:", *map(tr.say, findings.choice)]))
            yield ""
        if kind and kind != ENGINE and findings and findings.evidence:
            # A program goes wrong at the end of what it prints, and a build at the start.
            lines = findings.evidence.splitlines()
            lines = lines[-_DIALOGUE_QUOTED:] if "command" in table else lines[:_LINES_QUOTED]
            for line in f"{name}:", *(f"    {line}" for line in lines), "":
                yield printable(line, 200).rstrip()
    yield from aligned(rows)
    yield ""
    yield tr("Entered: {count} of {all}.", count=entered, all=len(class_folder.entries))
    yield printable(tr("The class file is {path}.", path=class_folder.path))
    if teachable and not only:
        advice = tr("To play a program's first moves by hand, add --teach, as in: {option}")
        yield printable(advice.format(option=shlex.join(["--teach", teachable])))
    if names := ", ".join(class_folder.identity_of(each)[0] for each in resubmitted):
        advice = tr("Handed in again, so the tournament will replay any games of: {names}.")
        yield printable(advice.format(names=names))


def _is_teachable(why: Phrase) -> bool:
    return any(why.message == obstacle.value for obstacle in Obstacle)


def _status(
    entry: Entry, kind: str, table: dict[str, Any], findings: Findings | None, tr: Language
) -> str:
    if not kind or (kind != ENGINE and kind != entry.kind):
        return tr("no: you have taken it out of the class file")
    if kind != ENGINE:
        why = tr.say(findings.left_out) if findings and findings.left_out else table.get("why", "")
        return tr("no: {why}", why=why)
    if entry.is_overruled(kind, table):
        return tr("yes, as you have corrected it")
    status = tr("yes, as a console program") if "dialect" in table else tr("yes, as an engine")
    if findings:
        status = with_color(status, parse_program(findings.command), tr)
    if findings and findings.faults:
        reason = tr(findings.faults[0].reason)
        return tr("{status}; but it may forfeit ({reason})", status=status, reason=reason)
    return status
