"""The class file as a document, which is edited without losing its comments and spellings."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from velha_gui.classroom.folder.entry import ENGINE
from velha_gui.errors import InputError
from velha_gui.referee.config.class_file import LEFT_OUT, class_text
from velha_gui.referee.config.settings import EventSettings, flag
from velha_protocol.text import printable

_NO_BLANK_LINE_BEFORE_TABLE = re.compile(r"^([^#\s].*\n)(?=\[\[)", re.MULTILINE)
_HEADING = """\
# A class, for `velha-referee check` and `velha-referee tournament`. Correct what you like:
# `velha-referee enter` keeps your changes when it is run again.
# To withdraw an entrant, delete its table. To enter one that was left out, mend its files and
# run `enter` again; or change its heading to [[engine]], and give it a command.

n = 4
"""


class Listed(NamedTuple):
    """One entrant's table, and the heading under which it stands."""

    kind: str
    table: Table


class Document:
    def __init__(self, path: Path) -> None:
        try:
            self._toml = tomlkit.parse(f"{class_text(path)}\n" if path.exists() else _HEADING)
        except (TOMLKitError, ValueError) as error:
            raise InputError(printable(f"{path}: {error}")) from None

    def __iter__(self) -> Iterator[Listed]:
        return (Listed(kind, table) for kind in (ENGINE, LEFT_OUT) for table in self._tables(kind))

    def set(self, settings: Mapping[str, object]) -> None:
        for key, value in settings.items():
            self._toml[_spelling(self._toml, key)] = value

    def set_boards(self, settings: EventSettings) -> None:
        """The file names its boards by `n` or by `game`, never by both."""
        key, other = ("game", "n") if settings.game else ("n", "game")
        sizes = [board.k for board in settings.boards]
        boards = [str(board).removeprefix("game=") for board in settings.game] or sizes
        self._toml.pop(_spelling(self._toml, other), None)
        self.set({key: boards[0] if len(boards) == 1 else boards})

    def append(self, kind: str, table: Table) -> None:
        """Add the table as text, because a table that tomlkit parsed keeps its old heading."""
        heading = _spelling(self._toml, kind)
        text = f"[[{heading}]]\n{table.as_string().strip()}\n"
        if self._tables(kind):  # parsing the whole file again would be slow in a large class
            parsed: Any = tomlkit.parse(text)[heading]
            self._tables(kind).append(parsed[0])
        else:
            self._toml = tomlkit.parse(f"{self.text()}\n{text}")

    def remove(self, listed: Listed) -> None:
        tables = self._tables(listed.kind)
        del tables[next(at for at, table in enumerate(tables) if table is listed.table)]

    def keep_comments(self, removed: Table) -> None:
        """A comment below a table may be about the next one. Such lines go to the file's end."""
        lines = removed.as_string().splitlines()
        if comments := "\n".join(line for line in lines if line.lstrip().startswith("#")):
            self._toml = tomlkit.parse(f"{self.text()}\n{comments}\n")

    def text(self) -> str:
        for empty in (each for each in (ENGINE, LEFT_OUT) if not self._tables(each)):
            self._toml.pop(_spelling(self._toml, empty), None)  # or it becomes `= []`
        text = _NO_BLANK_LINE_BEFORE_TABLE.sub(r"\1\n", tomlkit.dumps(self._toml))
        return text.rstrip("\n") + "\n"

    def _tables(self, kind: str) -> Any:
        return self._toml.get(_spelling(self._toml, kind), [])


def text_in(table: Mapping[str, Any], key: str) -> str:
    return " ".join(str(table.get(key if key in table else _spelling(table, key), "")).split())


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if flag(each) == key), key)


def plain(table: Table) -> dict[str, Any]:
    return {flag(key): value for key, value in table.unwrap().items()}


def set_key(table: Table, key: str, value: Any) -> None:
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
