"""An engine's process and all that it spawns: started in a new session, and ended together."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO

import psutil

from velha_protocol.client.errors import EngineStartError, cannot_start
from velha_protocol.files import StrPath
from velha_protocol.process_tree import kill_all, process_tree
from velha_protocol.text import Cause, system_cause

STDERR_TAIL = 8192
"""Bytes kept from the end of an engine's standard error."""

_running: set["Process"] = set()


class Process:
    """A child in a session of its own, so that the terminal's Ctrl-C does not reach it."""

    def __init__(
        self, argv: Sequence[str], cwd: StrPath | None, environment: Mapping[str, str] | None
    ) -> None:
        self._death_pipe = _ParentDeathPipe()
        try:
            self._popen = _spawn(argv, cwd, environment, self._death_pipe.inherited)
        except OSError as error:
            self._death_pipe.close()
            raise cannot_start(argv[0], system_cause(error)) from None
        except UnicodeError:
            self._death_pipe.close()
            raise EngineStartError(
                Cause("cannot start a command that the locale cannot spell")
            ) from None
        self.pid = self._popen.pid
        self._death_pipe.arm(self.pid)
        assert self._popen.stdin and self._popen.stdout and self._popen.stderr
        self.stdin, self.stdout = self._popen.stdin, self._popen.stdout
        self.killed = False
        self._lock = threading.RLock()
        self._tree: set[psutil.Process] = set()
        self._stderr = b""
        self._stderr_reader = threading.Thread(
            target=self._read_stderr, args=[self._popen.stderr], daemon=True
        )
        self._stderr_reader.start()
        _running.add(self)

    @property
    def stderr(self) -> str:
        """The end of what it has written to its standard error."""
        return self._stderr.decode(errors="replace")

    def exit_status(self, wait: float = 0) -> int | None:
        """None if it is still running after `wait` seconds; negative if a signal ended it."""
        with suppress(subprocess.TimeoutExpired):
            return self._popen.wait(wait) if wait else self._popen.poll()
        return None

    def remember_descendants(self) -> None:
        """Call this before it exits. After that, its descendants can no longer be found."""
        with self._lock:
            if self._popen.returncode is None:
                self._tree.update(process_tree(self.pid))

    def kill(self) -> None:
        """End it and its descendants at once. Safe from any thread, any number of times."""
        with self._lock:
            if self.killed:
                return
            self.remember_descendants()
            self.killed = True
            # After we have waited for it, the system may give its id to another process.
            if self._popen.returncode is None or not psutil.pid_exists(self.pid):
                _kill_session(self.pid)
            self._popen.kill()
            kill_all(self._tree)
            self._death_pipe.close()
        _running.discard(self)

    def reap(self) -> None:
        """Kill it, and wait for its end and for the last of its standard error."""
        self.kill()
        self.exit_status(wait=1)
        self._stderr_reader.join(0.5)

    def _read_stderr(self, stream: IO[bytes]) -> None:
        """Read standard error all the time, so that a flood never blocks the engine."""
        with stream, suppress(OSError):
            while chunk := stream.read(1 << 16):
                self._stderr = (self._stderr + chunk[-STDERR_TAIL:])[-STDERR_TAIL:]


def _spawn(
    argv: Sequence[str], cwd: StrPath | None, environment: Mapping[str, str] | None, fds: list[int]
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        argv,
        cwd=cwd,
        env=environment,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pass_fds=fds,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _kill_session(leader: int) -> None:
    """Kill the leader's process group, and any other group that it started in its session."""
    if sys.platform == "win32":
        return
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)
    for pid in psutil.pids():
        with suppress(OSError):
            if pid and os.getsid(pid) == leader:
                os.kill(pid, signal.SIGKILL)


class _ParentDeathPipe:
    """A pipe that kills the engine's process group when our end closes, even if we are killed.

    Linux can signal the owner of a pipe's reading end when the writer goes, and lets us choose
    both the owner and the signal. The engine only has to inherit that end. Elsewhere this does
    nothing, and an orphaned engine sees the end of its input.
    """

    def __init__(self) -> None:
        self._ends = list(os.pipe()) if sys.platform == "linux" else []
        self.inherited = self._ends[:1]

    def arm(self, group: int) -> None:
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(self._ends[0], fcntl.F_SETOWN, -group)
                fcntl.fcntl(self._ends[0], fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(self._ends[0], fcntl.F_SETFL, os.O_ASYNC)

    def close(self) -> None:
        while self._ends:
            os.close(self._ends.pop())


@atexit.register
def _kill_running() -> None:
    """Kill every engine that this process has started and not yet ended."""
    for process in _running.copy():
        process.kill()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_running.clear)  # they stay the parent's to end
