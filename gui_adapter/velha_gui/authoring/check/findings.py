"""What a check found, untranslated, and `checks.json`, which keeps it for the feedback."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from velha_gui.entrants.faults import Fault, stored_fault
from velha_gui.files import read_stored, write_stored
from velha_gui.language import ENGLISH, Phrase
from velha_protocol.records import FORFEITS

FORMAT = 1

Task = Literal["win", "block"]
TASKS: tuple[Task, ...] = ("win", "block")


class FailedTrial(Struct, omit_defaults=True):
    """A trial that would have been a forfeit."""

    trial: Phrase
    reason: str
    detail: str
    sent: list[str] = field(default_factory=list)
    received: list[str] = field(default_factory=list)
    stderr: list[str] = field(default_factory=list)
    dialogue: list[str] = field(default_factory=list)
    code: str = ""

    def __post_init__(self) -> None:
        if self.reason not in FORFEITS:
            raise ValueError("no such reason")

    @property
    def fault(self) -> Fault:
        return stored_fault(self.code, self.reason, self.detail)


class Miss(Struct, omit_defaults=True):
    moves: str
    played: str
    wanted: str


class DirectionResult(Struct, omit_defaults=True):
    """How a program did at one task in one direction."""

    task: Task
    direction: str
    tried: int = 0
    miss: Miss | None = None
    """Of its misses, the one with the fewest moves."""


class Findings(Struct, omit_defaults=True):
    name: str
    id: str | None = None
    command: tuple[str, ...] = ()
    left_out: Phrase | None = None
    evidence: str = ""
    """What the compiler or the program printed, if the likeliest program was left out."""
    choice: list[Phrase] = field(default_factory=list)
    """Which program of the submission was entered, if it has several."""
    faults: list[FailedTrial] = field(default_factory=list)
    advice: list[Phrase] = field(default_factory=list)
    directions: list[DirectionResult] = field(default_factory=list, name="sightings")

    def __post_init__(self) -> None:
        for phrase in filter(None, [self.left_out, *self.advice, *(f.trial for f in self.faults)]):
            try:
                ENGLISH.say(phrase)
            except (LookupError, AttributeError, TypeError) as error:
                raise ValueError(f"a message does not fit its fields: {error}") from None


class _File(Struct, omit_defaults=True):
    format: int
    entrants: list[Findings]


def read_findings(path: Path) -> list[Findings]:
    if not path.exists():
        return []
    return read_stored(path, FORMAT, _File, "Delete it, and check again.").entrants


def update_findings(path: Path, new: Sequence[Findings]) -> None:
    """Store new findings, and keep those of the other entrants."""
    kept = [old for old in read_findings(path) if not find(new, old.name, old.id)]
    write_stored(path, _File(FORMAT, sorted([*kept, *new], key=lambda each: each.name)))


def keep_choices(path: Path, new: Sequence[Findings]) -> None:
    """Only `enter` knows of a submission's other programs, so a later check keeps its words."""
    for old in read_findings(path):
        if (same := find(new, old.name, old.id)) and same.command == old.command:
            same.choice, same.evidence = old.choice, old.evidence


def find(findings: Iterable[Findings], name: str, student_id: str | None) -> Findings | None:
    """Match by id if both have one, since a teacher may have corrected the name."""
    for each in findings:
        if each.id == student_id if each.id and student_id else each.name == name:
            return each
    return None
