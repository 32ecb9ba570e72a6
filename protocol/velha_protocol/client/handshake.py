"""The first exchange with an engine: who it is, and whether it speaks our protocol or UGI.

A minimal engine of our protocol may ignore `velha`, just as a UGI engine does. So an engine that
does not answer `velhaok` is also sent `ugi`. A UGI engine answers that, and a minimal one does not.
"""

import re
from dataclasses import dataclass, field

from velha_protocol.client.connection import Connection
from velha_protocol.messages import split_keyword
from velha_protocol.text import printable

_MAX_OPTIONS = 200
_FIRST_ANSWER_SECONDS = 1.0  # a strict UGI engine prints nothing until it reads `ugi`
_OPTION = re.compile(r"name (.+?) (type .*)", re.IGNORECASE)


@dataclass
class Greeting:
    """What an engine said of itself."""

    ids: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    velha: bool = False
    ugi: bool = False
    ready: bool = False
    ready_in_play: bool | None = None
    """Whether it promptly answers the `isready` before a search. None until its first search."""
    ready_seconds: float = 0
    """How long its last `isready` outside a search took."""
    any_legal_move: bool = False

    @property
    def is_heeded(self) -> bool:
        """Whether we believe its `error` lines. Without a handshake, they may be debug output."""
        return self.velha or self.ugi

    def record(self, line: str) -> str:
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
        self.ready |= keyword == "readyok"
        return keyword


def greet(connection: Connection, protocol: str, timeout: float) -> Greeting:
    """The handshake of one protocol: `velha` or `ugi`."""
    greeting = Greeting()
    connection.ask([protocol, "isready"], "readyok", timeout)
    while not greeting.ready:
        greeting.record(connection.read_line())
    greeting.ugi &= protocol == "ugi"
    return greeting


def discover(connection: Connection, timeout: float, greeting: Greeting) -> Greeting:
    """Try our handshake, then UGI's. If this raises, `greeting` keeps the answers so far."""
    connection.ask(["velha", "isready"], "readyok", min(_FIRST_ANSWER_SECONDS, timeout / 2))
    while not greeting.ready and (line := connection.try_read_line()) is not None:
        greeting.record(line)
    connection.allow(timeout)
    unanswered = 0 if greeting.ready else 1
    if not greeting.velha:
        connection.interject("ugi")
        connection.interject("isready")
        unanswered += 1
    while unanswered:
        if greeting.record(connection.read_line()) == "readyok":
            # A strict UGI engine ignored the `isready` that came before `ugi`.
            unanswered = 0 if greeting.ugi and not greeting.velha else unanswered - 1
    if greeting.velha and greeting.ugi:  # it speaks both, and was only slow to start
        return greet(connection, "velha", timeout)
    return greeting
