"""The assignment's dialogue: n, a colour and a depth, and then move for move."""

import math
import sys
import time
from collections.abc import Sequence

from velha_gui.adapter.dialect import Dialect
from velha_gui.adapter.terminal import Terminal
from velha_protocol import Color, Move
from velha_protocol.client import describe_exit
from velha_protocol.server import StopSignal
from velha_protocol.text import printable

# Seconds for which a program must have been idle before we take it that it waits for us.
IDLE = 0.1
IDLE_AFTER_THE_SAME_PEG = 0.5  # it may only have repeated our move, and be pausing for effect
IDLE_WITHOUT_A_MOVE = 1.0

STARTUP = 5.0  # a slower start goes on in the time of the first move
GRACE_AFTER_STOP = 0.5  # a program cannot be hurried, but it may be about to move
_POLL_SECONDS = 0.002
_LAST_WORDS = 90  # characters: few enough to fit in the one line that a referee quotes


class ProgramError(Exception):
    """The program cannot go on with this game."""


class Stopped(Exception):
    """We were told to stop waiting for the program."""


class Program:
    """One run of the program, which is one game.

    Nothing is typed, and no output is judged, until the program waits for us. So what it prints
    about one turn is never read as part of the next.
    """

    def __init__(self, command: Sequence[str], dialect: Dialect, show: bool) -> None:
        try:
            self._terminal = Terminal(command)
        except OSError as error:
            raise ProgramError(f"cannot start {printable(command[0])}: {error.strerror}") from None
        self._dialect = dialect
        self._showing = show
        self._shown = ""
        self._stopped_at: float | None = None
        self._seen_reading = False
        self._typed = ""
        self._typed_move: Move | None = None

    def tell_size(self, n: int) -> None:
        """Also let the program start up, so that one which cannot is known before any game."""
        deadline = time.monotonic() + STARTUP
        self._await_question(StopSignal(), deadline)
        self._type(str(n))
        self._await_question(StopSignal(), deadline)

    def tell_terms(self, own: Color, depth: int, stop: StopSignal) -> None:
        """The program asks which colour its *opponent* wants."""
        colour = self._dialect.black if own is Color.WHITE else self._dialect.white
        for answer in (colour, str(depth)):
            self._await_question(stop)
            self._type(answer)

    def tell_move(self, move: Move, stop: StopSignal) -> None:
        self._await_question(stop)
        self._typed_move = _shifted(move, self._dialect.origin - 1)
        self._type(str(self._typed_move))

    def await_move(self, stop: StopSignal) -> Move:
        """The move that the program names, legal or not."""
        while True:
            self._listen(stop)
            exited = self._terminal.exit_status is not None
            reading = self._is_reading()
            idle = self._terminal.idle_seconds()
            if not (exited or reading or idle > IDLE):
                continue
            if self._terminal.collect(0) and not exited:
                continue  # it has printed since we looked, so it may not have finished
            move = self._dialect.named_move(self._terminal.output, self._typed_move)
            if move and (exited or reading or self._is_sure(move, idle)):
                self._show()
                return _shifted(move, 1 - self._dialect.origin)
            if exited:
                raise self._exit_error()
            if reading and idle > IDLE_WITHOUT_A_MOVE:
                raise self._error("asks for input, but has named no move (see --pattern, --colors)")

    def close(self) -> None:
        self._show()
        self._terminal.close()

    def _await_question(self, stop: StopSignal, deadline: float = math.inf) -> None:
        while time.monotonic() < deadline:
            if self._terminal.exit_status is not None:
                raise self._exit_error()
            if self._is_reading() or self._terminal.idle_seconds() > IDLE:
                return
            self._listen(stop)

    def _is_sure(self, move: Move, idle: float) -> bool:
        """Whether to take the move of a program that is idle but is not known to be reading."""
        if move != self._typed_move:
            return True
        return not self._seen_reading and idle > IDLE_AFTER_THE_SAME_PEG

    def _is_reading(self) -> bool:
        reading = self._terminal.is_reading()
        self._seen_reading |= reading
        return reading

    def _listen(self, stop: StopSignal) -> None:
        self._stopped_at = (self._stopped_at or time.monotonic()) if stop.is_set() else None
        if self._stopped_at and time.monotonic() > self._stopped_at + GRACE_AFTER_STOP:
            raise Stopped
        self._terminal.collect(_POLL_SECONDS)

    def _type(self, line: str) -> None:
        self._show(f"> {line}")
        self._terminal.type(line)
        self._typed = line

    def _show(self, *typed: str) -> None:
        if self._showing:
            self._terminal.collect(0)
            output = self._terminal.output
            news, self._shown = output.removeprefix(self._shown), "" if typed else output
            for line in [*(f"  {line}" for line in news.splitlines()), *typed]:
                print(printable(line), file=sys.stderr)

    def _exit_error(self) -> ProgramError:
        return self._error(f"{describe_exit(self._terminal.exit_status)} without naming a move")

    def _error(self, what: str) -> ProgramError:
        self._terminal.collect(0)
        said = " ".join(self._terminal.output.split())
        said = printable(said if len(said) <= _LAST_WORDS else f"...{said[-_LAST_WORDS:]}")
        after = f"After we typed '{self._typed}' it" if self._typed else "It"
        return ProgramError(f"the program {what}. {after} printed: {said or 'nothing'}")


def _shifted(move: Move, by: int) -> Move:
    return Move(move.x + by, move.y + by)
