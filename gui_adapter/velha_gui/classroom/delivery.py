"""Taking a download into the class folder: whose each submission is, and which version counts."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.classroom.identities import settle_identities
from velha_gui.classroom.intake import Intake, Unpacked, unpack
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.register import Register
from velha_gui.classroom.submissions.download import Download, require_room
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.roster import read_roster
from velha_gui.classroom.submissions.submission import Time
from velha_gui.classroom.tryout import left_out
from velha_gui.errors import InputError
from velha_gui.files import read_text
from velha_gui.language import Language, Phrase
from velha_gui.referee.config.class_file import LEFT_OUT
from velha_protocol.text import printable

_START_OF_1990 = 631_152_000
"""An earlier date on a file means that its archive stored none."""
_SAME_TIME_SECONDS = 60


class Source(NamedTuple):
    """What the teacher gives to `enter`."""

    path: Path
    roster: Path | None = None
    student: str = ""
    """The id or name of the one student whose work this is."""
    replace: bool = False
    """Whether to take files that are older than those which a student has."""
    driver: Path | None = None
    drops_driver: bool = False


class Delivery:
    def __init__(self, source: Source, class_folder: ClassFolder, ask: Questions) -> None:
        self._source, self._class, self._ask = source, class_folder, ask
        self._out = class_folder.path.parent
        self._intake = Intake(self._out)
        self._rejected: list[tuple[Entry, Rejection]] = []
        self.resubmitted: list[Entry] = []
        """The entrants who have handed in other files."""

    def take_in(self, tr: Language) -> None:
        with tempfile.TemporaryDirectory(dir=self._out, prefix=".unpacking-") as scratch:
            download, found = self._unpack(Path(scratch))
            submissions = download.submissions
            register = Register(self._class, submissions, download.name, self._intake, self._ask)
            student = self._source.student
            for each in found:
                entry = register.entry_named(student) if student else register.entry_for(each)
                self._offer(each, entry, download.name)
            require_room(sum(bool(each.keys) for each in self._class.entries.values()))
            settle_identities(self._class, self._ask, tr)
            self._leave_out(tr)
            with self._intake.moved():
                self._class.save()
        if download.unused:
            files = ", ".join(sorted(download.unused))
            self._ask.tell(
                Phrase("Not used, as they are nobody's program: {files}.", {"files": files})
            )

    def _unpack(self, scratch: Path) -> tuple[Download, list[Unpacked]]:
        """The students whom the class already has come first, and older files before newer."""
        source, entries = self._source, self._class.entries
        known = {*entries, *(key for each in entries.values() for key in each.keys)}
        download = Download(source.path, scratch, known, self._ask)
        with download.sorted(is_one_student=bool(source.student)):
            given = source.roster and read_roster(read_text(source.roster), source.roster.name)
            self._class.roster = given or download.roster or self._class.roster
            if not download.submissions and not (entries and (given or download.roster)):
                message = f"{source.path} holds no folder, archive or source file of a student"
                raise InputError(printable(message))
            submissions = sorted(
                download.submissions,
                key=lambda each: (each.key not in known, each.key, each.time.value),
            )
            found = [unpack(each, scratch / str(at)) for at, each in enumerate(submissions)]
        return download, found

    def _offer(self, unpacked: Unpacked, entry: Entry, download: str) -> None:
        submission = unpacked.submission
        fields = {"file": submission.label, "attempt": submission.attempt}
        if unpacked.rejection and entry.digest:
            kept = Phrase("The student's earlier files stay in place of {file}.", fields)
            self._ask.leave_open(kept, unpacked.rejection.why)
        elif unpacked.rejection:
            self._rejected.append((entry, unpacked.rejection))
        elif unpacked.is_current(entry):
            if entry.folder and not (self._out / entry.folder).exists():
                self._intake.take(unpacked, entry)
            is_later = submission.time.clock and submission.time.value > entry.time.value
            entry.time = submission.time if is_later or entry.time == Time() else entry.time
            entry.contents, entry.download = unpacked.contents, entry.download or download
        elif not entry.digest or self._source.replace or self._is_newer(unpacked, entry, download):
            if self._class.kind_of(entry) == ENGINE and entry not in self.resubmitted:
                self.resubmitted.append(entry)
            self._intake.take(unpacked, entry)
            entry.label, entry.download, entry.time = submission.label, download, submission.time
            if submission.attempt:
                self._ask.tell(Phrase("Of {file}, the latest attempt is used: {attempt}.", fields))

    def _is_newer(self, unpacked: Unpacked, entry: Entry, download: str) -> bool:
        """A platform's own times decide. Else a version that was replaced stays replaced."""
        new, old = unpacked.submission.time, entry.time
        fields = {"file": unpacked.submission.label}
        remedy = Phrase("To use it all the same, give --replace.")
        if new.clock and new.clock == old.clock and new.value != old.value:
            is_newer = new.value > old.value
        elif self._intake.was_replaced(unpacked, entry):
            is_newer = False
        elif download == entry.download and self._source.path.is_dir():
            is_newer = True  # the teacher has put these in the place of the earlier ones
        elif (
            not (new.clock or old.clock)
            and _START_OF_1990 < new.value < old.value - _SAME_TIME_SECONDS
        ):
            question = Phrase("{file} has older dates than the student's files. Use it?", fields)
            return self._ask.yes_or_no(question, remedy)
        else:
            is_newer = True
        if not is_newer:
            older = Phrase("{file} is not used: the student has handed in newer files.", fields)
            self._ask.tell(older, remedy)
        return is_newer

    def _leave_out(self, tr: Language) -> None:
        """Write the tables of those who have no files to try."""
        absent = (each for each in self._class.entries.values() if self._class.is_absent(each))
        nothing = Rejection("Nothing was handed in.")
        for entry, why in [*self._rejected, *((each, nothing) for each in absent if not each.kind)]:
            if not entry.digest and not self._class.is_withdrawn(entry):
                findings = left_out(*self._class.identity_of(entry), why)
                self._class.write(entry, LEFT_OUT, {"why": tr.say(why.why)}, findings)
