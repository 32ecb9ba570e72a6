"""One run of `mark`. It saves what it finds after each program, so a stopped run can resume."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from velha_gui.classroom.marking.candidates import Candidate, Class
from velha_gui.classroom.marking.examining import Paper
from velha_gui.classroom.marking.marks import (
    MARKS,
    Evidence,
    Finding,
    Marks,
    Override,
    Result,
    Student,
    write_marks,
)
from velha_gui.classroom.marking.overrides import (
    EVERYBODY,
    OVERRIDES,
    Decisions,
    ask_about_the_unknown,
    read_overrides,
)
from velha_gui.classroom.marking.rubric import Rubric
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.parallel import in_parallel
from velha_gui.errors import InputError
from velha_gui.files import read_stored, write_stored
from velha_gui.language import N_, Language, Phrase
from velha_gui.validation import errors_in
from velha_protocol.text import printable, quoted
from velha_protocol.version import VERSION

FINDINGS = "findings.json"
FORMAT = 1

_DEFAULT_DEPTH = 1
_CHANGED = N_("The program has changed since you wrote your override or remark for: {keys}.")

Progress = Callable[[Iterable[Any], int], AbstractContextManager[Iterable[Any]]]


class _Record(Struct):
    """What is known of one student's program."""

    version: str
    paper: str = ""
    """A checksum of the checks that it has had."""
    findings: dict[str, Finding] = field(default_factory=dict)
    decided: dict[str, tuple[Override, str]] = field(default_factory=dict)
    """Each of the teacher's overrides, and the version of the program for which it was written."""


class _FindingsFile(Struct):
    format: int
    students: dict[str, _Record]
    marks: str = ""
    """A checksum of the marks that we wrote."""
    event: str = ""
    """The way from the marks to the championship that the pages show."""


class Session:
    def __init__(self, group: Class, rubric: Rubric, out: Path) -> None:
        """Raises `InputError` for any mistake in the teacher's files. Nothing has run by then."""
        self._class, self._rubric, self._out = group, rubric, out
        settings = group.settings
        depths = rubric.depth, settings.depth, _DEFAULT_DEPTH
        self._paper = Paper(
            {key: each.check for key, each in rubric.requirements.items()},
            rubric.board_among(settings.boards),
            next(depth for depth in depths if depth is not None),
            settings.timeouts,
        )
        self._stored = _FindingsFile(FORMAT, {})
        if (path := out / FINDINGS).exists():
            remedy = "Delete it: every program is then played again."
            self._stored = read_stored(path, FORMAT, _FindingsFile, remedy)
        if self._stored.marks and self._marks_checksum() not in ("", self._stored.marks):
            raise InputError(
                printable(f"{out / MARKS} has been edited, and would be overwritten. ")
                + f"Write your changes in {OVERRIDES} instead, and then delete {MARKS}."
            )
        self._read_decisions()

    @property
    def event(self) -> Path | None:
        """The folder of the championship for the pages. It is remembered from run to run."""
        return (self._out / self._stored.event).resolve() if self._stored.event else None

    @event.setter
    def event(self, folder: Path | None) -> None:
        self._stored.event = (
            os.path.relpath(folder.resolve(), self._out.resolve()) if folder else ""
        )

    def run(self, again: Iterable[Candidate], progress: Progress, tr: Language) -> Marks:
        """`again` are played even if nothing has changed."""
        paper, records = _checksum(ascii((VERSION, self._paper)).encode()), self._stored.students
        for candidate in again:
            records.get(candidate.key, _Record("")).paper = ""
        jobs = []
        for candidate in self._class.candidates:
            record = records.setdefault(candidate.key, _Record(candidate.version))
            self._note_decisions(candidate, record)
            if (record.version, record.paper) != (candidate.version, paper):
                record.version, record.paper = candidate.version, ""
                if isinstance(candidate.program, Entrant):
                    jobs.append(partial(_examine, self._paper, candidate.key, candidate.program))
        results = in_parallel(jobs, self._class.settings.concurrency, fill_idle_cores=True)
        with closing(results), progress(results, len(jobs)) as shown:
            for key, findings in shown:
                records[key].paper, records[key].findings = paper, findings
                write_stored(self._out / FINDINGS, self._stored)
        self._read_decisions()  # the teacher may have added some meanwhile
        marks = Marks(
            rubric=self._rubric.title, students=[*map(self._student, self._class.candidates)]
        )
        self._write(marks, tr)
        return marks

    def _read_decisions(self) -> None:
        self._decisions = read_overrides(self._out, self._rubric)
        known = {
            EVERYBODY,
            *(key for each in self._class.candidates for key in (each.id, each.name)),
        }
        for key, decisions in self._decisions.items():
            if key not in known and decisions != Decisions():
                raise InputError(
                    printable(f"{self._out / OVERRIDES}: the class has no student {quoted(key)}. ")
                    + "Correct the id, or put # before each line of that table."
                )
        for candidate in self._class.candidates:
            self._decisions_for(candidate)

    def _decisions_for(self, candidate: Candidate) -> Decisions:
        """Raises `InputError` if a table by name and a table by id give the same key."""
        by_name = self._decisions.get(candidate.name, Decisions())
        if candidate.id == candidate.name:
            return by_name
        tables = f"{quoted(candidate.name)} and {quoted(candidate.id)}"
        with errors_in(self._out / OVERRIDES, InputError), errors_in(tables):
            return by_name.joined_with(self._decisions.get(candidate.id, Decisions()))

    def _note_decisions(self, candidate: Candidate, record: _Record) -> None:
        """A new override is about the program whose marks the teacher has seen."""
        decisions = self._decisions_for(candidate)
        overrides = {**decisions.overrides}
        overrides |= {"remark": Override(remark=decisions.remark)} if decisions.remark else {}
        record.decided = {
            key: old
            if (old := record.decided.get(key)) and old[0] == new
            else (new, record.version)
            for key, new in overrides.items()
        }

    def _student(self, candidate: Candidate) -> Student:
        record, own = self._stored.students[candidate.key], self._decisions_for(candidate)
        results = {}
        for key, (title, points, _) in self._rubric.requirements.items():
            if isinstance(candidate.program, Evidence):
                finding, shared = Finding("unknown", [candidate.program]), Decisions()
            else:
                finding, shared = record.findings[key], self._decisions.get(EVERYBODY, Decisions())
            override = own.on(key, finding.verdict == "unknown")
            if finding.verdict == "unknown" and not override.decides:
                common = shared.on(key, True)
                override = Override(common.verdict, common.points, override.remark or common.remark)
            results[key] = Result.of(title, points, finding, override)
        stale = [key for key, (_, seen) in record.decided.items() if seen != candidate.version]
        notes = [Phrase(_CHANGED, {"keys": ", ".join(stale)})] if stale else []
        passes = (
            each for each in results.values() if each.verdict == "pass" and not each.overruled
        )
        notes += (game.text for each in passes for game in each.evidence if game.script)
        return Student(
            id=candidate.id,
            name=candidate.name,
            remark=own.remark or self._decisions.get(EVERYBODY, Decisions()).remark,
            notes=notes,
            requirements=results,
        )

    def _write(self, marks: Marks, tr: Language) -> None:
        self._stored.marks = ""  # so that an interruption here cannot pass for an edit
        write_stored(self._out / FINDINGS, self._stored)
        write_marks(self._out, marks)
        self._stored.marks = self._marks_checksum()
        write_stored(self._out / FINDINGS, self._stored)
        left_out = {
            each.key for each in self._class.candidates if isinstance(each.program, Evidence)
        }
        ask_about_the_unknown(self._out, marks.students, left_out, tr)

    def _marks_checksum(self) -> str:
        path = self._out / MARKS
        return _checksum(b"".join(path.read_bytes().split())) if path.exists() else ""


def _examine(paper: Paper, key: str, entrant: Entrant) -> tuple[str, dict[str, Finding]]:
    return key, paper.examine(entrant)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
