"""Text that comes from outside: made safe to print, and read as numbers."""

import re

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")


def decode_line(data: bytes) -> str:
    """What came through a pipe, which is UTF-8. Never fails."""
    return data.decode("utf-8", "replace").lstrip("\ufeff")


def printable(text: str, limit: int | None = None) -> str:
    """One line that is safe on a terminal: control characters are escaped, as in `\\x1b`.

    With `limit`, longer text is cut there and ends in `...`.
    """
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    if text.isprintable():
        return text
    return "".join(_escaped(character) for character in text)


def _escaped(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character in "\t\xa0" else ascii(character)[1:-1]


def quoted(text: str) -> str:
    """Somebody else's words, short and safe enough for an error message."""
    return f"'{printable(text, 60)}'"


def whole_number(text: str, name: str) -> int:
    """Like `int`, but for ASCII digits only, and with an error that says what `name` needs."""
    if not _WHOLE_NUMBER.fullmatch(text):
        raise ValueError(f"{name} needs a whole number, not {quoted(text)}")
    return int(text)


def check_range(name: str, value: int, lowest: int, highest: int) -> int:
    """Return `value`, or refuse it with the limits."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError(f"{name} needs a whole number, not {value!r}")
    if not lowest <= value <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}, not {value}")
    return value
