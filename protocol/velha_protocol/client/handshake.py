"""The first exchange with an engine: who it is, and whether it speaks our protocol or UGI.

An entrant may ignore `velha`, and so may a UGI engine: their answers do not tell them apart.
Yet an entrant is promised the same lines every time, so we cannot simply try `ugi` on all. It
goes only to a program that shows a sign of needing it: the word `ugiok` in its files, or
silence for most of the time allowed.
"""

import mmap
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from velha_protocol.client.connection import Connection
from velha_protocol.files import StrPath
from velha_protocol.messages.keywords import split_keyword
from velha_protocol.text import printable

_MAX_OPTIONS = 200
_MAX_PROGRAM_BYTES = 64 << 20
_OPTION = re.compile(r"name (.+?) (type .*)", re.IGNORECASE)


@dataclass
class Greeting:
    """What an engine said of itself."""

    ids: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    velha: bool = False
    ugi: bool = False

    def note(self, line: str) -> str:
        """Take in one line, and return its keyword."""
        keyword, rest = split_keyword(line[:1000])
        rest = printable(" ".join(rest.split()))
        if keyword == "id":
            key, value = split_keyword(rest)
            if key in ("name", "author", "openings"):
                self.ids[key] = value[:100]
        match = _OPTION.fullmatch(rest) if keyword == "option" else None
        if match and len(self.options) < _MAX_OPTIONS:
            self.options[match[1]] = match[2]
        self.velha |= keyword == "velhaok"
        self.ugi |= keyword == "ugiok"
        return keyword


def greet(connection: Connection, protocol: str, timeout: float) -> Greeting:
    """The handshake of a protocol that is known: `velha` or `ugi`."""
    greeting = Greeting()
    connection.ask([protocol, "isready"], "readyok", timeout)
    while greeting.note(connection.read_line()) != "readyok":
        pass
    greeting.ugi = protocol == "ugi"
    return greeting


def discover(connection: Connection, timeout: float, *, likely_ugi: bool) -> Greeting:
    """Our handshake, followed by UGI's if there is a reason to try it."""
    greeting = Greeting()
    patience = min(1.0, timeout / 2) if likely_ugi else timeout * 0.8
    connection.ask(["velha", "isready"], "readyok", patience)
    ready = False
    while not ready and (line := connection.try_read_line()) is not None:
        ready = greeting.note(line) == "readyok"
    if ready and (greeting.velha or not likely_ugi):
        greeting.ugi = False
        return greeting

    connection.allow(timeout)
    unanswered = 0 if ready else 1
    if not greeting.velha:
        connection.interject("ugi")
        connection.interject("isready")
        unanswered += 1
    while unanswered:
        if greeting.note(connection.read_line()) == "readyok":
            # A strict UGI engine ignored the `isready` that came before `ugi`.
            unanswered = 0 if greeting.ugi else unanswered - 1
    if greeting.velha and greeting.ugi:  # it speaks both, and was only slow to start
        return greet(connection, "velha", timeout)
    return greeting


def mentions_ugi(argv: Sequence[str], cwd: StrPath | None) -> bool:
    """Whether the program, or a script among its arguments, holds the word `ugiok`."""
    for word in argv:
        with suppress(OSError, ValueError):
            path = Path(cwd or "", word)
            if "ugiok" in word or (path.is_file() and _holds_ugiok(path, path.stat().st_mtime_ns)):
                return True
    return False


@lru_cache(maxsize=256)
def _holds_ugiok(path: Path, _version: int) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find(b"ugiok", 0, _MAX_PROGRAM_BYTES) >= 0
