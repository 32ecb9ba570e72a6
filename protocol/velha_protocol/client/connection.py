"""Lines to and from a program that may do anything. No call here outlasts its deadline."""

import signal
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import monotonic, process_time
from typing import TypeVar

from velha_protocol.client import pipes
from velha_protocol.client.errors import (
    EngineCrashError,
    EngineError,
    EngineProtocolError,
    EngineTimeoutError,
)
from velha_protocol.client.process import Process
from velha_protocol.files import StrPath
from velha_protocol.messages import MAX_LINE, split_keyword
from velha_protocol.text import Cause, decode_line, printable, quoted

Log = Callable[[str, str], None]
"""Called with `>` and each line sent, and with `<` and each line received."""

FLUSH_ADVICE = Cause(
    "If it prints without flushing, add after each line: fflush(stdout); in C, "
    "sys.stdout.flush() in Python, System.out.flush(); in Java"
)

# A descendant can hold the pipe open after the engine has died, so we look up this often.
_POLL_SECONDS = 0.05
_QUIT_SECONDS = 0.5
_STALL_SECONDS = 0.05

_NOT_RUNNING = Cause("the engine is no longer running")

_Error = TypeVar("_Error", bound=EngineError)


class Connection:
    """One running program. `ask` sets a deadline, and `read_line` keeps it."""

    def __init__(
        self,
        argv: Sequence[str],
        *,
        cwd: StrPath | None = None,
        log: Log | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.process = Process(argv, cwd, environment)
        self.log = log
        self.closed = False
        self.stray_moves = 0
        """The `bestmove` lines that answered no `go`."""
        self.asked_at = self.deadline = self.checked_at = self._cpu_read_at = monotonic()
        self._cpu_seconds = process_time()
        self._pipes = pipes.open_pipes(self.process.stdin, self.process.stdout)
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._awaited, self._last_line = "readyok", ""
        self._lines_since_ask, self._overdue, self._has_printed = 0, False, False

    def ask(self, lines: Sequence[str], awaited: str, timeout: float) -> None:
        """Send lines, and start the clock for the answer, whose keyword is `awaited`."""
        if self.closed:
            raise self.annotate(EngineCrashError(_NOT_RUNNING))
        self._awaited, self._last_line = awaited, ""
        self._lines_since_ask, self._overdue = 0, False
        if self.log:
            for line in lines:
                self.log(">", line)
        data = ("\n".join(lines) + "\n").encode(errors="replace")
        self._read_clock(0)
        self.asked_at = self.checked_at
        self.deadline = self.asked_at + timeout
        while data := data[self._pipes.write(data, _POLL_SECONDS) :]:
            if self.process.exit_status() is not None:
                raise self._crashed()
            self._read_clock(_POLL_SECONDS)
            if self.checked_at > self.deadline:
                raise self._fail(EngineTimeoutError(Cause("the engine does not read its input")))

    def set_timeout(self, timeout: float) -> None:
        """Move the deadline to `timeout` seconds after the last `ask`."""
        self.deadline = self.asked_at + timeout
        self._overdue = False

    def send_now(self, line: str) -> None:
        """Send a short line without waiting. Safe from another thread or a signal handler."""
        if self.closed:
            return
        if self.log:
            self.log(">", line)
        self._pipes.write(line.encode() + b"\n", 0)

    def read_line(self) -> str:
        """The next line. Raises an `EngineError`, with the engine ended, if none comes in time."""
        line = self.try_read_line()
        if line is None:
            raise self._timed_out()
        return line

    def try_read_line(self) -> str | None:
        """Like `read_line`, but at the deadline it gives None and lets the engine live."""
        while not self._lines:
            if self.closed:
                raise self.annotate(EngineCrashError(_NOT_RUNNING))
            if self._overdue:
                return None
            left = self.deadline - self.checked_at
            self._overdue = left <= 0  # which allows one last look
            self._receive(min(max(left, 0), _POLL_SECONDS))
        self._lines_since_ask += 1
        self._has_printed = True
        line = self._last_line = decode_line(self._lines.popleft())
        if self.log:
            self.log("<", line.rstrip("\r"))
        return line

    def discard_unasked(self) -> None:
        """Drop the lines that came since the last answer, so that none passes for the next."""
        if not self.closed and (chunk := self._pipes.read(0)):
            self._split(chunk)
        while self._lines:
            self.stray_moves += split_keyword(self.read_line())[0] == "bestmove"

    def annotate(self, error: _Error) -> _Error:
        """Add to an error what we know of the engine's state, such as its standard error."""
        error.stderr, error.awaited = self.process.stderr, self._awaited
        error.was_silent = not (self._has_printed or self._partial)
        return error

    def close(self) -> None:
        """Say `quit`, allow a moment for it, and then leave nothing running."""
        try:
            if not self.closed and not self.process.killed:
                self.process.remember_descendants()
                self.send_now("quit")
                self._pipes.close_input()
                self.process.exit_status(wait=_QUIT_SECONDS)
        finally:
            self._release()

    def _receive(self, timeout: float) -> None:
        chunk = self._pipes.read(timeout)
        self._read_clock(timeout)
        if chunk is None and self.process.exit_status() is not None:
            chunk = self._pipes.read(_POLL_SECONDS) or b""  # what it wrote just before it ended
        if chunk == b"" or self.process.killed:
            raise self._crashed()
        if chunk:
            self._split(chunk)

    def _read_clock(self, waited: float) -> None:
        """Time in which we did not run, as after Ctrl-Z, is not counted against the engine."""
        now = monotonic()
        if now - self._cpu_read_at > _STALL_SECONDS:  # reading it is too slow for every line
            cpu_seconds = process_time()
            stall = now - self.checked_at - waited - (cpu_seconds - self._cpu_seconds)
            self._cpu_read_at, self._cpu_seconds = now, cpu_seconds
            if stall > _STALL_SECONDS:
                self.asked_at += stall
                self.deadline += stall
        self.checked_at = now

    def _split(self, chunk: bytes) -> None:
        lines = (self._partial + chunk).split(b"\n")
        if len(lines[0]) > MAX_LINE:
            start = quoted(decode_line(lines[0][:100]))
            raise self._fail(
                EngineProtocolError(Cause("the engine wrote a line above 1 MB: {text}", text=start))
            )
        self._partial = lines.pop()
        self._lines.extend(lines)

    def _timed_out(self) -> EngineTimeoutError:
        message = Cause(
            "no '{keyword}' within {seconds:.3g} s",
            keyword=self._awaited,
            seconds=self.deadline - self.asked_at,
        )
        unended = decode_line(self._partial).strip()
        # Amid a flood of other lines, an unended one is only where our reading stopped.
        if unended and (self._lines_since_ask <= 1 or unended.lower().startswith(self._awaited)):
            message = Cause(
                "{cause}: the line {text} has no newline at its end",
                cause=message,
                text=quoted(unended),
            )
        elif self._last_line.strip().find(self._awaited) > 0:
            message = Cause(
                "{cause}: other text stands before it in the line {text}",
                cause=message,
                text=quoted(self._last_line.strip()),
            )
        elif not self._has_printed:
            message = Cause(
                "{cause}: the engine printed nothing. {advice}", cause=message, advice=FLUSH_ADVICE
            )
        return self._fail(EngineTimeoutError(message))

    def _crashed(self) -> EngineCrashError:
        if self.process.killed:
            return self._fail(EngineCrashError(Cause("the engine was killed")))
        status = self.process.exit_status(wait=0.25)
        self._release()
        message = Cause(
            "the engine {ended} before '{keyword}'",
            ended=describe_exit(status),
            keyword=self._awaited,
        )
        if last_words := _last_words(self.process.stderr):
            message = Cause("{cause}: {detail}", cause=message, detail=printable(last_words, 200))
        error = self.annotate(EngineCrashError(message))
        error.exit_status = status
        return error

    def _fail(self, error: _Error) -> _Error:
        self._release()
        return self.annotate(error)

    def _release(self) -> None:
        if not self.closed:
            self.closed = True
            self._lines.clear()
            self.process.reap()
            self._pipes.close()


def _last_words(stderr: str) -> str:
    """The last line, but not one of the stack trace that Java prints after an exception."""
    lines = stderr.strip().splitlines()
    words = [line for line in lines if not line.startswith(("\tat ", "\t... "))]
    return words[-1].strip() if words else ""


def describe_exit(status: int | None) -> str:
    """How a process ended, as words to follow its name."""
    if status is None:
        return Cause("closed its output")
    if status >= 0:
        return Cause("exited with status {status}", status=status)
    with suppress(ValueError):
        return Cause("was ended by {signal}", signal=signal.Signals(-status).name)
    return Cause("was ended by signal {number}", number=-status)
