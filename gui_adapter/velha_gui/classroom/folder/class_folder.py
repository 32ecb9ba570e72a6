"""A class's entries and their tables. Whatever the teacher has changed in a table is kept.

`entries.json` holds each table as we last wrote it. What differs from that is the teacher's.
"""

import shutil
import tempfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path, PurePath
from typing import Any

import tomlkit
from msgspec import Struct, field

from velha_gui.authoring.check.findings import Findings
from velha_gui.classroom.folder.checks import Checks
from velha_gui.classroom.folder.document import Document, Listed, plain, set_key, text_in
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.classroom.submissions.labels import Person
from velha_gui.errors import Failure
from velha_gui.files import read_stored, write_stored
from velha_gui.referee.storage.folder import CHECKS
from velha_protocol.files import replace_file

ENTRIES = "entries.json"
FORMAT = 1


class _EntriesFile(Struct):
    format: int
    submissions: dict[str, Entry]
    roster: list[Person] = field(default_factory=list)
    driver: str = ""


class ClassFolder:
    def __init__(self, folder: Path, file_name: str = "class.toml") -> None:
        self.path, self._entries_file = folder / file_name, folder / ENTRIES
        self.is_new = not self.path.exists()
        stored = _EntriesFile(FORMAT, {})
        if self._entries_file.exists():
            remedy = "Restore it, or choose another --out."
            stored = read_stored(self._entries_file, FORMAT, _EntriesFile, remedy)
        self.entries, self.roster = stored.submissions, stored.roster
        self.driver = stored.driver
        """The path from this folder to the driver's, if the class has one."""
        self.document, self.checks = Document(self.path), Checks(folder / CHECKS)
        self._index: dict[str, Listed] | None = None
        for entry in self.entries.values():
            if entry.kind and not entry.checked_as:
                entry.checked_as = entry.name, entry.id
            if self.is_new:
                entry.kind, entry.table, entry.is_tried = "", {}, False

    def add(self, key: str, person: Person) -> Entry:
        """A new entry, which has no name, id or folder yet."""
        keys = (f"{key} #{number}" if number > 1 else key for number in count(1))
        entry = Entry("", "", "", stated=person)
        self.entries[next(each for each in keys if each not in self.entries)] = entry
        return entry

    def remove(self, key: str) -> None:
        if listed := self._locate(self.entries[key]):
            self.document.remove(listed)
            self.document.keep_comments(listed.table)
        self.checks.set(self.entries.pop(key), None)
        self._index = None

    def kind_of(self, entry: Entry) -> str:
        """Under which heading its table stands now; empty if it has none."""
        return listed.kind if (listed := self._locate(entry)) else ""

    def table_of(self, entry: Entry) -> dict[str, Any]:
        return plain(listed.table) if (listed := self._locate(entry)) else {}

    def identity_of(self, entry: Entry) -> tuple[str, str]:
        """Its name and id, as the teacher may have corrected them."""
        name, student_id = _identity(listed) if (listed := self._locate(entry)) else ("", entry.id)
        return name or entry.name, student_id

    def is_withdrawn(self, entry: Entry) -> bool:
        return bool(entry.kind) and not self.kind_of(entry)

    def is_absent(self, entry: Entry) -> bool:
        """Whether only the roster knows the student, and the teacher has added no program."""
        if entry.keys or not entry.stated or not entry.folder:
            return False
        return self.kind_of(entry) != ENGINE and not (self.path.parent / entry.folder).exists()

    def added_by_hand(self) -> list[tuple[str, str]]:
        """The name and id of each table that is no entry's."""
        ours = {id(each.table) for each in map(self._locate, self.entries.values()) if each}
        return [_identity(each) for each in self.document if id(each.table) not in ours]

    def rename(self, entry: Entry, name: str, student_id: str) -> None:
        """The table gets the new name and id, unless the teacher has corrected them."""
        listed = self._locate(entry)
        for key, value in ("name", name), ("id", student_id):
            if listed and entry.table and value != (ours := entry.table.get(key, "")):
                if text_in(listed.table, key) == ours:
                    set_key(listed.table, key, value or None)
                entry.table[key], self._index = value, None
        entry.name, entry.id = name, student_id

    def write(
        self, entry: Entry, kind: str, program: Mapping[str, Any], findings: Findings
    ) -> None:
        """Write the entry's table, but keep each key that the teacher has changed."""
        self.checks.set(entry, findings)
        new = {"name": entry.name} | ({"id": entry.id} if entry.id else {})
        new |= {"folder": entry.folder} | ({"version": entry.version} if entry.digest else {})
        new |= program
        listed, ours, theirs = self._locate(entry), entry.table, self.table_of(entry)
        is_overruled = listed and entry.is_overruled(listed.kind, theirs)
        entry.kind, entry.table = kind, new
        table = listed.table if listed else tomlkit.table()
        for key in ["version"] if is_overruled else dict.fromkeys((*new, *theirs)):
            is_ours = key == "version" or theirs.get(key, "") == ours.get(key, "")
            if is_ours and theirs.get(key) != new.get(key):
                set_key(table, key, new.get(key))
        if not listed or (listed.kind != kind and not is_overruled):
            if listed:
                self.document.remove(listed)
            self.document.append(kind, table)
            self._index = None

    def save(self) -> None:
        """The three files must agree, so all are written before any takes its place."""
        present = (each for each in self.entries.values() if not self.is_withdrawn(each))
        self.checks.follow([(each, self.identity_of(each)) for each in present])
        with tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".saving-") as scratch:
            paths = self.path, self._entries_file, self.path.with_name(CHECKS)
            new = [Path(scratch, path.name) for path in paths]
            try:
                replace_file(new[0], [self.document.text()])
                write_stored(new[1], _EntriesFile(FORMAT, self.entries, self.roster, self.driver))
                self.checks.write(new[2])
            except Failure as failure:
                raise Failure(failure.message.replace(scratch, str(self.path.parent))) from None
            for written, path in zip(new, paths, strict=True):
                shutil.move(written, path.resolve())

    def _locate(self, entry: Entry) -> Listed | None:
        """Its table, found by its folder or, if the teacher changed that, by its id or name."""
        if self._index is None:
            self._index = {}
            folders = {each.folder for each in self.entries.values()}
            for listed in self.document:
                folder = PurePath(text_in(listed.table, "folder"))
                ours = folders.intersection(each.as_posix() for each in (folder, *folder.parents))
                self._index.setdefault(ours.pop() if ours else _tag(*_identity(listed)), listed)
        if not entry.folder:
            return None
        return self._index.get(entry.folder) or self._index.get(_tag(entry.name, entry.id))


def _identity(listed: Listed) -> tuple[str, str]:
    return text_in(listed.table, "name"), text_in(listed.table, "id")


def _tag(name: str, student_id: str) -> str:
    return f"id {student_id}" if student_id else f"name {name}"
