"""The teacher's gradebook file: reading it, filling it in, and keeping what it was before."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec import Struct, field

from velha_gui.classroom.gradebooks.canvas import ASSIGNMENT, read_export
from velha_gui.classroom.gradebooks.cells import SEPARATORS, CsvFile
from velha_gui.classroom.gradebooks.filling import Filling
from velha_gui.classroom.gradebooks.matching import Match
from velha_gui.classroom.gradebooks.moodle import read_worksheet
from velha_gui.classroom.gradebooks.worksheet import CANVAS, Unusable, Worksheet
from velha_gui.classroom.marking.marks import Student
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.submissions.labels import words
from velha_gui.errors import Failure, InputError
from velha_gui.files import read_stored, write_stored
from velha_gui.language import Phrase
from velha_protocol.files import replace_file
from velha_protocol.text import printable, quoted

LEDGER = ".velha-gradebook.json"
FORMAT = 1
ORIGINALS = "originals"
MAX_MEGABYTES = 8
MAX_CELLS = 1_000_000

_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How the files of Excel and LibreOffice begin."""
_NEITHER = (
    "it is neither Moodle's grading worksheet for an assignment with points, nor the export of "
    "Canvas's gradebook. Give the CSV file as you downloaded it, with its columns in order"
)


class _Ledger(Struct):
    format: int
    grades: dict[str, dict[str, float]] = field(default_factory=dict)
    """What we wrote, by the heading of the column and the number of the row."""
    digest: str = ""
    """A checksum of the file that we wrote last."""


class Gradebook:
    """Make it before the marking, so that a wrong file is refused at once."""

    def __init__(self, path: Path, out: Path, ask: Questions, assignment: str = "") -> None:
        """`out` is the folder of the marks. `assignment` is a title or number, for Canvas."""
        self._path, self._out, self._ask, self._assignment = path, out, ask, assignment
        self._ledger = _Ledger(FORMAT)
        if (out / LEDGER).exists():
            self._ledger = read_stored(out / LEDGER, FORMAT, _Ledger, "Delete it.")
        self.read()

    def read(self) -> Worksheet:
        """The sheet as it is now. The teacher may have saved it again during the marking."""
        try:
            with self._path.open("rb") as file:
                self._data = file.read((MAX_MEGABYTES << 20) + 1)
            self._file, self._sheet = self._recognise()
        except (OSError, Unusable) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(printable(f"cannot fill in {self._path}: {cause}")) from None
        return self._sheet

    def fill(self, matched: Sequence[tuple[Student, Match]], overwrite: bool) -> list[Phrase]:
        """Write the marks into the sheet that was read last. Returns what to tell the teacher."""
        sheet, ledger = self._sheet, self._ledger
        if not any(match.rows or match.is_contested for _, match in matched):
            raise InputError(
                f"no student of this class is in {printable(str(self._path))}, so it is left as it "
                "was. Download this assignment's gradebook, or correct the ids in the class file"
            )
        filling = Filling(sheet, matched, ledger.grades.get(sheet.assignment, {}), overwrite)
        notes = [*filling.notes(), *self._doubts_about_the_form()]
        if filling.changes:
            filled = self._file.with_cells(filling.changes)
            try:
                if sha256(self._data).hexdigest() != ledger.digest:
                    kept = {"path": str(self._keep_original())}
                    notes.insert(0, Phrase("The file as it was is kept as {path}.", kept))
                replace_file(self._path, filled, self._path.stat().st_mode & 0o777)
            except OSError as error:
                raise Failure(printable(f"cannot write {self._path}: {error.strerror}")) from None
            ledger.grades[sheet.assignment] = filling.ours
            ledger.digest = sha256(filled).hexdigest()
            write_stored(self._out / LEDGER, ledger)
        done = Phrase(
            "{file} has the marks of {count} of its {rows} students, under “{column}”, "
            "out of {maximum}.",
            {
                "file": str(self._path),
                "count": filling.filled,
                "rows": len(sheet.rows),
                "column": sheet.assignment,
                "maximum": sheet.maximum,
            },
        )
        return [done, *notes]

    def _recognise(self) -> tuple[CsvFile, Worksheet]:
        if len(self._data) > MAX_MEGABYTES << 20:
            raise Unusable(f"it is larger than the limit of {MAX_MEGABYTES} MB")
        if self._data.startswith(_WORKBOOKS):
            raise Unusable("it is a workbook or a zip, and the platforms take only CSV")
        if max(map(self._data.count, f"{SEPARATORS}\r\n".encode())) > MAX_CELLS:
            raise Unusable(f"it has more than the limit of {MAX_CELLS:,} cells")
        for separator in SEPARATORS:
            try:
                file = CsvFile(self._data, separator)
            except UnicodeError:
                break
            if sheet := read_export(file.lines, self._choose) or read_worksheet(file.lines):
                return file, sheet
        raise Unusable(_NEITHER)

    def _choose(self, headings: list[str]) -> str:
        """A guess could put the marks under another assignment, so none is made."""
        used = [each for each in headings if each in self._ledger.grades]
        known = used if len(headings) > 1 else headings
        wanted = self._assignment or (known[0] if len(known) == 1 else "")
        listed = "; ".join(headings)
        while len(found := _called(wanted, headings)) != 1:
            if self._assignment or not (wanted := self._ask.text(_which(listed))):
                raise Unusable(_unclear(self._assignment, found, listed))
        self._assignment = found[0]
        return found[0]

    def _keep_original(self) -> Path:
        folder, name = self._out / ORIGINALS, self._path
        names = (f"{name.stem}.{n}{name.suffix}" if n > 1 else name.name for n in count(1))
        for place in (
            folder / each for each in names if (folder / each).resolve() != name.resolve()
        ):
            if not place.exists() or place.read_bytes() == self._data:
                break
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(place, self._data, name.stat().st_mode & 0o777)
        return place

    def _doubts_about_the_form(self) -> Iterator[Phrase]:
        usual = ",;" if self._sheet.platform == CANVAS else ","
        is_utf8 = (
            self._data.isascii() and b"\0" not in self._data
        ) or self._file.encoding == "utf-8"
        if self._file.separator not in usual or not is_utf8:
            yield Phrase(
                "The file does not have the platform's usual encoding and separator. If the "
                "platform refuses it, download it again, and run this command again."
            )


def _which(listed: str) -> Phrase:
    return Phrase("The gradebook has these assignments: {names}. Which is it?", {"names": listed})


def _called(wanted: str, headings: list[str]) -> list[str]:
    """The assignments with this heading, or else this number, or else this title."""
    parts = {each: match for each in headings if (match := ASSIGNMENT.fullmatch(each))}
    for part in 0, "id", "title":
        if found := [each for each in parts if words(parts[each][part]) == words(wanted) != ()]:
            return found
    return []


def _unclear(wanted: str, found: list[str], listed: str) -> str:
    problem = f"it has no assignment {quoted(wanted)}" if wanted else "it has several assignments"
    if found:
        problem = f"it has several assignments called {quoted(wanted)}"
    return f"{problem}. Give --assignment with the title or the number of one of these: {listed}"
