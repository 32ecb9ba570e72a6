"""What a check found, untranslated, and `checks.json`, which keeps it for the feedback."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from velha_gui.errors import Failure
from velha_gui.language import Phrase
from velha_protocol.files import read_text, replace_file
from velha_protocol.text import printable

FORMAT = 1

Task = Literal["win", "block"]
TASKS: tuple[Task, ...] = ("win", "block")


class Fault(BaseModel):
    """A trial that would have been a forfeit."""

    trial: Phrase
    reason: str
    detail: str
    sent: list[str] = Field(default_factory=list)
    received: list[str] = Field(default_factory=list)
    stderr: list[str] = Field(default_factory=list)
    dialogue: list[str] = Field(default_factory=list)


class Miss(BaseModel):
    moves: str
    played: str
    wanted: str


class Sighting(BaseModel):
    """How a program did at one task in one direction."""

    task: Task
    direction: str
    tried: int = 0
    miss: Miss | None = None
    """The one with the fewest moves."""


class Findings(BaseModel):
    name: str
    id: str | None = None
    command: tuple[str, ...] = ()
    left_out: Phrase | None = None
    evidence: str = ""
    """For being left out: what the compiler or the program printed."""
    faults: list[Fault] = Field(default_factory=list)
    advice: list[Phrase] = Field(default_factory=list)
    sightings: list[Sighting] = Field(default_factory=list)

    def is_about(self, name: str, student_id: str | None) -> bool:
        """A teacher may have corrected either."""
        return self.id == student_id if self.id and student_id else self.name == name


class _File(BaseModel):
    format: int
    entrants: list[Findings]


def read_findings(path: Path) -> list[Findings]:
    if not path.exists():
        return []
    try:
        stored = json.loads(read_text(path))
        match stored:
            case {"format": int(version)} if version > FORMAT:
                raise Failure(printable(f"{path} is from a newer Velha: upgrade to read it"))
        return _File.model_validate(stored).entrants
    except (ValueError, RecursionError, OSError):
        raise Failure(printable(f"{path} is damaged: delete it, and check again")) from None


def update_findings(path: Path, new: Sequence[Findings]) -> None:
    """What is known of other entrants stays."""
    kept = [old for old in read_findings(path) if not find(new, old.name, old.id)]
    whole = _File(format=FORMAT, entrants=sorted([*kept, *new], key=lambda each: each.name))
    try:
        replace_file(path, [whole.model_dump_json(indent=2, exclude_defaults=True), "\n"])
    except OSError as error:
        raise Failure(printable(f"cannot write {path}: {error.strerror}")) from None


def find(findings: Iterable[Findings], name: str, student_id: str | None) -> Findings | None:
    return next((each for each in findings if each.is_about(name, student_id)), None)
