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
class Handshake:
    """What an engine said of itself."""

    ids: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    velha: bool = False
    ugi: bool = False
    ready: bool = False
    answers_ping_promptly: bool | None = None
    """The ping is the `isready` that goes before a search. None until its first search."""
    ready_seconds: float = 0
    """How long its last `isready` outside a search took."""
    any_legal_move: bool = False

    @property
    def reports_errors(self) -> bool:
        """Whether we believe its `error` lines. Without a handshake, they may be debug output."""
        return self.velha or self.ugi

    def record(self, line: str) -> str:
        """Take in one line, and return its keyword."""
        keyword, rest = split_keyword(line[:1000])
        rest = printable(" ".join(rest.split()))
        if keyword == "id":
            key, value = split_keyword(rest)
            if key in ("name", "openings"):
                self.ids[key] = value[:100]
        match = _OPTION.fullmatch(rest) if keyword == "option" else None
        if match and len(self.options) < _MAX_OPTIONS:
            self.options[match[1]] = match[2]
        self.velha |= keyword == "velhaok"
        self.ugi |= keyword == "ugiok"
        self.ready |= keyword == "readyok"
        return keyword


def shake_hands(connection: Connection, protocol: str, timeout: float) -> Handshake:
    """The handshake of one protocol: `velha` or `ugi`."""
    handshake = Handshake()
    connection.ask([protocol, "isready"], "readyok", timeout)
    while not handshake.ready:
        handshake.record(connection.read_line())
    handshake.ugi &= protocol == "ugi"
    return handshake


def detect_protocol(connection: Connection, timeout: float, handshake: Handshake) -> Handshake:
    """Try our handshake, then UGI's. If this raises, `handshake` keeps the answers so far."""
    connection.ask(["velha", "isready"], "readyok", min(_FIRST_ANSWER_SECONDS, timeout / 2))
    while not handshake.ready and (line := connection.try_read_line()) is not None:
        handshake.record(line)
    connection.set_timeout(timeout)
    unanswered = 0 if handshake.ready else 1
    if not handshake.velha:
        connection.send_now("ugi")
        connection.send_now("isready")
        unanswered += 1
    while unanswered:
        if handshake.record(connection.read_line()) == "readyok":
            # A strict UGI engine ignored the `isready` that came before `ugi`.
            unanswered = 0 if handshake.ugi and not handshake.velha else unanswered - 1
    if handshake.velha and handshake.ugi:  # it speaks both, and was only slow to start
        return shake_hands(connection, "velha", timeout)
    return handshake
