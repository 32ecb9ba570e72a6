"""Each student's name and id.

The teacher's word in the class file counts most, then the roster, the platform, and last a label.
An id that two submissions claim is never shared or numbered: the teacher is asked, or is told.
"""

import re
from collections import defaultdict
from itertools import count
from pathlib import PurePath

from msgspec.structs import replace

from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import Entry
from velha_gui.classroom.names import file_stem, fitted
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.submissions.labels import Person, are_alike, are_similar, public_name
from velha_gui.classroom.submissions.roster import find_in, is_same_id
from velha_gui.entrants.names import LONGEST_NAME
from velha_gui.language import Language, Phrase

_MOST_QUESTIONS_FOR_ONE_ID = 4
"""If more have the same number, it is that of the course, and nobody has given an id."""


def settle_identities(class_folder: ClassFolder, ask: Questions, tr: Language) -> None:
    """Give each entry its name, id and folder. The roster's other students get an entry too."""
    entries = class_folder.entries
    students = {key: each for key, each in entries.items() if not class_folder.is_absent(each)}
    own = {key: _own_claim(each, class_folder) for key, each in students.items()}
    people = {key: find_in(class_folder.roster, each) or each for key, each in own.items()}
    active = {key for key, each in students.items() if not class_folder.is_withdrawn(each)}
    claims = defaultdict(list)
    for key in (key for key in students if key in active and people[key].id):
        claims[people[key].id.casefold()].append(key)
    for keys in (keys for keys in claims.values() if len(keys) > 1):
        _settle_clash(keys, own, people, class_folder, ask)
    _tell_of_gaps({key: each for key, each in people.items() if key in active}, class_folder, ask)
    for key in (key for key in students if key in active and people[key] in class_folder.roster):
        _tell_of_disagreement(students[key], own[key], people[key], ask)
    people = {key: replace(each, name=each.name or own[key].name) for key, each in people.items()}
    people |= _absent_students(list(people.values()), class_folder)
    _apply({key: each for key, each in people.items() if key in entries}, class_folder, tr)


def _own_claim(entry: Entry, class_folder: ClassFolder) -> Person:
    stated, student_id = entry.stated or Person(), class_folder.identity_of(entry)[1]
    return stated if student_id in ("", entry.id) else Person(stated.name, student_id)


def _settle_clash(
    keys: list[str],
    own: dict[str, Person],
    people: dict[str, Person],
    class_folder: ClassFolder,
    ask: Questions,
) -> None:
    """The id stays with the one who has it already, or else with the one that the roster names."""
    entries, wanted = class_folder.entries, people[keys[0]]
    holders = [key for key in keys if class_folder.identity_of(entries[key])[1] == wanted.id]
    if wanted in class_folder.roster:
        named = [key for key in keys if are_alike(own[key].name, wanted.name)]
        exact = [key for key in named if own[key].id == wanted.id]
        holders = next((each for each in (named, holders, exact) if len(each) == 1), [])
    others = [key for key in keys if [key] != holders]
    for key in others:
        is_other_id = own[key].id.casefold() != wanted.id.casefold()
        people[key] = own[key] if is_other_id else replace(own[key], id="")
    fields = {"id": wanted.id, "files": ", ".join(_label(entries[key]) for key in keys)}
    clash = Phrase("More than one submission has the id {id}: {files}.", fields)
    for key in (key for key in others if not people[key].id):
        if len(keys) <= _MOST_QUESTIONS_FOR_ONE_ID:
            question = Phrase(
                "What is the id of {file}? (Enter: none)", {"file": _label(entries[key])}
            )
            taken, preface = {each.id for each in people.values()} - {""}, clash
            while (answer := ask.text(preface, question)) in taken:
                preface = Phrase("Another student has the id {id}.", {"id": answer})
            if answer:
                entries[key].stated = person = Person(own[key].name, answer)
                people[key] = find_in(class_folder.roster, Person(id=answer)) or person
    if not all(people[key].id for key in others):
        ask.leave_open(clash)


def _tell_of_gaps(people: dict[str, Person], class_folder: ClassFolder, ask: Questions) -> None:
    def labels_of(keys: list[str]) -> dict[str, str]:
        return {"files": ", ".join(_label(class_folder.entries[key]) for key in keys)}

    listed = {each for row in class_folder.roster for each in row.ids}
    unlisted = [key for key, each in people.items() if each.id and listed.isdisjoint(each.ids)]
    if listed and unlisted:
        ask.tell(Phrase("Not in the roster: {files}.", labels_of(unlisted)))
    if unknown := [key for key, each in people.items() if not _id(each)]:
        remedy = Phrase("Write each id in the class file, or give --roster.")
        ask.tell(Phrase("No id is known for: {files}.", labels_of(unknown)), remedy)


def _tell_of_disagreement(entry: Entry, own: Person, listed: Person, ask: Questions) -> None:
    """A mistyped id in a label would give one student's grade to another."""
    if entry.platform or own.login or not own.id:
        return
    is_named = len(own.name) > 2 and listed.name
    is_other_name = is_named and not (
        are_alike(own.name, listed.name) or are_similar(own.name, listed.name)
    )
    if is_other_name or not is_same_id(own.id, listed.id):
        fields = {"file": _label(entry), "name": listed.name, "id": listed.id}
        message = Phrase("By the roster, {file} is from {name}, with the id {id}.", fields)
        ask.leave_open(message, Phrase("If that is wrong, correct the class file."))


def _absent_students(present: list[Person], class_folder: ClassFolder) -> dict[str, Person]:
    """Make sure that the entries without a submission are those that the roster calls for."""
    ids = {each for person in present for each in person.ids}
    ids |= {student_id for _, student_id in class_folder.added_by_hand()}
    absent = {f"roster {row.id}": row for row in class_folder.roster if ids.isdisjoint(row.ids)}
    for key, entry in list(class_folder.entries.items()):
        if class_folder.is_absent(entry) and key not in absent:
            class_folder.remove(key)
    for key, row in absent.items():
        if key not in class_folder.entries:
            class_folder.add(key, row)
    return absent


def _apply(people: dict[str, Person], class_folder: ClassFolder, tr: Language) -> None:
    """A name that still fits stays, so that nobody is renamed when a namesake comes."""
    entries = class_folder.entries
    names = {key: fitted(_name(each)) for key, each in people.items()}
    changed = [key for key, name in names.items() if not _fits(entries[key], name)]
    taken = {name.casefold() for name, _ in class_folder.added_by_hand()}
    for key, entry in entries.items():
        if key not in changed or class_folder.identity_of(entry)[0] != entry.name:
            taken.add(class_folder.identity_of(entry)[0].casefold())
    for key, person in people.items():
        entry, name = entries[key], entries[key].name
        if key in changed:
            is_corrected = class_folder.identity_of(entry)[0] != entry.name
            shown = f"{names[key]} ({person.id})".casefold()
            name = _free_name(names[key], set() if is_corrected else {*taken, shown}, tr)
            taken.add(name.casefold())
        is_corrected = class_folder.identity_of(entry)[1] not in ("", entry.id)
        class_folder.rename(entry, name, entry.id if is_corrected else _id(person))
        if not entry.folder:
            folders = {PurePath(each.folder).name for each in entries.values()}
            entry.folder = f"entries/{file_stem(f'{entry.name} {entry.id}', folders)}"


def _name(person: Person) -> str:
    """Others see it, so it must not show the student's id."""
    name = public_name(person.name)
    for each in person.ids:
        if len(each) > 2 and each != name:
            name = public_name(re.sub(rf"\(?(?<!\w){re.escape(each)}(?!\w)\)?", " ", name))
    return name


def _id(person: Person) -> str:
    """One that is too long for the class file is left out, since a part of it is nobody's id."""
    return person.id if fitted(person.id) == person.id else ""


def _fits(entry: Entry, name: str) -> bool:
    numbered = rf"{re.escape(name[: LONGEST_NAME - 6])} \(\d{{1,3}}\)" if name else r"\w+ \d{1,3}"
    shows_id = entry.name.endswith(f"({entry.id})")
    return entry.name == name != "" or bool(re.fullmatch(numbered, entry.name) and not shows_id)


def _free_name(name: str, taken: set[str], tr: Language) -> str:
    """Namesakes are `Ana Silva` and `Ana Silva (2)`. One with no name is `Student 1`."""
    nobody = tr("Student")
    for number in count(1):
        numbered = f"{name[: LONGEST_NAME - 6]} ({number})" if number > 1 else name
        if (free := numbered if name else f"{nobody} {number}").casefold() not in taken:
            break
    return free


def _label(entry: Entry) -> str:
    return entry.label or entry.name
