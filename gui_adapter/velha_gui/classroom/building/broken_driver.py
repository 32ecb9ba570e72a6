"""Whether the driver is at fault when no submission works with it.

A driver runs only together with a student's code. So there are two kinds of evidence: it has an
error that no student's code could mend, or most submissions fail in the same way.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from velha_gui.authoring.check.findings import Findings
from velha_gui.authoring.check.trials import GAME_AS
from velha_gui.classroom.building.builds import Builder
from velha_gui.classroom.building.driver import Driver
from velha_gui.language import Phrase
from velha_protocol import Color

_FOLDERS = re.compile(r"[^\s'\"(]*/")
_EXCEPTION = re.compile(r"Error|Exception")


class DriverFault(NamedTuple):
    why: Phrase
    """It takes the place of each student's own reason."""
    advice: Phrase
    evidence: str
    """For the teacher alone, as it may quote one student's code."""


def fault_of(
    driver: Driver, main_file: str, findings: Collection[Findings], is_sandboxed: bool
) -> DriverFault | None:
    """`findings` has one item for each different submission that was tried with this file."""
    if not all(map(_fails_at_once, findings)):
        return None
    fields = {"file": main_file}
    with tempfile.TemporaryDirectory() as scratch:
        error = Builder(Path(scratch), is_sandboxed, driver).own_error_of_driver(main_file)
    if error:
        why = Phrase("It could not be tried, because the teacher's {file} has an error.", fields)
        return DriverFault(why, Phrase("{file} does not compile.", fields), error)
    [(symptom, count)] = Counter(map(_symptom, findings)).most_common(1)
    if count < 2 or count <= len(findings) / 2:
        return None
    why = Phrase("It could not be tried: no submission works with the teacher's {file}.", fields)
    advice = Phrase(
        "No submission works with {file}, and {count} fail in the same way. If the driver is "
        "right, enter a correct solution too. If the class needs none, give --no-driver.",
        fields | {"count": count},
    )
    example = next(each for each in findings if _symptom(each) == symptom)
    return DriverFault(why, advice, _evidence(example))


def _fails_at_once(findings: Findings) -> bool:
    """One that is only slow later in its first game has shown that the driver works."""
    if findings.left_out or not findings.faults:
        return bool(findings.left_out)
    fault = findings.faults[0]
    is_slow_later = fault.reason == "time" and any("(" in line for line in fault.sent)
    return fault.trial.message == GAME_AS[Color.WHITE] and not is_slow_later


def _symptom(findings: Findings) -> tuple[str, str]:
    """The kind of failure, and its error without the folders in which a student has the files."""
    if findings.left_out:
        kind, lines = findings.left_out.message, findings.evidence.splitlines()
        error = next(filter(_EXCEPTION.search, lines), "".join(lines[:1]))
    else:
        kind, lines = findings.faults[0].code, findings.faults[0].stderr
        error = next(filter(_EXCEPTION.search, reversed(lines)), "")
    return kind, _FOLDERS.sub("", error)


def _evidence(findings: Findings) -> str:
    if findings.left_out:
        return findings.evidence
    fault = findings.faults[0]
    exchange = [*(f"> {line}" for line in fault.sent), *(f"< {line}" for line in fault.received)]
    return "\n".join([fault.detail, *exchange, *fault.stderr])
