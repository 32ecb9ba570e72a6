"""Taking turns with a program: we wait until it wants input before we type or read its output."""

import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from velha_gui.console.output import NOISE, Output
from velha_gui.console.terminal import Terminal
from velha_protocol.client import describe_exit
from velha_protocol.text import printable

# After this many idle seconds, we assume that a program is waiting for input.
IDLE = 0.1
IDLE_IF_SEEN_READING = 2.5  # we can see when this one reads, so a short pause is just a pause
IDLE_IF_ASLEEP = 15.0

_POLL_SECONDS = 0.0005, 0.02  # the shortest, right after any output, and the longest
_FLOOD_SECONDS = 0.2
_FLOOD_PROMPTS = 20
_MAX_REPLIES = 20
_CRASHES = (signal.SIGSEGV, signal.SIGABRT, signal.SIGFPE, signal.SIGILL)
_MAX_QUOTE = 90  # characters: few enough to fit in the one line that a referee quotes
_LINES_SHOWN = 200

Listener = Callable[[str], None]
"""Is given each line of the dialogue: ours after `> `, and the program's after two spaces."""


ErrorCode = Literal[
    "crash", "cannot-start", "endless-prompt", "no-move", "ambiguous-move", "wrong-drawing"
]
"""The referee's fault codes that only the adapter can detect."""


class ProgramError(Exception):
    """The program cannot go on with this game."""

    exit_status: int | None = None
    """Set if the program has ended."""

    def __init__(self, message: str, code: ErrorCode = "crash") -> None:
        super().__init__(message)
        self.code = code

    @property
    def what(self) -> str:
        """Only what happened, without what the program printed."""
        return str(self).partition(". ")[0]


class Conversation:
    """One run of a program. What it prints about one turn is never read as part of the next."""

    def __init__(
        self,
        command: Sequence[str],
        reply_to: Callable[[str], str | None],
        listener: Listener,
        folder: Path | None = None,
        *,
        is_watched: bool = True,
    ) -> None:
        """`is_watched` says whether each `output` should have the rows of the screen."""
        try:
            self.terminal = Terminal(command, folder, is_watched)
        except OSError as error:
            if error.filename is None:  # the machine is out of terminals, processes or files
                raise
            cause = f"cannot start {printable(command[0])}: {error.strerror}"
            raise ProgramError(cause, "cannot-start") from None
        self.seen_reading = self._is_closed = False
        self._reply_to, self._listener = reply_to, listener
        self._before_replies: list[Output] = []
        self._shown = Output()
        self._typed: str | None = None
        self._last_prompt = ""
        self._checked_at = time.monotonic()

    @property
    def output(self) -> Output:
        """All that it has printed this turn."""
        *streams, rows = zip(*self._before_replies, self.terminal.output, strict=True)
        standard, errors = ("\n".join(filter(None, texts)) for texts in streams)
        return Output(standard, errors, sum(rows, ()))

    @property
    def has_exited(self) -> bool:
        return self.terminal.exit_status is not None

    def type(self, line: str) -> None:
        """Begin a new turn."""
        self._before_replies, self._typed = [], line
        self._send(line)

    def wait_for_prompt(self, on_poll: Callable[[], None]) -> None:
        """Wait until it exits, or asks something that has no fixed reply. `on_poll` may raise."""
        shortest, longest = _POLL_SECONDS
        seconds = shortest
        while True:
            on_poll()
            seconds = shortest if self.terminal.collect(seconds) else min(1.5 * seconds, longest)
            if self.has_exited:
                self.terminal.collect(0)
                return
            if not self._is_waiting():
                self._check_for_flood()
            elif not self.terminal.collect(0) and not self._reply():
                return

    def show(self) -> None:
        """Send the listener the output that it has not seen yet."""
        self.terminal.collect(0)
        output = self.terminal.output
        news = map(str.removeprefix, output[:2], self._shown[:2])
        lines = [line for text in news for line in NOISE.sub("", text).splitlines()]
        self._shown = output
        if len(lines) > _LINES_SHOWN:
            lines[_LINES_SHOWN // 2 : -_LINES_SHOWN // 2] = ["[...]"]
        for line in lines:
            self._listener(f"  {printable(line, 500)}")

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.show()
            self.terminal.close()

    def exit_error(self) -> ProgramError:
        status = self.terminal.exit_status
        if status and status - 128 in _CRASHES:  # as a shell or the sandbox reports them
            status = 128 - status
        error = self.error(f"{describe_exit(status)} without naming a move")
        error.exit_status = status
        return error

    def error(self, what: str, code: ErrorCode = "crash", quote: str = "") -> ProgramError:
        self.terminal.collect(0)
        said = " ".join((quote or self.output.whole).split())
        said = printable(said if len(said) <= _MAX_QUOTE else f"...{said[-_MAX_QUOTE:]}")
        after = "It" if self._typed is None else f"After we typed '{printable(self._typed)}' it"
        return ProgramError(f"the program {what}. {after} printed: {said or 'nothing'}", code)

    def _is_waiting(self) -> bool:
        if self.terminal.is_reading():
            self.seen_reading = True
            return True
        idle = self.terminal.idle_seconds()
        # On a busy machine, a sandbox can stand still before the program has even begun.
        is_starting = self._typed is None and self.terminal.is_silent
        is_visible = self.seen_reading or (is_starting and sys.platform == "linux")
        if idle < (IDLE_IF_SEEN_READING if is_visible and not self.terminal.is_raw() else IDLE):
            return False
        return idle > IDLE_IF_ASLEEP or not self.terminal.only_pauses()

    def _reply(self) -> bool:
        line = self._reply_to(self.terminal.latest_output.prompt)
        if line is None:
            return False
        if len(self._before_replies) == _MAX_REPLIES:
            raise self.error("keeps asking a question that we have replied to")
        self._before_replies.append(self.terminal.output)
        self._send(line)
        return True

    def _send(self, line: str) -> None:
        self.show()
        self._listener(f"> {printable(line)}")
        self._last_prompt = self.terminal.output.prompt
        self.terminal.type(line)
        self._shown, self._checked_at = Output(), time.monotonic()

    def _check_for_flood(self) -> None:
        """`scanf` does not consume bad input, so a loop around it repeats its prompt for ever."""
        if not self.terminal.has_overflowed or time.monotonic() < self._checked_at + _FLOOD_SECONDS:
            return
        self._checked_at = time.monotonic()
        between = self.terminal.latest_output.whole.split(self._last_prompt or "\0")[1:-1]
        if len(between) >= _FLOOD_PROMPTS and len(set(between)) <= 2:
            raise self.error(
                "repeats its prompt without end", "endless-prompt", between[0] + self._last_prompt
            )
