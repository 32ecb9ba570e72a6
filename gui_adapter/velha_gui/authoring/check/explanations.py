"""A check's findings in words, for the terminal and for a student's page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from velha_gui.authoring.check.findings import TASKS, DirectionResult, FailedTrial, Findings
from velha_gui.entrants.faults import Fault, without_adapter_exit
from velha_gui.entrants.programs import Program, parse_program
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.language import N_, Language
from velha_gui.results.text.cells import ONLY
from velha_gui.results.text.tables import aligned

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
_FLAT_KEY = N_("x-y is a line on which y falls as x rises.")
_LABEL_WIDTH = 12


class Note(NamedTuple):
    text: str
    evidence: str = ""
    """Shown as it is, such as what a compiler printed."""


def notes(findings: Findings, is_console: bool, tr: Language) -> list[Note]:
    """The findings for a student's page. They do not mention the adapter or the check's options."""
    found = [Note(tr.say(each)) for each in findings.choice]
    found += [Note("", findings.evidence)] if findings.evidence else []
    for failure in findings.faults:
        failed = tr("It failed the trial: {trial}.", trial=tr.say(failure.trial))
        mend = remedies(failure.fault, is_console)
        words = " ".join([failed, *map(tr, [CAUSES[failure.fault], *mend])])
        found.append(Note(words, "\n".join(_evidence(failure, tr))))
    if not findings.faults and not findings.left_out:
        found.append(Note(tr("It forfeited none of its trial games.")))
    advice = [Note(tr.say(each)) for each in findings.advice]
    return [*found, *direction_notes(findings, tr), *advice]


def direction_notes(findings: Findings, tr: Language) -> list[Note]:
    found = []
    for task in TASKS:
        if missed := [each for each in findings.directions if each.task == task and each.miss]:
            examples = (
                f"{each.direction}: {tr(_EXAMPLE[task], **asdict(each.miss))}"
                for each in missed
                if each.miss
            )
            found.append(Note(tr(_MISSED[task], directions=_names(missed)), "\n".join(examples)))
    for task in () if findings.faults else TASKS:
        if left := [each for each in findings.directions if each.task == task and not each.tried]:
            found.append(Note(tr(_NOT_REACHED[task], directions=_names(left))))
    return [*found, Note(tr(_key(each.direction for each in findings.directions)))] if found else []


def explain(failure: FailedTrial, is_console: bool, tr: Language) -> Iterator[str]:
    """What was sent, what came back, and how to mend it, for whoever runs the check."""
    yield from _evidence(failure, tr)
    mend = [*remedies(failure.fault, is_console), *_hints(failure, is_console)]
    yield from _labelled(tr("To mend it"), map(tr, mend))


def class_table(everybody: Sequence[Findings], tr: Language) -> Iterator[str]:
    """A row for each entrant, and a column for each direction."""
    directions = list(dict.fromkeys(s.direction for each in everybody for s in each.directions))
    rows = [[tr("Entrant"), tr("Check"), *directions]]
    for findings in everybody:
        marks = {(each.direction, each.task): _mark(each) for each in findings.directions}
        cells = ("".join(marks.get((name, task), "?") for task in TASKS) for name in directions)
        verdict = tr("FAILED") if findings.faults else tr("ok")
        rows.append(
            [findings.name, with_color(verdict, parse_program(findings.command), tr), *cells]
        )
    yield from aligned(rows, gap=" ")
    if directions:
        yield ""
        yield tr("Under each direction, a win and then a block: . seen, X missed, ? not reached.")
        yield tr("A miss is certain. What was seen may be luck, if it liked that peg anyway.")
        yield tr(_key(directions))


def with_color(text: str, program: Program, tr: Language) -> str:
    """The text, and the program's colour if it plays only one."""
    return text if program.colors[1:] else f"{text}, {tr(ONLY[program.colors[0].value])}"


def _key(directions: Iterable[str]) -> str:
    return _KEY if "z" in "".join(directions) else _FLAT_KEY


def _mark(result: DirectionResult) -> str:
    return "X" if result.miss else "." if result.tried else "?"


def _evidence(failure: FailedTrial, tr: Language) -> Iterator[str]:
    detail = without_adapter_exit(failure.detail)
    yield from _labelled(tr("Forfeit"), [f"{tr(failure.reason)}: {detail}"])
    if failure.dialogue:
        yield from _labelled(tr("Dialogue"), failure.dialogue)
        return  # the standard error is the adapter's
    if failure.sent:
        yield from _labelled(tr("Sent"), failure.sent)
        yield from _labelled(tr("Came back"), failure.received or [tr("nothing")])
    yield from _labelled(tr("Its stderr"), failure.stderr)


def _hints(failure: FailedTrial, is_console: bool) -> Iterator[str]:
    """Advice about the command line, in case the program itself is not at fault."""
    is_late = failure.fault is Fault.TIME
    if failure.fault is Fault.CANNOT_START:
        return  # the error itself says what is wrong with the command
    if is_console:
        if is_late:
            yield N_("The program knows nothing of time: check it with a --depth alone.")
        yield N_("Its dialect may be wrong, as in --from-zero: `velha-referee enter` finds it.")
    elif is_late:
        yield N_("If your event has other limits, name them, as in --depth 2 or --movetime 1000.")
    elif failure.sent[:1] == ["velha"]:
        yield N_(
            "A program that asks for n, a colour and a depth needs `velha-adapter -- PROGRAM`."
        )


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    width = max(_LABEL_WIDTH, len(label) + 2)
    for number, line in enumerate(lines):
        yield f"{'' if number else label + ':':<{width}}{line}"


def _names(directions: Iterable[DirectionResult]) -> str:
    return ", ".join(each.direction for each in directions)
