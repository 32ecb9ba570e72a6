"""The folder that `enter` writes. Whatever the teacher has changed in its class file is kept.

`entries.json` holds each table as we last wrote it. What differs from that is the teacher's.
"""

import re
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import tomlkit
from msgspec import Struct, field
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from velha_gui.errors import InputError
from velha_gui.files import read_stored, write_stored
from velha_gui.referee.config.class_file import LEFT_OUT, class_text
from velha_gui.referee.config.settings import flag
from velha_protocol.files import replace_file
from velha_protocol.text import printable

ENGINE = "engine"
FORMAT = 1

_NO_BLANK_LINE_BEFORE_TABLE = re.compile(r"^([^#\s].*\n)(?=\[\[)", re.MULTILINE)
_HEADING = """\
# A class, for `velha-referee check` and `velha-referee tournament`. Correct what you like:
# `velha-referee enter` keeps your changes when it is run again.
# To withdraw an entrant, delete its table. To enter one that was left out, mend its files and
# run `enter` again; or change its heading to [[engine]], and give it a command.

n = 4
"""


class Entry(Struct):
    name: str
    id: str
    folder: str
    digest: str = ""
    """A checksum of the files as they were handed in."""
    is_tried: bool = False
    """Whether those files have been built and tried."""
    language: str = ""
    kind: str = ""
    """The heading of the table that we wrote: `ENGINE`, `LEFT_OUT`, or none yet."""
    table: dict[str, Any] = field(default_factory=dict)

    def is_overruled(self, kind: str, table: Mapping[str, Any]) -> bool:
        """Whether the teacher has changed the heading or the program of the table that we wrote."""
        is_corrected = any(table.get(key) != self.table.get(key) for key in ("command", "dialect"))
        return kind != self.kind or (kind == ENGINE and is_corrected)


class _EntriesFile(Struct):
    format: int
    submissions: dict[str, Entry]


class ClassFolder:
    def __init__(self, folder: Path) -> None:
        self.path, self._entries_file = folder / "class.toml", folder / "entries.json"
        self.is_new = not self.path.exists()
        self.entries: dict[str, Entry] = {}
        if self._entries_file.exists():
            remedy = "Restore it, or choose another --out."
            self.entries = read_stored(self._entries_file, FORMAT, _EntriesFile, remedy).submissions
        try:
            self._document = tomlkit.parse(_HEADING if self.is_new else class_text(self.path))
        except (TOMLKitError, ValueError) as error:
            raise InputError(printable(f"{self.path}: {error}")) from None
        for entry in self.entries.values() if self.is_new else ():
            entry.kind, entry.table, entry.is_tried = "", {}, False

    def set(self, settings: Mapping[str, object]) -> None:
        for key, value in settings.items():
            self._document[_spelling(self._document, key)] = value

    def kind_of(self, entry: Entry) -> str:
        """Under which heading its table stands now; empty if it has none."""
        return self._locate(entry)[0]

    def table_of(self, entry: Entry) -> dict[str, Any]:
        kind, index = self._locate(entry)
        return _plain(self._tables(kind)[index]) if kind else {}

    def identity_of(self, entry: Entry) -> tuple[str, str]:
        """Its name and id, as the teacher may have corrected them."""
        table = self.table_of(entry)
        return str(table.get("name", entry.name)), str(table.get("id", entry.id))

    def write(self, entry: Entry, kind: str, program: Mapping[str, Any]) -> None:
        """Write the entry's table, but keep each key that the teacher has changed."""
        new = {"name": entry.name, "id": entry.id, "folder": entry.folder}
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
            is_ours = key == "version" or theirs.get(key) == ours.get(key)
            if is_ours and theirs.get(key) != new.get(key):
                _replace(table, key, new.get(key))
        if was != kind:
            if was:
                del self._tables(was)[index]
            self._append(kind, table)

    def save(self) -> None:
        text = _NO_BLANK_LINE_BEFORE_TABLE.sub(r"\1\n", tomlkit.dumps(self._document))
        replace_file(self.path, [text.rstrip("\n"), "\n"])
        write_stored(self._entries_file, _EntriesFile(FORMAT, self.entries))

    def _locate(self, entry: Entry) -> tuple[str, int]:
        """Its table's heading and index, found by folder or, if the teacher changed that, by id."""
        tables = [
            (kind, index, _plain(table))
            for kind in (ENGINE, LEFT_OUT)
            for index, table in enumerate(self._tables(kind))
        ]
        for kind, index, table in tables:
            if PurePath(str(table.get("folder", ""))).is_relative_to(entry.folder):
                return kind, index
        same_id = ((kind, at) for kind, at, table in tables if str(table.get("id")) == entry.id)
        return next(same_id, ("", 0))

    def _tables(self, kind: str) -> Any:
        return self._document.get(_spelling(self._document, kind), [])

    def _append(self, kind: str, table: Table) -> None:
        """Add the table as text, because a table that tomlkit parsed keeps its old heading."""
        for empty in (each for each in (ENGINE, LEFT_OUT) if not self._tables(each)):
            self._document.pop(_spelling(self._document, empty), None)  # or it becomes `= []`
        text = tomlkit.dumps(self._document).rstrip("\n")
        heading = _spelling(self._document, kind)
        self._document = tomlkit.parse(f"{text}\n\n[[{heading}]]\n{table.as_string().strip()}\n")


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if flag(each) == key), key)


def _plain(table: Table) -> dict[str, Any]:
    return {flag(key): value for key, value in table.unwrap().items()}


def _replace(table: Table, key: str, value: Any) -> None:
    """A dialect is written with dotted keys, which stay in the table if its heading changes."""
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
