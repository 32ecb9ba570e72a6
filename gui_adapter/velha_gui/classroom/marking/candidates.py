"""Who is to be marked: the students of a class file, or one student's own program."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from velha_gui.authoring.check.findings import find, read_findings
from velha_gui.classroom.delivery import Source
from velha_gui.classroom.enrolment import enrol
from velha_gui.classroom.folder.document import Document, text_in
from velha_gui.classroom.folder.entry import ENGINE
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.classroom.questions import Questions
from velha_gui.entrants import sandbox
from velha_gui.entrants.entrant import Entrant
from velha_gui.errors import InputError
from velha_gui.language import ENGLISH, Phrase
from velha_gui.referee.config.class_file import LEFT_OUT, read_class_file, read_shared_settings
from velha_gui.referee.config.entrants import make_entrants
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.referee.storage.versions import Version, Versions
from velha_protocol import Game
from velha_protocol.text import printable, quoted


class Candidate(NamedTuple):
    id: str
    name: str
    program: Entrant | Evidence
    """Or why it has none that can be played."""
    version: str
    """It changes with the program's files, and with its table in the class file."""

    @property
    def key(self) -> str:
        return self.id or self.name


class Class(NamedTuple):
    settings: EventSettings
    candidates: list[Candidate]

    def named(self, student: str) -> Candidate:
        for candidate in self.candidates:
            if student.strip().casefold() in (candidate.id.casefold(), candidate.name.casefold()):
                return candidate
        raise InputError(f"the class has no student with the id or name {quoted(student)}")


class Subject(NamedTuple):
    """What the user has asked to mark: a class file; or a program, as a file, folder or archive."""

    path: Path
    is_class: bool
    driver: Path | None
    given: EventSettings

    @property
    def words(self) -> list[str]:
        """As on the command line."""
        games = [word for game in self.given.game for word in ("--game", str(game))]
        return [str(self.path), *games, *(["--driver", str(self.driver)] if self.driver else [])]

    @contextmanager
    def opened(self, board: Callable[[], Game], *private: Path) -> Iterator[Class]:
        """A program is first entered for this `board`, as a class of one."""
        if self.is_class:
            yield _read_class(self.path, self.given, list(private))
            return
        given = self.given.overridden_by(EventSettings.parse({"game": str(board())}))
        name = self.path.resolve().stem or "program"
        source = Source(self.path, student=name, driver=self.driver)
        with tempfile.TemporaryDirectory(prefix="velha-mark-") as folder:
            out, nobody = Path(folder), Questions(ENGLISH)
            enrol(source, out, given, 0, ENGLISH, print, nobody, lambda each, _: nullcontext(each))
            yield _read_class(out / "class.toml", given, list(private))


def _read_class(path: Path, given: EventSettings, private: list[Path]) -> Class:
    """Only `--no-sandbox` turns the sandbox off: what the class file says does not."""
    in_the_sandbox = EventSettings.parse({"sandbox": True})
    settings = read_shared_settings(path).overridden_by(in_the_sandbox).overridden_by(given)
    tables = list(Document(path))
    has_no_program = tables and all(listed.kind != ENGINE for listed in tables)
    own = [] if has_no_program else read_class_file(path)[1]
    if settings.sandbox:
        sandbox.require()
    entrants, versions = make_entrants(settings, own, [path, *private]), dict[str, Version]()
    files, candidates = Versions(entrants, versions, [path, *private]), []
    for name, entrant in entrants.items():
        files.accept(name)
        parts = entrant.version, entrant.program.command_line, entrant.options, versions[name].files
        version = hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
        candidates.append(Candidate(entrant.id or "", name, entrant, version))
    findings = read_findings(path.with_name(CHECKS))
    for table in (listed.table for listed in tables if listed.kind == LEFT_OUT):
        name, student_id = printable(text_in(table, "name")), printable(text_in(table, "id"))
        found = find(findings, name, student_id)
        why = Evidence(Phrase("It was left out: {why}", {"why": text_in(table, "why")}))
        if found and found.left_out:
            why = Evidence(found.left_out, dialogue=found.evidence.splitlines())
        candidates.append(Candidate(student_id, name, why, text_in(table, "version")))
    keys = [candidate.key for candidate in candidates]
    for key in (key for key in keys if keys.count(key) > 1):
        raise InputError(printable(f"{path}: two students have the id or name {quoted(key)}"))
    return Class(settings, sorted(candidates, key=lambda each: (each.name.casefold(), each.id)))
