"""A tournament's TOML file: settings at the top, then an `[[engine]]` table for each entrant."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from velha_gui.referee import settings
from velha_gui.referee.errors import Mistake
from velha_gui.referee.files import read_text
from velha_gui.referee.settings import Setting, Values
from velha_protocol.client import split_command
from velha_protocol.text import printable, quoted

_SHARED = settings.BOARD | settings.FOR_ALL | settings.EVENT | settings.TOURNAMENT


def read_tournament(path: Path) -> tuple[Values, list[Values]]:
    """The shared settings and each entrant's. Paths in the file start from the file's folder."""
    with _blaming(str(path)):
        top = _keys_as_flags(_load(path))
        tables = top.pop("engine", None)
        if tables is None:
            strays = "".join(f" (not {quoted(key)})" for key in top if key.startswith("engine"))
            raise ValueError(f"no entrants: give each an [[engine]] table{strays}")
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise ValueError("write [[engine]], with double brackets, above each entrant")
        shared = _values(top, _SHARED)
    if "openings" in shared:
        shared["openings"] = path.parent / shared["openings"]
    return shared, [_entrant(table, number, path) for number, table in enumerate(tables, start=1)]


def _load(path: Path) -> dict[str, Any]:
    text = read_text(path).replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        advice = ""
        if "“" in text or "”" in text:
            advice = '; write straight quotes ("), not curly ones'
        elif "\\" in str(error) or "hex" in str(error):
            advice = "; put a path with backslashes in single quotes"
        raise ValueError(f"not valid TOML: {error}{advice}") from None


def _entrant(table: dict[str, Any], number: int, path: Path) -> Values:
    name = f" ({printable(str(table['name']), 60)})" if "name" in table else ""
    with _blaming(f"{path}, engine {number}{name}"):
        table = _keys_as_flags(table)
        if misplaced := [key for key in table if key in _SHARED and key not in settings.FOR_ONE]:
            raise ValueError(f"{misplaced[0]} is for everybody: put it above the first [[engine]]")
        command = table.pop("command", None)
        values = _values(table, settings.FOR_ONE, "command")
        values["command"] = _command(command)
        values["folder"] = path.parent / values.get("folder", "")
        return values


def _command(command: object) -> list[str]:
    if isinstance(command, str | list) and all(isinstance(word, str) for word in command):
        return split_command(command)
    raise ValueError('it needs a command, as in command = "python3 bot.py"')


def _values(table: dict[str, Any], known: Mapping[str, Setting], *also: str) -> Values:
    options = _table(table.pop("options", {}), "options")
    limits = _keys_as_flags(_table(table.pop("limits", {}), "limits"))
    for keys, allowed in (limits, settings.LIMITS), (table, [*known, "options", "limits", *also]):
        if unknown := [key for key in keys if key not in allowed]:
            raise settings.unknown_key(unknown[0], allowed)
    if twice := sorted(limits.keys() & table.keys()):
        raise ValueError(f"{twice[0]} is given twice")
    texts = {key: _text(value, key) for key, value in (table | limits).items()}
    values: Values = settings.parse_settings(texts, known) | {"options": {}}
    for name, value in options.items():
        values["options"] |= settings.engine_option(name, _text(value, f"option {quoted(name)}"))
    return values


def _keys_as_flags(table: dict[str, Any]) -> dict[str, Any]:
    """`Opening_Plies` is `opening-plies`."""
    renamed: dict[str, Any] = {}
    for key, value in table.items():
        flag = key.lower().replace("_", "-")
        if flag in renamed:
            raise ValueError(f"{quoted(flag)} is given in two spellings")
        renamed[flag] = value
    return renamed


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key} needs a table, as in {key} = {{ name = value }}")
    return value


def _text(value: object, key: str) -> str:
    """The value as it would be typed on the command line."""
    if isinstance(value, list | dict):
        raise ValueError(f"{key} needs one value, not a list or a table")
    if isinstance(value, float) and value.is_integer():  # as in nodes = 1e6
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Mistake(f"{place}: {error}") from None
