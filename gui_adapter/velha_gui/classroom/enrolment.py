"""One run of `enter`: who is to be tried, and what is written down of each."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from velha_gui.authoring.check.findings import update_findings
from velha_gui.authoring.check.workers import as_they_end
from velha_gui.classroom.admission import Applicant, Outcome
from velha_gui.classroom.intake import new_entry, take_in
from velha_gui.classroom.register import ENGINE, Entry, Register
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.students import Submission
from velha_gui.language import Language
from velha_gui.referee.config.class_file import LEFT_OUT
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.storage.folder import CHECKS


class Enrolment:
    """All is saved after each student, so a run that is stopped goes on where it was."""

    def __init__(
        self, register: Register, settings: EventSettings, steering_seconds: float, tr: Language
    ) -> None:
        self.waiting: list[Applicant] = []
        self.resubmitted: list[Entry] = []
        """Those that were in the class file, and have handed in other files since."""
        self._register, self._settings, self._tr = register, settings, tr
        self._steering_seconds = steering_seconds
        self._out: Path = register.path.parent

    def take_in(self, submissions: Sequence[Submission]) -> None:
        register, refused = self._register, set()
        for submission in submissions:
            key = submission.key
            if key not in register.entries:
                register.entries[key] = new_entry(submission, register.entries.values())
            entry = register.entries[key]
            try:
                if take_in(submission, entry, self._out):
                    entry.is_tried = False
                    self.resubmitted += [entry] * (register.kind_of(entry) == ENGINE)
            except Rejection as rejection:
                refused.add(key)
                self._record(self._applicant(key).left_out(rejection, {}))
        register.save()
        due = (key for key, entry in register.entries.items() if self._is_due(entry))
        self.waiting = [self._applicant(key) for key in due if key not in refused]

    def try_all(self) -> Generator[Outcome, None, None]:
        jobs = [applicant.try_out for applicant in self.waiting]
        with closing(as_they_end(jobs, self._settings.concurrency)) as outcomes:
            for outcome in outcomes:
                self._record(outcome)
                yield outcome

    def _is_due(self, entry: Entry) -> bool:
        """One that we left out is tried again, since its files may have been mended."""
        kind = self._register.kind_of(entry)
        is_withdrawn = entry.kind and not kind
        is_open = not entry.is_tried or kind == entry.kind == LEFT_OUT
        return is_open and not is_withdrawn and (self._out / entry.folder).is_dir()

    def _applicant(self, key: str) -> Applicant:
        entry = self._register.entries[key]
        table, folder = self._register.table_of(entry), (self._out / entry.folder).absolute()
        name, student_id = str(table.get("name", entry.name)), str(table.get("id", entry.id))
        return Applicant(key, name, student_id, folder, self._settings, self._steering_seconds)

    def _record(self, outcome: Outcome) -> None:
        entry, why = self._register.entries[outcome.key], outcome.findings.left_out
        entry.language, entry.is_tried = outcome.language, True
        if why:
            self._register.write(entry, LEFT_OUT, {"why": self._tr.say(why), **outcome.program})
        else:
            self._register.write(entry, ENGINE, outcome.program)
        update_findings(self._out / CHECKS, [outcome.findings])
        self._register.save()
