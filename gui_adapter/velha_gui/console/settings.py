"""A dialect as a class file's table, and as the arguments of `velha-adapter`."""

import difflib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from velha_gui.console.dialect import Dialect
from velha_gui.console.drawing import Drawing
from velha_protocol.text import quoted

_KEYS = {field.name.replace("_", "-"): field.name for field in fields(Dialect)}
_REPEATED = ("start", "move", "says")
_WORDS = {"colors": 2, "draws": 4}


def from_table(table: Mapping[str, Any]) -> Dialect:
    """Raises a `ValueError` that names the key at fault."""
    for key in table.keys() - _KEYS:
        close = difflib.get_close_matches(key, _KEYS, n=1)
        advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(_KEYS)}"
        raise ValueError(f"unknown key {quoted(key)}: {advice}")
    dialect = Dialect(**{_KEYS[key]: _value(key, value) for key, value in table.items()})
    dialect.check()
    return dialect


def as_table(dialect: Dialect) -> dict[str, Any]:
    """What differs from the assignment's dialect."""
    table = {key: getattr(dialect, name) for key, name in _KEYS.items()}
    table = {key: value for key, value in table.items() if value != getattr(Dialect, _KEYS[key])}
    for key, value in table.items():
        if key == "reply":
            table[key] = dict(value)
        elif isinstance(value, tuple):
            table[key] = value[0] if len(value) == 1 and key != "start" else list(value)
    return table


def as_arguments(dialect: Dialect) -> list[str]:
    words = [] if dialect.start else ["--no-start"]
    for key in as_table(dialect):
        value = getattr(dialect, _KEYS[key])
        if key in _REPEATED:
            words += [f"--{key}={each}" for each in value]
        elif key == "reply":
            words += [word for pair in value for word in ("--reply", *pair)]
        elif key in _WORDS:
            words += [f"--{key}", *value]
        else:
            words.append(f"--{key}" if value is True else f"--{key}={value}")
    return words


def _value(key: str, value: object) -> Any:
    if key in _REPEATED:
        return tuple(_text(key, each) for each in (value if isinstance(value, list) else [value]))
    if key in _WORDS:
        if not isinstance(value, list) or len(value) != _WORDS[key]:
            raise ValueError(f"{key} needs a list of {_WORDS[key]}")
        words = [_text(key, each) for each in value]
        return Drawing(*words) if key == "draws" else tuple(words)
    if key == "reply":
        if not isinstance(value, dict):
            raise ValueError('reply needs a table, as in reply = { "Press ENTER" = "" }')
        return tuple((_text(key, prompt), _text(key, line)) for prompt, line in value.items())
    if key in ("depth", "only-n"):
        if type(value) is not int or value < (key == "only-n"):
            raise ValueError(f"{key} needs a whole number, not {quoted(str(value))}")
        return value
    if key != "pattern" and not isinstance(value, bool):
        raise ValueError(f"{key} is true or false, not {quoted(str(value))}")
    return _text(key, value) if key == "pattern" else value


def _text(key: str, value: object) -> str:
    if type(value) not in (str, int) or "\0" in str(value):
        raise ValueError(f"{key} needs text, not {quoted(str(value))}")
    return str(value)
