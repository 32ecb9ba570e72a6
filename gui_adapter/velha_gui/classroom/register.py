"""Whose is this submission: a student's whom the class already has, or a new one's?

Where that is not certain, and the teacher cannot be asked, it is a new student's. So one student's
work never replaces another's.
"""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.classroom.intake import Intake, Unpacked
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.submissions import labels
from velha_gui.classroom.submissions.archives import stem_of
from velha_gui.classroom.submissions.labels import LabelReader, Person
from velha_gui.classroom.submissions.roster import find_in
from velha_gui.classroom.submissions.submission import Submission
from velha_gui.language import Phrase
from velha_gui.referee.config.class_file import LEFT_OUT

_NUMBERED = re.compile(r" #\d+$")


class Register:
    def __init__(
        self,
        class_folder: ClassFolder,
        submissions: Sequence[Submission],
        download: str,
        intake: Intake,
        ask: Questions,
    ) -> None:
        self._class, self._download, self._intake, self._ask = class_folder, download, intake, ask
        self._met: list[Entry] = []
        """Those who have a submission in this download."""
        entries = class_folder.entries
        for key, entry in entries.items():
            entry.keys = entry.keys if entry.stated else [key]
        keys = [key for each in entries.values() if not each.platform for key in each.keys]
        keys += [each.key for each in submissions if not each.platform]
        logins = (each.login.lower() for each in class_folder.roster)
        self._reader = LabelReader((key for key in keys if not key.isdigit()), logins)
        ids = Counter(_NUMBERED.sub("", each.id) for each in entries.values())
        for entry in entries.values():
            self._read_again(entry, is_shared=ids[_NUMBERED.sub("", entry.id)] > 1)

    def entry_for(self, unpacked: Unpacked) -> Entry:
        submission = unpacked.submission
        person = submission.person or self._reader.person(submission.key)
        candidates = self._candidates(unpacked, person)
        certain = [each for each in candidates if self._is_certain(each, unpacked, person)]
        found = certain[0] if certain else None
        if not found and candidates and self._confirm(submission, candidates[0], person):
            found = candidates[0]
        for key, each in list(self._class.entries.items()):
            is_part = each is not found and not each.platform and key in submission.former_keys
            if found and is_part and self._class.kind_of(each) == LEFT_OUT:
                self._class.remove(key)  # Velha 0.1 took this file for another student
        return self._meet(found or self._class.add(submission.key, person), unpacked, person)

    def entry_named(self, student: str) -> Entry:
        """The teacher has said whose it is, by an id or a name."""
        for index in 1, 0:
            for entry in self._students():
                if self._class.identity_of(entry)[index].casefold() == student.casefold():
                    return entry
        person = LabelReader([student]).person(student)
        person = Person(id=student) if student.isdigit() else person
        person = find_in(self._class.roster, replace(person, id=person.id or student)) or person
        entry = self._class.add(student, person)
        entry.keys = [student]
        return entry

    def _students(self) -> list[Entry]:
        return [each for each in self._class.entries.values() if not self._class.is_absent(each)]

    def _candidates(self, unpacked: Unpacked, person: Person) -> list[Entry]:
        """Those with the same key, id or name, the likeliest first."""
        submission, ids = unpacked.submission, self._ids_of(person)

        def is_related(entry: Entry) -> bool:
            stated = entry.stated or Person()
            own = self._stored_ids(entry)
            is_namesake = not (ids and own) and labels.is_same_name(person.name, stated.name)
            return _has_key(entry, submission) or bool(ids & own) or is_namesake

        def doubts(entry: Entry) -> tuple[bool, ...]:
            is_known = self._has_had(entry, unpacked)
            has_key = _has_key(entry, submission)
            is_out = self._class.kind_of(entry) != ENGINE
            return not has_key, not is_known, entry.label != submission.label, is_out

        return sorted(filter(is_related, self._students()), key=doubts)

    def _ids_of(self, person: Person) -> set[str]:
        row = find_in(self._class.roster, person)
        return {each.casefold() for each in person.ids | (row.ids if row else set())}

    def _stored_ids(self, entry: Entry) -> set[str]:
        current = Person(id=self._class.identity_of(entry)[1])
        return {each.casefold() for each in current.ids | (entry.stated or current).ids}

    def _is_met(self, entry: Entry) -> bool:
        return any(each is entry for each in self._met)

    def _has_had(self, entry: Entry, unpacked: Unpacked) -> bool:
        is_repacked = bool(entry.contents) and entry.contents == unpacked.contents
        is_current = is_repacked or unpacked.is_current(entry)
        return is_current or (bool(entry.digest) and self._intake.was_replaced(unpacked, entry))

    def _is_certain(self, entry: Entry, unpacked: Unpacked, person: Person) -> bool:
        submission, stated = unpacked.submission, entry.stated or Person()
        names = [stated.name, *entry.former_names, self._class.identity_of(entry)[0]]
        is_known, has_key = self._has_had(entry, unpacked), _has_key(entry, submission)
        is_met = self._is_met(entry)
        if not submission.former_keys.isdisjoint(entry.keys):
            return True
        if has_key and submission.platform and person.id:  # the name may have been corrected
            return (is_known and not is_met) or any(
                labels.are_similar(person.name, each) for each in names
            )
        if has_key:
            is_sure = not is_met and (bool(person.id) or self._is_telling(submission, entry))
            return is_known or is_sure or (not entry.digest and entry.label == submission.label)
        has_id = bool(self._ids_of(person) & self._stored_ids(entry))
        is_alike = not stated.name or any(labels.are_alike(person.name, n) for n in names if n)
        return not is_met and (is_known or (has_id and is_alike))

    def _is_telling(self, submission: Submission, entry: Entry) -> bool:
        """Whether a label with no id names a student. Anybody may hand in a `minimax.py`."""
        if labels.is_common(submission.key) and not submission.platform:
            return submission.label != self._download == entry.download
        is_same_place = self._download == entry.download or labels.is_common(
            stem_of(self._download)
        )
        return not submission.is_loose or is_same_place

    def _confirm(self, submission: Submission, entry: Entry, person: Person) -> bool:
        is_rival = self._is_met(entry) and not _has_key(entry, submission)
        if is_rival and not labels.are_alike(person.name, (entry.stated or person).name):
            return False  # two students with one id, which `identities` reports
        fields = {"file": submission.label, "other": entry.label or entry.name}
        question = Phrase("Is {file} a newer submission of the student who sent {other}?", fields)
        remedy = Phrase("Both are listed. If they are one student, delete the older one's table.")
        return self._ask.yes_or_no(question, remedy)

    def _meet(self, entry: Entry, unpacked: Unpacked, person: Person) -> Entry:
        """Note the submission's key, and what it adds to what is known of the student."""
        submission, stated = unpacked.submission, entry.stated or person
        is_shorter = labels.own_words(person.name) < labels.own_words(stated.name)
        is_news = not (_has_key(entry, submission) or is_shorter or entry.platform)
        is_new_name = person.name not in ("", stated.name, *entry.former_names)
        if is_new_name and (submission.platform or is_news):
            entry.former_names.append(stated.name)
            stated = replace(stated, name=person.name)
        if person.id and (submission.platform or not stated.id):
            stated = replace(stated, id=person.id, login=person.login)
        entry.stated, entry.platform = stated, submission.platform or entry.platform
        entry.keys = list(dict.fromkeys([*entry.keys, submission.key]))
        entry.label = entry.label or submission.label
        self._met.append(entry)
        return entry

    def _read_again(self, entry: Entry, *, is_shared: bool) -> None:
        """What is known stays. But more labels, or a roster, may show an id or a login."""
        if not entry.keys or entry.platform:
            return
        read = self._reader.person(key := entry.keys[0])
        if entry.stated is None:  # Velha 0.1 numbered an id that two had, and put ids in names
            stored = Person(entry.name.removesuffix(f" ({entry.id[:20]})"), entry.id)
            entry.stated = read if is_shared and not key.isdigit() else stored
        if read.id and not entry.stated.id:
            entry.stated = read
        entry.stated = replace(entry.stated, login=read.login or entry.stated.login)


def _has_key(entry: Entry, submission: Submission) -> bool:
    return not {submission.key, *submission.former_keys}.isdisjoint(entry.keys)
