"""A check's findings in words, for the terminal and for a student's page."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from velha_gui.authoring.check.findings import TASKS, Fault, Findings, Sighting
from velha_gui.entrants.commands import is_adapted
from velha_gui.entrants.remedies import CAUSES, own_account, remedies
from velha_gui.language import N_, Language

_MISSED = {
    "win": N_("It missed a win along: {directions}."),
    "block": N_("It missed a block along: {directions}."),
}
_EXAMPLE = {
    "win": N_("After {moves} it played {played} when {wanted} would have won at once."),
    "block": N_("After {moves} it played {played} when only {wanted} would have blocked."),
}
_NOT_REACHED = {
    "win": N_("No game reached a win along: {directions}."),
    "block": N_("No game reached a block along: {directions}."),
}
_KEY = N_("z is the level, and x-z is a line on which z falls as x rises.")
_LABEL_WIDTH = 12


class Note(NamedTuple):
    text: str
    evidence: str = ""
    """Shown as it is, such as what a compiler printed."""


def notes(findings: Findings, tr: Language) -> list[Note]:
    """For the student, who runs neither the adapter nor the check."""
    found = [Note("", findings.evidence)] if findings.evidence else []
    for fault in findings.faults:
        failed = tr("It failed the trial: {trial}.", trial=tr.say(fault.trial))
        mend = remedies(fault.reason, fault.detail, is_adapted(findings.command))
        words = " ".join([failed, *map(tr, [CAUSES.get(fault.reason, ""), *mend])])
        found.append(Note(words, "\n".join(_evidence(fault, tr))))
    if not findings.faults and not findings.left_out:
        found.append(Note(tr("It forfeited none of its trial games.")))
    return [*found, *sight_notes(findings, tr), *(Note(tr.say(each)) for each in findings.advice)]


def sight_notes(findings: Findings, tr: Language) -> list[Note]:
    found = []
    for task in TASKS:
        if missed := [each for each in findings.sightings if each.task == task and each.miss]:
            examples = (
                f"{each.direction}: {tr(_EXAMPLE[task], **each.miss.model_dump())}"
                for each in missed
                if each.miss
            )
            found.append(Note(tr(_MISSED[task], directions=_names(missed)), "\n".join(examples)))
    for task in () if findings.faults else TASKS:
        if left := [each for each in findings.sightings if each.task == task and not each.tried]:
            found.append(Note(tr(_NOT_REACHED[task], directions=_names(left))))
    return [*found, Note(tr(_KEY))] if found else []


def explain(fault: Fault, is_console: bool, tr: Language) -> Iterator[str]:
    """What was sent, what came back, and how to mend it, for whoever runs the check."""
    yield from _evidence(fault, tr)
    mend = [*remedies(fault.reason, fault.detail, is_console), *_hints(fault, is_console)]
    yield from _labelled(tr("To mend it"), map(tr, mend))


def _evidence(fault: Fault, tr: Language) -> Iterator[str]:
    yield from _labelled(tr("Forfeit"), [f"{tr(fault.reason)}: {own_account(fault.detail)}"])
    if fault.dialogue:
        yield from _labelled(tr("Dialogue"), fault.dialogue)
        return  # the standard error is the adapter's
    if fault.sent:
        yield from _labelled(tr("Sent"), fault.sent)
        yield from _labelled(tr("Came back"), fault.received or [tr("nothing")])
    yield from _labelled(tr("Its stderr"), fault.stderr)


def _hints(fault: Fault, is_console: bool) -> Iterator[str]:
    """The fault may be in how the check was asked for."""
    is_late = fault.reason == "time" and any(line.startswith("go") for line in fault.sent[-1:])
    if is_console:
        if is_late:
            yield N_("The program knows nothing of time: check it with a --depth alone.")
        yield N_("Its dialect may be wrong, as in --from-zero: `velha-referee enter` finds it.")
    elif is_late:
        yield N_("If your event has other limits, name them, as in --depth 2 or --movetime 1000.")
    elif fault.sent[:1] == ["velha"]:
        yield N_(
            "A program that asks for n, a colour and a depth needs `velha-adapter -- PROGRAM`."
        )


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    width = max(_LABEL_WIDTH, len(label) + 2)
    for number, line in enumerate(lines):
        yield f"{'' if number else label + ':':<{width}}{line}"


def _names(sightings: Iterable[Sighting]) -> str:
    return ", ".join(each.direction for each in sightings)
