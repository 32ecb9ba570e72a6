"""Text that comes from outside: users' files, and whatever an engine prints."""

import codecs
import re

# The UTF-32 marks come first, because the little-endian one starts like UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")


def decode(data: bytes) -> str:
    """A file's text, however an editor saved it, with every line ended by a plain newline."""
    encoding = wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else decode_line(data)
    text = text.replace("\ufeff", "").removesuffix("\x1a")  # DOS ends files with Ctrl-Z
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_line(data: bytes) -> str:
    """UTF-8 if it is that, else the Latin-1 of Windows. Never fails."""
    try:
        return data.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def wide_encoding(data: bytes) -> str | None:
    """The UTF-16 or UTF-32 encoding that a file's first four bytes show, if any."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:4:2], data[1:4:2]
    if odd == b"\0\0" and all(even):
        return "utf-16-le"
    if even == b"\0\0" and odd and all(odd):
        return "utf-16-be"
    return None


def printable(text: str, limit: int | None = None) -> str:
    """One line that is safe on a terminal: control characters are spelled out, as in `\\x1b`.

    With `limit`, longer text is cut there and ends in `...`.
    """
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    if text.isprintable():
        return text
    return "".join(_spelled(character) for character in text)


def _spelled(character: str) -> str:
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
    if not isinstance(value, int):
        raise ValueError(f"{name} needs a whole number, not {value!r}")
    if not lowest <= value <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}, not {value}")
    return value
