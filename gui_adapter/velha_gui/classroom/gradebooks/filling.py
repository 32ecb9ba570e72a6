"""What goes into each cell of a worksheet, and what the teacher is told about the rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from velha_gui.classroom.gradebooks.cells import Cell
from velha_gui.classroom.gradebooks.matching import Match
from velha_gui.classroom.gradebooks.worksheet import Row, Worksheet, number_in
from velha_gui.classroom.marking.marks import Student
from velha_gui.language import N_, Phrase

_UNSETTLED = N_("Left empty, because a requirement is still unknown: {names}.")
_EMPTIED = N_(
    "Emptied, as the earlier mark no longer holds. Check it on the platform too: {names}."
)
_KEPT = N_("These have another grade, which stays unless you give --overwrite: {names}.")
_LOCKED = N_("The platform does not let these grades be changed: {names}.")
_NO_ROW = N_("Marked, but not found in the gradebook: {names}.")
_NO_MEMBER = N_("A member of these groups is not in the gradebook: {names}.")
_CONTESTED = N_("These fit the same row as another student, so correct their ids: {names}.")
_NO_MARK = N_("In the gradebook, but with no mark: {names}.")
_BY_NAME = N_("Found by the name alone, so check them: {names}.")
_NOTES = (_UNSETTLED, _EMPTIED, _KEPT, _LOCKED, _NO_ROW, _NO_MEMBER, _CONTESTED, _NO_MARK, _BY_NAME)


class Filling:
    def __init__(
        self,
        sheet: Worksheet,
        matched: Sequence[tuple[Student, Match]],
        earlier: Mapping[str, float],
        overwrite: bool,
    ) -> None:
        """`earlier` has the grades that we wrote before, by the number of their row."""
        self._sheet, self._earlier, self._overwrite = sheet, earlier, overwrite
        self.changes: dict[Cell, str] = {}
        self.ours = dict(earlier)
        """`earlier`, for the next time."""
        self.filled = 0
        """How many rows now hold their student's mark."""
        self._listed: dict[str, list[str]] = defaultdict(list)
        for student, match in matched:
            self._list_doubts(student, match)
            for row in match.rows:
                self._fill(row, student)
        taken = {row for _, match in matched for row in match.rows}
        for row in (row for row in sheet.rows if row not in taken):
            self._listed[_NO_MARK].append(row.label)
            self._take_back(row)

    def notes(self) -> Iterator[Phrase]:
        for note in _NOTES:
            if names := self._listed[note]:
                yield Phrase(note, {"names": "; ".join(names)})

    def _list_doubts(self, student: Student, match: Match) -> None:
        label = f"{student.name} ({student.id})" if student.id else student.name
        doubts = {
            _CONTESTED: match.is_contested,
            _NO_ROW: not (match.rows or match.is_contested),
            _NO_MEMBER: match.lacks_members,
            _BY_NAME: match.is_by_name and match.rows,
        }
        for note in (note for note, applies in doubts.items() if applies):
            self._listed[note].append(label)

    def _fill(self, row: Row, student: Student) -> None:
        held = row.grade.text
        if not student.is_settled:
            self._take_back(row)
            if not held or row.grade in self.changes:
                self._listed[_UNSETTLED].append(row.label)
            return
        grade = self._sheet.grade(min(student.mark / student.out_of, 1) if student.out_of else 0)
        if number_in(held) == number_in(grade):
            self.filled += 1
        elif row.is_locked:
            self._listed[_LOCKED].append(row.label)
        elif held and not (self._overwrite or self._is_ours(row)):
            self._listed[_KEPT].append(f"{row.label}: {held} ≠ {grade}")
        else:
            self.changes[row.grade], self.ours[row.number] = grade, number_in(grade) or 0
            self.filled += 1

    def _take_back(self, row: Row) -> None:
        """We gave this row a grade, but no longer stand by it."""
        if self._is_ours(row) and not row.is_locked:
            self.changes[row.grade] = ""
            self._listed[_EMPTIED].append(row.label)
            self.ours.pop(row.number, None)

    def _is_ours(self, row: Row) -> bool:
        held = number_in(row.grade.text)
        return held is not None and held == self._earlier.get(row.number)
