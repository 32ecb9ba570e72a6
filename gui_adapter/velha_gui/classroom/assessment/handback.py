"""All that goes back after the marking: the gradebook, the pages, and each platform's files."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from velha_gui.classroom.feedback.championship import Championship, Played
from velha_gui.classroom.feedback.overview import OVERVIEW, overview
from velha_gui.classroom.feedback.pages import FOLDER, Page, Reader, student_pages
from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.gradebooks.gradebook import Gradebook
from velha_gui.classroom.gradebooks.gradescope import results_json
from velha_gui.classroom.gradebooks.matching import Author, match
from velha_gui.classroom.gradebooks.moodle import FeedbackFile, feedback_zip
from velha_gui.classroom.gradebooks.worksheet import MOODLE
from velha_gui.classroom.marking.marks import Marks
from velha_gui.classroom.submissions.labels import Person
from velha_gui.language import Language
from velha_gui.report.output_folder import OutputFolder
from velha_gui.report.stored_games import StoredGames
from velha_protocol.text import printable

MOODLE_ZIP = "moodle-feedback.zip"
_FILES = (f"{FOLDER}/*.html", "gradescope/*/results.json", MOODLE_ZIP)


class Handback:
    def __init__(
        self,
        marks: Marks,
        class_file: Path | None,
        out: Path,
        say: Callable[[str], None],
        tr: Language,
    ) -> None:
        """`say` takes each line for the teacher."""
        self._marks, self._out, self._say, self._tr = marks, out, say, tr
        known = _on_the_platform(class_file) if class_file else {}
        self._authors = [
            Author(Person(each.name, each.id), *known.get(each.key, ())) for each in marks.students
        ]
        self._moodle_numbers = [
            [each.stated.id] if each.platform == MOODLE and each.stated.id else []
            for each in self._authors
        ]
        self._notes: list[str] = []

    def fill(self, gradebook: Gradebook, overwrite: bool) -> None:
        sheet = gradebook.read()
        matches = match(self._authors, sheet)
        everybody = zip(self._marks.students, self._authors, matches, strict=True)
        matched = [
            (each, found) for each, who, found in everybody if who.has_handed_in or found.rows
        ]
        for note in gradebook.fill(matched, overwrite):
            self._tell(self._tr.say(note))
        # With groups, Moodle reads the zip's numbers as those of groups, which the sheet lacks.
        if sheet.platform == MOODLE and not sheet.may_have_groups:
            self._moodle_numbers = [
                [row.number for row in each.rows] or numbers
                for each, numbers in zip(matches, self._moodle_numbers, strict=True)
            ]

    def write(self, event: StoredGames | None) -> None:
        marks, tr = self._marks, self._tr
        played = self._parts_in(event) if event else [None] * len(marks.students)
        readers = (
            Reader(student.name, student.id, student, part)
            for student, part in zip(marks.students, played, strict=True)
        )
        pages = list(student_pages(readers, tr(marks.rubric), tr))
        files = {page.path: page.html for page in pages}
        for student, page in zip(marks.students, pages, strict=True):
            files[f"gradescope/{page.stem}/results.json"] = results_json(student, tr)
        if any(self._moodle_numbers):
            files[MOODLE_ZIP] = feedback_zip(self._for_moodle(pages))
        files[OVERVIEW] = overview(marks, pages, self._notes, tr)
        folder = OutputFolder(self._out, self._out / "replaced", self._say, tr)
        written = (path.relative_to(self._out).parts[0] for path in folder.update(files, _FILES))
        names = ", ".join(str(self._out / name) for name in sorted(set(written), reverse=True))
        self._say(printable(tr("Wrote {files}", files=names)))

    def _parts_in(self, event: StoredGames) -> list[Played | None]:
        parts = Championship(event, self._out, self._tr).parts()
        by_key = {each.student.id or each.student.name: each for each in parts}
        if absent := [each.name for each in self._marks.students if each.key not in by_key]:
            message = self._tr("Their pages have no championship, as they are not in it: {names}.")
            self._say(printable(message.format(names="; ".join(absent))))
        return [by_key.get(each.key) for each in self._marks.students]

    def _for_moodle(self, pages: Sequence[Page]) -> Iterator[FeedbackFile]:
        is_old = any("_assignsubmission_file_" in each.label for each in self._authors)
        lacking = []
        for author, numbers, page in zip(self._authors, self._moodle_numbers, pages, strict=True):
            for number in numbers:
                yield FeedbackFile(author.person.name, number, page.html, is_old)
            lacking += [author.person.name] if author.has_handed_in and not numbers else []
        if lacking:
            message = self._tr("Not in {file}, as Moodle's number for them is not known: {names}.")
            self._tell(message.format(file=MOODLE_ZIP, names="; ".join(lacking)))

    def _tell(self, note: str) -> None:
        self._notes.append(printable(note))
        self._say(printable(note))


def _on_the_platform(class_file: Path) -> dict[str, tuple[str, Person, bool, str]]:
    """What `enter` has kept of each `Author`, by their id or name."""
    known = {}
    folder = ClassFolder(class_file.parent, class_file.name)
    for entry in (each for each in folder.entries.values() if folder.kind_of(each)):
        name, student_id = folder.identity_of(entry)
        stated, has_handed_in = entry.stated or Person(), not folder.is_absent(entry)
        known[student_id or name] = entry.platform, stated, has_handed_in, entry.label
    return known
