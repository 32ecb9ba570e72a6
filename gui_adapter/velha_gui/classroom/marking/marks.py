"""Each student's mark, the evidence for it, and `marks.json`, which keeps both.

What could not be tried counts neither way: its points are in neither `mark` nor `out_of`, but in
`unsettled`, until the teacher decides.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from velha_gui.files import read_stored, write_stored
from velha_gui.language import Phrase

MARKS = "marks.json"
FORMAT = 1

Verdict = Literal["pass", "fail", "unknown"]


class Evidence(Struct, omit_defaults=True):
    """One thing that was seen. If it was seen in a game, the game comes with it."""

    text: Phrase
    game: str = ""
    """The board, as `Game.parse` reads it."""
    color: str = ""
    """The program's colour."""
    moves: str = ""
    """Both sides' legal moves, in Velha's coordinates, up to what `text` speaks of."""
    dialogue: list[str] = field(default_factory=list)
    """What we sent, after `> `, and what the program or its compiler printed."""
    script: str = ""
    """What `mark --replay` needs to play it again."""

    def replay_command(self, program: Sequence[str]) -> str:
        """`program` is a student's file, or a class file with its `--student`."""
        return shlex.join(["velha-referee", "mark", *program, "--replay", self.script])


class Finding(Struct, omit_defaults=True):
    """What came of trying one requirement, before points or the teacher have a say."""

    verdict: Verdict
    evidence: list[Evidence]
    """The first says why it has this verdict."""
    share: float | None = None
    """The part of the points that it has earned, if that is not all or nothing."""


class Override(Struct, omit_defaults=True):
    """The teacher's word on one requirement. With only a remark, the finding stands."""

    verdict: Literal["pass", "fail"] | None = None
    points: float | None = None
    remark: str = ""

    @property
    def decides(self) -> bool:
        return self.verdict is not None or self.points is not None


class Result(Struct, omit_defaults=True):
    """How one student stands on one requirement."""

    title: str
    """As in the rubric. Show it as `tr(title)`, which translates those of our own rubrics."""
    verdict: Verdict
    points: float
    out_of: float
    evidence: list[Evidence]
    overruled: Verdict | None = None
    """If the teacher has decided, the verdict that we had found."""
    remark: str = ""

    @classmethod
    def of(cls, title: str, out_of: float, finding: Finding, override: Override) -> "Result":
        verdict, share = finding.verdict, finding.share
        if override.decides:
            verdict, share = override.verdict or ("pass" if override.points else "fail"), None
        points = out_of * (verdict == "pass" if share is None else share)
        points = points if override.points is None else override.points
        overruled = finding.verdict if override.decides else None
        return cls(
            title, verdict, round(points, 2), out_of, finding.evidence, overruled, override.remark
        )


class Student(Struct, kw_only=True):
    id: str
    """Empty if none is known."""
    name: str
    mark: float = 0
    out_of: float = 0
    unsettled: float = 0
    """The points of the requirements that are `unknown`."""
    remark: str = ""
    notes: list[Phrase] = field(default_factory=list)
    """For the teacher alone."""
    requirements: dict[str, Result]

    def __post_init__(self) -> None:
        results = self.requirements.values()
        self.mark = round(sum(each.points for each in results), 2)
        self.out_of = round(sum(each.out_of for each in results if each.verdict != "unknown"), 2)
        self.unsettled = round(sum(each.out_of for each in results if each.verdict == "unknown"), 2)

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def is_settled(self) -> bool:
        """Only then may the mark go to a gradebook."""
        return not self.unsettled


class Marks(Struct, kw_only=True):
    format: int = FORMAT
    rubric: str
    """Its title."""
    students: list[Student]


def read_marks(folder: Path) -> Marks:
    return read_stored(folder / MARKS, FORMAT, Marks, "Delete it, and run `mark` again.")


def write_marks(folder: Path, marks: Marks) -> None:
    write_stored(folder / MARKS, marks)
