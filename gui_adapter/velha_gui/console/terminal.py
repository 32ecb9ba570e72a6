"""A program on a pseudo-terminal, where it prints each line at once, as it would for a person."""

import contextlib
import os
import re
import select
import subprocess
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from velha_gui.console.output import NOISE, Output
from velha_gui.console.screen import Screen
from velha_protocol.process_tree import cpu_seconds, kill_all, process_tree
from velha_protocol.text import decode_line

if sys.platform != "win32":
    import termios

KEPT_KB = 256
"""Of a turn's output, only so much at its start and so much at its end is kept."""

_KEPT_BYTES = KEPT_KB << 10
_CHUNK_BYTES = 1 << 16
_ROWS_AND_COLUMNS = 24, 80

_JUMP = re.compile(r"(?<=[^\n])\x1b\[\d+;\d+[Hf]")  # the cursor goes to a place on the screen
_ESCAPE_CODE = re.compile(r"\x1b+(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
_COLORS = {"TERM": "xterm-256color", "NO_COLOR": ""}  # two beads may differ only in colour
_CPU_POLL_SECONDS = 0.05
_BUSY_POLL_SECONDS = 0.5  # a program that prints all the time uses CPU time too
_LONG_BYTES = 1 << 13


class _Printed:
    """The start and the end of one stream, so that a talkative program costs no memory."""

    def __init__(self) -> None:
        self.size = 0
        self._start, self._end = bytearray(), bytearray()

    @property
    def is_cut(self) -> bool:
        return self.size > 2 * _KEPT_BYTES

    def add(self, data: bytes) -> None:
        room = _KEPT_BYTES - len(self._start)
        self._start += data[:room]
        self._end += data[room:]
        del self._end[:-_KEPT_BYTES]
        self.size += len(data)

    def kept(self) -> bytes:
        """A line that was cut is dropped if others remain, since its half could read as a move."""
        if not self.is_cut:
            return bytes(self._start + self._end)
        start, end = self._start.rsplit(b"\n", 1)[0], self._end.split(b"\n", 1)[-1]
        return bytes(start + b"\n" + end)


class Terminal:
    """Types to one run of a program, and collects what it has printed since.

    The program stays in our process group, so a referee that ends the adapter ends it too.
    """

    passes_errors_on = False
    """Whether the program's standard error also goes to ours."""

    def __init__(self, command: Sequence[str], folder: Path | None, is_watched: bool) -> None:
        self._screen = Screen() if is_watched else None
        self._unshown_errors = bytearray()
        self._ours, self._theirs = os.openpty()
        self._errors, self._their_errors = os.pipe()
        self._descriptors = [self._ours, self._theirs, self._errors, self._their_errors]
        try:
            _turn_echo_off(self._theirs)
            termios.tcsetwinsize(self._theirs, _ROWS_AND_COLUMNS)
            self._process = subprocess.Popen(
                command,
                cwd=folder,
                stdin=self._theirs,
                stdout=self._theirs,
                stderr=self._their_errors,
                env={name: text for name, text in (os.environ | _COLORS).items() if text},
            )
        except OSError:
            self._close_descriptors()
            raise
        self._probe = os.open(os.ttyname(self._theirs), os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        self._descriptors.append(self._probe)
        self._printed = {self._ours: _Printed(), self._errors: _Printed()}
        self.cpu_seconds = 0.0
        """Of all its processes, when `idle_seconds` or `count_cpu` last looked."""
        self.seconds_asleep = 0.0
        """For how long `idle_seconds` has seen it do nothing, in all."""
        self._processes: list[psutil.Process] = []
        """Those that were last seen. Listing them again costs far more than a look at them."""
        self._active_at = self._polled_at = self._listed_at = time.monotonic()

    @property
    def output(self) -> Output:
        """What the program has printed since the last line was typed."""
        standard, errors = (_plain(each.kept()) for each in self._printed.values())
        if not self._screen:
            return Output(standard, errors)
        legible = NOISE.sub("", self._unshown_errors.decode(errors="replace"))
        self._unshown_errors.clear()
        self._screen.take(legible.replace("\n", "\r\n").encode())
        return Output(standard, errors, self._screen.rows())

    @property
    def latest_output(self) -> Output:
        """Only the end of the text of `output`."""
        standard, errors = (_plain(each.kept()[-_CHUNK_BYTES:]) for each in self._printed.values())
        return Output(standard, errors)

    @property
    def has_overflowed(self) -> bool:
        """Whether this turn's output is too long to show as it comes."""
        return any(each.size >= _LONG_BYTES for each in self._printed.values())

    @property
    def is_silent(self) -> bool:
        """Whether it has printed nothing this turn."""
        return not any(each.size for each in self._printed.values())

    @property
    def is_cut(self) -> bool:
        return any(each.is_cut for each in self._printed.values())

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    @property
    def pid(self) -> int | None:
        """None once it has exited."""
        return self._process.pid if self.exit_status is None else None

    def type(self, line: str) -> None:
        self.collect(0)
        self._printed = {stream: _Printed() for stream in self._printed}
        if self._screen:
            self._screen.new_turn()
        takes_a_key = len(line) == 1 and self.is_raw() and self.is_reading()  # as with `getch`
        os.write(self._ours, (line if takes_a_key else f"{line}\n").encode(errors="replace"))
        self._active_at = time.monotonic()

    def collect(self, seconds: float) -> bool:
        """Wait up to `seconds` for output, read at most about one chunk, and say if any came."""
        taken = 0
        while taken < _CHUNK_BYTES and (
            ready := _readable([*self._printed], seconds * (not taken))
        ):
            for stream in ready:
                data = os.read(stream, _CHUNK_BYTES)
                self._printed[stream].add(data)
                taken += len(data) or _CHUNK_BYTES
                if stream == self._errors and self.passes_errors_on:
                    os.write(2, data)
                if self._screen and stream == self._errors:
                    self._unshown_errors = self._unshown_errors[-_CHUNK_BYTES:] + data
                elif self._screen:
                    self._screen.take(data)
            self._active_at = time.monotonic()
        return taken > 0

    def is_reading(self) -> bool:
        """Whether the program has taken all that was typed, and is blocked reading more.

        Linux allows one reader of a terminal at a time, so our read of zero bytes fails exactly
        when the program is reading. On other systems, and for a program that waits in `select`,
        this is never true, and the caller must rely on `idle_seconds`.
        """
        if sys.platform != "linux" or _readable([self._theirs], 0):
            return False
        try:
            os.read(self._probe, 0)
        except BlockingIOError:
            return True
        return False

    def is_raw(self) -> bool:
        """Whether the program takes each key as it is pressed, as a line editor does."""
        return not termios.tcgetattr(self._theirs)[3] & termios.ICANON

    def only_pauses(self) -> bool:
        """Whether an idle program sleeps without watching for input, or has just woken up."""
        if self._is_asleep():
            return True
        self.count_cpu(relist=True)
        return self._is_asleep() or self._has_worked(relist=False)

    def idle_seconds(self) -> float:
        """For how long the program has had nothing to read, printed nothing and used no CPU."""
        now = time.monotonic()
        is_quiet = now - max(self._polled_at, self._active_at) > _CPU_POLL_SECONDS
        if is_quiet or now - self._polled_at > _BUSY_POLL_SECONDS:
            # The longer it sleeps, the less often we look for new processes.
            is_stale = now - self._listed_at > (now - self._active_at) / 2
            if self._has_worked(relist=is_stale) or _readable([self._theirs], 0):
                self._active_at = now
            self.seconds_asleep += now - max(self._polled_at, self._active_at)
            self._polled_at = now
        return max(0, self._polled_at - self._active_at)

    def count_cpu(self, *, relist: bool = False) -> None:
        """Call it before the program exits, because a sandbox passes on no CPU time."""
        if relist:
            self._processes, self._listed_at = list(self._process_tree()), time.monotonic()
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds(self._processes))

    def close(self) -> None:
        """Kill the program and its children: at the end of input, many would spin for ever."""
        self.count_cpu(relist=True)
        kill_all(self._processes)
        self._process.wait()
        self._close_descriptors()

    def _close_descriptors(self) -> None:
        for descriptor in self._descriptors:
            os.close(descriptor)

    def _is_asleep(self) -> bool:
        """Whether Linux shows that an idle program sleeps, and watches for no input.

        A process with a child does not count: the sandbox watches the program with `poll`.
        """
        waits, parents = set(), set()
        for process in reversed(self._processes):  # children first
            with contextlib.suppress(OSError, psutil.Error):
                if process.pid not in parents:
                    threads = Path(f"/proc/{process.pid}/task").glob("*/wchan")
                    waits |= {each.read_text() for each in threads}
                parents.add(process.ppid())
        is_known = bool(waits - {"0"})
        return is_known and not self.is_raw() and not re.search("poll|select", " ".join(waits))

    def _has_worked(self, *, relist: bool) -> bool:
        """Since we last looked. A process that waits for a core counts as working."""
        before = self.cpu_seconds
        was_running = any(map(_is_running, self._processes))
        self.count_cpu(relist=relist and not was_running)
        return was_running or self.cpu_seconds != before or any(map(_is_running, self._processes))

    def _process_tree(self) -> Iterator[psutil.Process]:
        if self.exit_status is None:
            yield from process_tree(self._process.pid)


def _is_running(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return False


def _turn_echo_off(terminal: int) -> None:
    """Or else each move that we type would come back as if the program had printed it."""
    modes = termios.tcgetattr(terminal)
    modes[3] &= ~(termios.ECHO | termios.ECHONL)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def _readable(descriptors: list[int], seconds: float) -> list[int]:
    return select.select(descriptors, [], [], seconds)[0]


def _plain(printed: bytes) -> str:
    text = unicodedata.normalize("NFC", decode_line(printed))
    return re.sub("\r+\n?", "\n", _ESCAPE_CODE.sub("", _JUMP.sub("\n", text)))
