"""The folder that `enter` writes. Whatever the teacher has changed in its class file is kept.

`entries.json` holds each table as we last wrote it. What differs from that is the teacher's.
"""

import re
import shutil
import tempfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path, PurePath
from typing import Any

import tomlkit
from msgspec import Struct, field
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from velha_gui.authoring.check.findings import Findings, find, read_findings, update_findings
from velha_gui.classroom.entry import ENGINE, Entry
from velha_gui.classroom.submissions.labels import Person
from velha_gui.errors import Failure, InputError
from velha_gui.files import read_stored, write_stored
from velha_gui.referee.config.class_file import LEFT_OUT, class_text
from velha_gui.referee.config.settings import flag
from velha_gui.referee.storage.folder import CHECKS
from velha_protocol.files import replace_file
from velha_protocol.text import printable

FORMAT = 1

_NO_BLANK_LINE_BEFORE_TABLE = re.compile(r"^([^#\s].*\n)(?=\[\[)", re.MULTILINE)
_HEADING = """\
# A class, for `velha-referee check` and `velha-referee tournament`. Correct what you like:
# `velha-referee enter` keeps your changes when it is run again.
# To withdraw an entrant, delete its table. To enter one that was left out, mend its files and
# run `enter` again; or change its heading to [[engine]], and give it a command.

n = 4
"""


class _EntriesFile(Struct):
    format: int
    submissions: dict[str, Entry]
    roster: list[Person] = field(default_factory=list)


class ClassFolder:
    def __init__(self, folder: Path) -> None:
        self.path, self._entries_file = folder / "class.toml", folder / "entries.json"
        self.is_new = not self.path.exists()
        stored = _EntriesFile(FORMAT, {})
        if self._entries_file.exists():
            remedy = "Restore it, or choose another --out."
            stored = read_stored(self._entries_file, FORMAT, _EntriesFile, remedy)
        self.entries, self.roster = stored.submissions, stored.roster
        try:
            self._document = tomlkit.parse(
                _HEADING if self.is_new else class_text(self.path) + "\n"
            )
        except (TOMLKitError, ValueError) as error:
            raise InputError(printable(f"{self.path}: {error}")) from None
        self._places: dict[str, tuple[str, int]] | None = None
        self._findings = read_findings(folder / CHECKS)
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
        kind, index = self._locate(entry := self.entries[key])
        if kind:
            del self._tables(kind)[index]
        self._set_findings(entry, None)
        del self.entries[key]
        self._places = None

    def set(self, settings: Mapping[str, object]) -> None:
        for key, value in settings.items():
            self._document[_spelling(self._document, key)] = value

    def kind_of(self, entry: Entry) -> str:
        """Under which heading its table stands now; empty if it has none."""
        return self._locate(entry)[0]

    def table_of(self, entry: Entry) -> dict[str, Any]:
        kind, index = self._locate(entry)
        return _plain(self._tables(kind)[index]) if kind else {}

    def findings_of(self, entry: Entry) -> Findings | None:
        return find(self._findings, *entry.checked_as) if entry.checked_as else None

    def identity_of(self, entry: Entry) -> tuple[str, str]:
        """Its name and id, as the teacher may have corrected them."""
        kind, index = self._locate(entry)
        table = self._tables(kind)[index] if kind else {"name": entry.name, "id": entry.id}
        return _text(table, "name") or entry.name, _text(table, "id")

    def is_withdrawn(self, entry: Entry) -> bool:
        return bool(entry.kind) and not self.kind_of(entry)

    def is_absent(self, entry: Entry) -> bool:
        """Whether only the roster knows the student, and the teacher has added no program."""
        if entry.keys or not entry.stated or not entry.folder:
            return False
        return self.kind_of(entry) != ENGINE and not (self.path.parent / entry.folder).exists()

    def added_by_hand(self) -> list[tuple[str, str]]:
        """The name and id of each table that is no entry's."""
        ours = set(map(self._locate, self.entries.values()))
        tables = (table for place, table in self._all_tables() if place not in ours)
        return [(_text(table, "name"), _text(table, "id")) for table in tables]

    def rename(self, entry: Entry, name: str, student_id: str) -> None:
        """The table gets the new name and id, unless the teacher has corrected them."""
        kind, index = self._locate(entry)
        for key, value in ("name", name), ("id", student_id):
            if kind and entry.table and value != (ours := entry.table.get(key, "")):
                if _text(self._tables(kind)[index], key) == ours:
                    _replace(self._tables(kind)[index], key, value or None)
                entry.table[key] = value
        if entry.folder and (entry.name, entry.id) != (name, student_id):
            self._places = None
        entry.name, entry.id = name, student_id

    def write(
        self, entry: Entry, kind: str, program: Mapping[str, Any], findings: Findings
    ) -> None:
        """Write the entry's table, but keep each key that the teacher has changed."""
        self._set_findings(entry, findings)
        new = {"name": entry.name} | ({"id": entry.id} if entry.id else {})
        new |= {"folder": entry.folder}
        new |= {"version": entry.digest[:8]} if entry.digest else {}
        new |= program
        (was, index), theirs = self._locate(entry), self.table_of(entry)
        ours, overruled = entry.table, was and entry.is_overruled(was, theirs)
        entry.kind, entry.table = kind, new
        if overruled:
            _replace(self._tables(was)[index], "version", new.get("version"))
            return
        table = self._tables(was)[index] if was else tomlkit.table()
        for key in dict.fromkeys((*new, *theirs)):
            is_ours = key == "version" or theirs.get(key, "") == ours.get(key, "")
            if is_ours and theirs.get(key) != new.get(key):
                _replace(table, key, new.get(key))
        if was != kind:
            if was:
                del self._tables(was)[index]
            self._append(kind, table)

    def save(self) -> None:
        """The three files must agree, so all are written before any takes its place."""
        self._rename_findings()
        self._drop_empty_headings()
        text = _NO_BLANK_LINE_BEFORE_TABLE.sub(r"\1\n", tomlkit.dumps(self._document))
        with tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".saving-") as scratch:
            paths = self.path, self._entries_file, self.path.with_name(CHECKS)
            new = [Path(scratch, path.name) for path in paths]
            try:
                replace_file(new[0], [text.rstrip("\n"), "\n"])
                write_stored(new[1], _EntriesFile(FORMAT, self.entries, self.roster))
                update_findings(new[2], self._findings)
            except Failure as failure:
                raise Failure(failure.message.replace(scratch, str(self.path.parent))) from None
            for written, path in zip(new, paths, strict=True):
                shutil.move(written, path.resolve())

    def _set_findings(self, entry: Entry, findings: Findings | None) -> None:
        old = self.findings_of(entry)
        self._findings = [each for each in self._findings if each is not old]
        entry.checked_as = (findings.name, findings.id or "") if findings else None
        if findings:
            self._findings = [
                each for each in self._findings if not find([findings], each.name, each.id)
            ]
            self._findings.append(findings)

    def _rename_findings(self) -> None:
        """Findings follow a corrected name or id, or the feedback would take them for another's."""
        renamed, claimed = [], [each.checked_as for each in self.entries.values()]
        for entry in self.entries.values():
            name, student_id = identity = self.identity_of(entry)
            is_found_by_id = student_id and entry.checked_as == (entry.name, student_id)
            is_found = entry.checked_as == identity or (is_found_by_id and entry.kind == ENGINE)
            if not is_found and not self.is_withdrawn(entry):
                # `check` may have run since the correction.
                newer = [each for each in self._findings if (each.name, each.id or "") == identity]
                if (
                    own := newer[0]
                    if newer and identity not in claimed
                    else self.findings_of(entry)
                ):
                    renamed.append((entry, replace(own, name=name, id=student_id or None)))
        for entry, _ in renamed:
            self._set_findings(entry, None)
        for entry, findings in renamed:
            self._set_findings(entry, findings)

    def _locate(self, entry: Entry) -> tuple[str, int]:
        """Its table's heading and index, found by folder or, if the teacher changed that, by id."""
        if self._places is None:
            self._places = {}
            folders = {each.folder for each in self.entries.values()}
            for place, table in self._all_tables():
                folder = PurePath(_text(table, "folder"))
                ours = folders.intersection(each.as_posix() for each in (folder, *folder.parents))
                other = _id_or_name(_text(table, "name"), _text(table, "id"))
                self._places.setdefault(min(ours, default=other), place)
        by_id = self._places.get(_id_or_name(entry.name, entry.id)) if entry.folder else None
        return self._places.get(entry.folder) or by_id or ("", 0)

    def _all_tables(self) -> list[tuple[tuple[str, int], Table]]:
        kinds = ENGINE, LEFT_OUT
        return [
            ((kind, at), table) for kind in kinds for at, table in enumerate(self._tables(kind))
        ]

    def _tables(self, kind: str) -> Any:
        return self._document.get(_spelling(self._document, kind), [])

    def _drop_empty_headings(self) -> None:
        for empty in (each for each in (ENGINE, LEFT_OUT) if not self._tables(each)):
            self._document.pop(_spelling(self._document, empty), None)  # or it becomes `= []`

    def _append(self, kind: str, table: Table) -> None:
        """Add the table as text, because a table that tomlkit parsed keeps its old heading."""
        self._drop_empty_headings()
        heading = _spelling(self._document, kind)
        text = f"[[{heading}]]\n{table.as_string().strip()}\n"
        if self._tables(kind):  # parsing the whole file again would be slow in a large class
            parsed: Any = tomlkit.parse(text)[heading]
            self._tables(kind).append(parsed[0])
        else:
            self._document = tomlkit.parse(f"{tomlkit.dumps(self._document).rstrip()}\n\n{text}")
        self._places = None


def _id_or_name(name: str, student_id: str) -> str:
    return f"id {student_id}" if student_id else f"name {name}"


def _text(table: Mapping[str, Any], key: str) -> str:
    return " ".join(str(table.get(key if key in table else _spelling(table, key), "")).split())


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if flag(each) == key), key)


def _plain(table: Table) -> dict[str, Any]:
    return {flag(key): value for key, value in table.unwrap().items()}


def _replace(table: Table, key: str, value: Any) -> None:
    """A dialect is written with dotted keys, which stay in the table if its heading changes."""
    if isinstance(value, str) and isinstance(table.get(_spelling(table, key)), str):
        table[_spelling(table, key)] = value  # in its place, and with its comment
        return
    table.pop(_spelling(table, key), None)
    if isinstance(value, dict) and value:
        for name, each in value.items():
            table.append(tomlkit.key([key, name]), _inline(each))
    elif value is not None:
        table[key] = _inline(value)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
