"""Which rows of a worksheet are each student's. A doubtful match is no match.

Ids of different kinds can be equal by chance. In Moodle, for example, group 12 has nothing to do
with participant 12. So a name must never contradict an id.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from velha_gui.classroom.gradebooks.worksheet import MOODLE, Row, Worksheet
from velha_gui.classroom.submissions.labels import Person, are_similar, is_same_name, words
from velha_gui.classroom.submissions.roster import plain_id


class Author(NamedTuple):
    """A student or a group, as the class knows them."""

    person: Person
    """As in the class file."""
    platform: str = ""
    stated: Person = Person()
    """As in that platform's download."""
    has_handed_in: bool = True
    label: str = ""
    """The name of the submission in the download."""

    @property
    def names(self) -> list[str]:
        return [name for name in (self.person.name, self.stated.name) if words(name)]


class Match(NamedTuple):
    rows: list[Row]
    is_by_name: bool = False
    lacks_members: bool = False
    """Whether it is a group, and one of its ids is not in the sheet."""
    is_contested: bool = False
    """Whether another author fits one of its rows just as well. Then that row is nobody's."""


def match(authors: Sequence[Author], sheet: Worksheet) -> list[Match]:
    """One for each author, in their order."""
    finder = _Finder(sheet)
    matches = list(map(finder.by_id, authors))
    are_ids_known = any(each.rows for each in matches)
    for at, author in enumerate(authors):
        # If the sheet lacks an id of the kind that it has, a row with that name is a namesake's,
        # or the sheet is that of another assignment.
        is_of_its_kind = are_ids_known or author.platform == sheet.platform
        if not matches[at].rows and not (author.person.id and is_of_its_kind):
            matches[at] = finder.by_name(author)
    return _without_rivals(authors, matches)


def _without_rivals(authors: Sequence[Author], matches: list[Match]) -> list[Match]:
    """A row goes to one who handed in work, and then to one who has its id."""
    claims = defaultdict(list)
    ranks = [(a.has_handed_in, not m.is_by_name) for a, m in zip(authors, matches, strict=True)]
    for rank, each in zip(ranks, matches, strict=True):
        for row in each.rows:
            claims[row].append(rank)
    kept = []
    for rank, each in zip(ranks, matches, strict=True):
        rows = [row for row in each.rows if sum(other >= rank for other in claims[row]) == 1]
        kept.append(each._replace(rows=rows, is_contested=rows != each.rows))
    return kept


class _Finder:
    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        self._by_number: dict[str, list[Row]] = defaultdict(list)
        self._by_other_id: dict[str, list[Row]] = defaultdict(list)
        self._by_group: dict[str, list[tuple[str, Row]]] = defaultdict(list)
        self._by_name: dict[str, list[Row]] = defaultdict(list)
        for row in sheet.rows:
            self._by_number[plain_id(row.number)].append(row)
            for each in set(map(plain_id, row.ids)) - {""}:
                self._by_other_id[each].append(row)
            for group in filter(words, row.groups):
                self._by_group[_letters(group)].append((group, row))
            self._by_name[_in_any_order(row.name)].append(row)

    def by_id(self, author: Author) -> Match:
        own = [self._with_id(each, author) for each in sorted(author.person.ids)]
        if author.person.id != author.stated.id and any(own):  # the roster's, or the teacher's
            return _joined(own)
        if author.platform == self._sheet.platform:
            return Match(self._from_the_download(author))
        return _joined(own) if any(own) else Match(self._members(author.person.name))

    def by_name(self, author: Author) -> Match:
        rows = _of_one_student(self._named(author))
        return Match(rows, is_by_name=bool(rows))

    def _from_the_download(self, author: Author) -> list[Row]:
        name, rows = author.stated.name, self._by_number[plain_id(author.stated.id)]
        if author.platform != MOODLE:  # a Canvas group has its own name, and its sender's number
            return rows
        if (members := self._members(name)) and not any(is_same_name(name, r.name) for r in rows):
            return members
        return [row for row in rows if self._is_confirmed(row, author)]

    def _members(self, group: str) -> list[Row]:
        members = self._by_group[_letters(group)]
        return [row for _, row in members] if len({name for name, _ in members}) == 1 else []

    def _with_id(self, student_id: str, author: Author) -> list[Row]:
        numbered = self._by_number[plain_id(student_id)]
        if self._sheet.platform == MOODLE and (author.platform or self._sheet.may_have_groups):
            numbered = [row for row in numbered if self._is_confirmed(row, author)]
        rows = list(dict.fromkeys([*numbered, *self._by_other_id[plain_id(student_id)]]))
        if len(author.person.ids) == 1 and (named := self._named(author)):
            rows = [row for row in rows if row in named]
        return _of_one_student(rows)

    def _is_confirmed(self, row: Row, author: Author) -> bool:
        if any(words(name) == words(row.blind_name) for name in author.names):
            return True
        if not self._sheet.has_names:
            return author.platform == MOODLE and not self._sheet.may_have_groups
        return any(are_similar(name, row.name) for name in author.names)

    def _named(self, author: Author) -> list[Row]:
        found = (
            row
            for name in author.names
            for row in self._by_name[_in_any_order(name)]
            if is_same_name(name, row.name)
        )
        return list(dict.fromkeys(found))


def _joined(members: list[list[Row]]) -> Match:
    rows = list(dict.fromkeys(row for member in members for row in member))
    return Match(rows, lacks_members=any(members) and not all(members))


def _of_one_student(rows: Iterable[Row]) -> list[Row]:
    """A sheet that was pasted together may list a student twice."""
    rows = list(rows)
    return rows if len({row.number for row in rows}) == 1 else []


def _letters(name: str) -> str:
    """Moodle drops some punctuation when it makes a file name."""
    return "".join(words(name))


def _in_any_order(name: str) -> str:
    return "".join(sorted(_letters(name)))
