"""One run of `enter`: who is to be tried, and what is written down of each."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from velha_gui.authoring.check.findings import update_findings
from velha_gui.classroom.class_folder import ENGINE, ClassFolder, Entry
from velha_gui.classroom.intake import new_entry, unpack
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.students import Submission
from velha_gui.classroom.tryout import Tryout, TryoutResult
from velha_gui.entrants import sandbox
from velha_gui.entrants.parallel import in_parallel
from velha_gui.language import Language
from velha_gui.referee.config.class_file import LEFT_OUT, read_shared_settings
from velha_gui.referee.config.settings import EventSettings, flag
from velha_gui.referee.storage.folder import CHECKS

_USUAL = {"n": "4", "depth": "1", "move-cap": "20"}
"""For a new class. A program that hangs costs the cap in each of its games."""


class Enrolment:
    """All is saved after each student, so a run that is stopped goes on where it was."""

    def __init__(
        self, class_folder: ClassFolder, given: EventSettings, steering_seconds: float, tr: Language
    ) -> None:
        self.waiting: list[Tryout] = []
        self.resubmitted: list[Entry] = []
        """Those that were in the class file, and have handed in other files since."""
        self._class_folder, self._tr = class_folder, tr
        self._settings = _settle(class_folder, given)
        self._steering_seconds = steering_seconds
        self._out: Path = class_folder.path.parent

    def unpack(self, submissions: Sequence[Submission]) -> None:
        class_folder, refused = self._class_folder, set()
        for submission in submissions:
            key = submission.key
            if key not in class_folder.entries:
                class_folder.entries[key] = new_entry(submission, class_folder.entries.values())
            entry = class_folder.entries[key]
            try:
                if unpack(submission, entry, self._out):
                    entry.is_tried = False
                    self.resubmitted += [entry] * (class_folder.kind_of(entry) == ENGINE)
            except Rejection as rejection:
                refused.add(key)
                self._record(self._tryout(key).left_out(rejection, {}))
        class_folder.save()
        due = (key for key, entry in class_folder.entries.items() if self._is_due(entry))
        self.waiting = [self._tryout(key) for key in due if key not in refused]

    def try_all(self) -> Generator[TryoutResult, None, None]:
        jobs = [tryout.run for tryout in self.waiting]
        with closing(in_parallel(jobs, self._settings.concurrency)) as outcomes:
            for outcome in outcomes:
                self._record(outcome)
                yield outcome

    def _is_due(self, entry: Entry) -> bool:
        """One that we left out is tried again, since its files may have been mended."""
        kind = self._class_folder.kind_of(entry)
        is_withdrawn = entry.kind and not kind
        is_open = not entry.is_tried or kind == entry.kind == LEFT_OUT
        return is_open and not is_withdrawn and (self._out / entry.folder).is_dir()

    def _tryout(self, key: str) -> Tryout:
        entry = self._class_folder.entries[key]
        name, student_id = self._class_folder.identity_of(entry)
        folder = (self._out / entry.folder).absolute()
        return Tryout(key, name, student_id, folder, self._settings, self._steering_seconds)

    def _record(self, outcome: TryoutResult) -> None:
        entry, why = self._class_folder.entries[outcome.key], outcome.findings.left_out
        entry.language, entry.is_tried = outcome.language, True
        if why:
            self._class_folder.write(entry, LEFT_OUT, {"why": self._tr.say(why), **outcome.table})
        else:
            self._class_folder.write(entry, ENGINE, outcome.table)
        update_findings(self._out / CHECKS, [outcome.findings])
        self._class_folder.save()


def _settle(class_folder: ClassFolder, given: EventSettings) -> EventSettings:
    """The settings for this run. Those that bear on the games are written in the class file."""
    is_new = class_folder.is_new
    stored = EventSettings.parse(_USUAL) if is_new else read_shared_settings(class_folder.path)
    settings = stored.overridden_by(given)
    if settings.sandbox:
        sandbox.require()
    sizes = [board.k for board in settings.n]
    values = {
        "n": sizes[0] if len(sizes) == 1 else sizes,
        "depth": settings.depth,
        "move_cap": round(cap) if (cap := settings.move_cap).is_integer() else cap,
        "sandbox": settings.sandbox,
    }
    class_folder.set({flag(key): values[key] for key in values if is_new or key in given.given})
    return settings
