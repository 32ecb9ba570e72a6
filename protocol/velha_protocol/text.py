"""Text that comes from outside, made safe to print or read as numbers; the text of an error."""

import errno
import re

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")


class Cause(str):
    """An error's text in English. It keeps its template, so that a front end can translate it.

    A field may be another `Cause`, or an error whose text is one.
    """

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> "Cause":
        cause = super().__new__(cls, template.format(**fields))
        cause.template, cause.fields = template, fields
        return cause

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """Another process gets only the text."""
        return str, (str(self),)


_SYSTEM_CAUSES: dict[int | None, Cause] = {
    errno.EACCES: Cause("Permission denied"),
    errno.EADDRINUSE: Cause("Address already in use"),
    errno.EDQUOT: Cause("Disk quota exceeded"),
    errno.EEXIST: Cause("File exists"),
    errno.EFBIG: Cause("File too large"),
    errno.EIO: Cause("Input/output error"),
    errno.EISDIR: Cause("Is a directory"),
    errno.ENAMETOOLONG: Cause("File name too long"),
    errno.ENOENT: Cause("No such file or directory"),
    errno.ENOEXEC: Cause("Exec format error: it may have been built for another system"),
    errno.ENOSPC: Cause("No space left on device"),
    errno.ENOTDIR: Cause("Not a directory"),
    errno.EPERM: Cause("Operation not permitted"),
    errno.EROFS: Cause("Read-only file system"),
}


def system_cause(error: OSError) -> Cause:
    """Why a system call failed. A rare failure has only its standard name, such as `ELOOP`."""
    name = errno.errorcode.get(error.errno or 0, error)
    return _SYSTEM_CAUSES.get(error.errno) or Cause("System error: {name}", name=name)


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
        raise _not_whole(name, quoted(text))
    return int(text)


def check_range(name: str, value: int, lowest: int, highest: int) -> int:
    """Return `value`, or refuse it with the limits."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise _not_whole(name, repr(value))
    if not lowest <= value <= highest:
        raise ValueError(
            Cause(
                "{name} must be from {lowest} to {highest}, not {value}",
                name=name,
                lowest=lowest,
                highest=highest,
                value=value,
            )
        )
    return value


def _not_whole(name: str, value: str) -> ValueError:
    return ValueError(Cause("{name} needs a whole number, not {value}", name=name, value=value))
