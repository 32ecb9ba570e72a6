"""The ways in which an engine fails. Each has the `reason` that a game record gives for it."""

from typing import ClassVar

from velha_protocol.text import Cause, printable


class EngineError(Exception):
    """An engine did not do what was asked. The message names the cause."""

    reason: ClassVar[str] = "protocol"
    exit_status: int | None = None
    """Set if the engine ended by itself; negative for a signal."""
    stderr: str = ""
    """The end of what the engine wrote to its standard error."""
    awaited: str = "readyok"
    """Internal, for the referee: the keyword of the answer that was due."""
    was_silent: bool = False
    """Internal, for the referee: the engine had printed nothing since it started."""


class EngineTimeoutError(EngineError):
    """No answer came by the deadline. The engine has been killed, so none can come late."""

    reason = "time"


class EngineCrashError(EngineError):
    """The engine exited, or closed its output, before a whole answer."""

    reason = "crash"


class EngineStartError(EngineCrashError):
    """The program or its folder is missing, or the system cannot run it."""


def cannot_start(program: str, cause: str) -> EngineStartError:
    name = printable(program, 300)
    return EngineStartError(Cause("cannot start '{program}': {cause}", program=name, cause=cause))


class EngineProtocolError(EngineError):
    """The engine gave an answer that cannot be read, or refused a command."""


class EngineIllegalMoveError(EngineError):
    """The engine chose a move off the board or on a full peg."""

    reason = "illegal"
