"""The class file as `enter` keeps it: whatever the teacher has changed in it stays as it is.

`entries.json` holds each table as we last wrote it. What differs from that is the teacher's.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import tomlkit
from pydantic import BaseModel, Field
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from velha_gui.errors import Failure, Mistake
from velha_gui.referee.config.class_file import LEFT_OUT, class_text
from velha_gui.referee.config.settings import flag
from velha_protocol.files import read_text, replace_file
from velha_protocol.text import printable

CLASS_FILE = "class.toml"
ENGINE = "engine"
FORMAT = 1

_PROGRAM = ("command", "dialect")
_CROWDED = re.compile(r"^([^#\s].*\n)(?=\[\[)", re.MULTILINE)
_HEADING = """\
# A class, for `velha-referee check` and `velha-referee tournament`. Correct what you like:
# `velha-referee enter` keeps your changes when it is run again.
# To withdraw an entrant, delete its table. To enter one that was left out, mend its files and
# run `enter` again; or change its heading to [[engine]], and give it a command.

n = 4
"""


class Entry(BaseModel):
    name: str
    id: str
    folder: str
    digest: str = ""
    """Of the files as they were handed in."""
    is_tried: bool = False
    """Whether those files have been."""
    language: str = ""
    kind: str = ""
    """Of the table that we wrote: `ENGINE`, `LEFT_OUT`, or none yet."""
    table: dict[str, Any] = Field(default_factory=dict)


class _Ledger(BaseModel):
    format: int
    submissions: dict[str, Entry]


class Register:
    def __init__(self, folder: Path) -> None:
        self.path, self._ledger = folder / CLASS_FILE, folder / "entries.json"
        self.is_new = not self.path.exists()
        self.entries = self._read_ledger()
        try:
            self._document = tomlkit.parse(_HEADING if self.is_new else class_text(self.path))
        except (TOMLKitError, ValueError) as error:
            raise Mistake(printable(f"{self.path}: {error}")) from None
        for entry in self.entries.values() if self.is_new else ():
            entry.kind, entry.table, entry.is_tried = "", {}, False

    def set(self, settings: Mapping[str, object]) -> None:
        for key, value in settings.items():
            self._document[_spelling(self._document, key)] = value

    def kind_of(self, entry: Entry) -> str:
        """Under which heading its table stands now; empty if it has none."""
        return self._place(entry)[0]

    def table_of(self, entry: Entry) -> dict[str, Any]:
        kind, index = self._place(entry)
        return _plain(self._tables(kind)[index]) if kind else {}

    def write(self, entry: Entry, kind: str, program: Mapping[str, Any]) -> None:
        """Our new findings, less those on which the teacher has overruled us."""
        new = {"name": entry.name, "id": entry.id, "folder": entry.folder}
        new |= {"version": entry.digest[:8]} if entry.digest else {}
        new |= program
        (was, index), theirs = self._place(entry), self.table_of(entry)
        changed = {
            key for key in (*theirs, *entry.table) if theirs.get(key) != entry.table.get(key)
        } - {"version"}
        overruled = was and (was != entry.kind or (was == ENGINE and changed & {*_PROGRAM}))
        entry.kind, entry.table = kind, new
        if overruled:
            _replace(self._tables(was)[index], "version", new.get("version"))
            return
        table = self._tables(was)[index] if was else tomlkit.table()
        for key in dict.fromkeys((*new, *theirs)):
            if key not in changed and theirs.get(key) != new.get(key):
                _replace(table, key, new.get(key))
        if was != kind:
            if was:
                del self._tables(was)[index]
            self._append(kind, table)

    def save(self) -> None:
        ledger = _Ledger(format=FORMAT, submissions=self.entries)
        text = _CROWDED.sub(r"\1\n", tomlkit.dumps(self._document))
        replace_file(self.path, [text.rstrip("\n"), "\n"])
        replace_file(self._ledger, [ledger.model_dump_json(indent=2), "\n"])

    def _read_ledger(self) -> dict[str, Entry]:
        if not self._ledger.exists():
            return {}
        try:
            stored = json.loads(read_text(self._ledger))
            match stored:
                case {"format": int(version)} if version > FORMAT:
                    raise Failure(printable(f"{self._ledger} is from a newer Velha: upgrade"))
            return _Ledger.model_validate(stored).submissions
        except (ValueError, RecursionError):
            damaged = f"{self._ledger} is damaged: restore it, or choose another --out"
            raise Failure(printable(damaged)) from None

    def _place(self, entry: Entry) -> tuple[str, int]:
        """By its folder, or, if the teacher has pointed it elsewhere, by its id."""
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
        """Through text, since a table that was parsed remembers its old heading."""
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
    """A dialect's keys are dotted, so that they go with their table when its heading is changed."""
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
