"""The loop that makes an engine of a player: standard input and output, threads, and the exit.

Commands run on the main thread. A second thread reads the input, so that `stop` and `isready`
are seen during a search, and a third watches for the end of whoever reads our output.
"""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress

from velha_protocol.messages import MAX_LINE
from velha_protocol.server.inbox import Inbox, Request
from velha_protocol.server.interpreter import Interpreter
from velha_protocol.server.player import Player
from velha_protocol.text import decode_line

QUIT_SECONDS = 2.0
_STUCK_SECONDS = 1.0


class Server:
    """Serves one player. Options can be set through `interpreter` before `run`."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._output_lock = threading.Lock()
        self._inbox = Inbox(self._say)
        self._finished = threading.Event()
        self._output_closed = False
        self.interpreter = Interpreter(player, self._inbox, self._say)

    def run(self) -> None:
        """Answer commands until `quit` or the end of input. Ctrl-C exits with status 130."""
        try:
            _in_background(self._read_commands)
            _in_background(self._watch_output_and_signals, _signal_pipe())
            with redirect_stdout(sys.stderr):
                while not self._output_closed and (request := self._inbox.take()):
                    self.interpreter.run(request)
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        finally:
            self._finished.set()
            self._player.close()

    def remark(self, text: str) -> None:
        """Send one line as an `info string`."""
        self._say(f"info string {text}")

    def _say(self, lines: str) -> None:
        data = lines.encode(errors="replace") + b"\n"
        try:
            with self._output_lock:
                while data:
                    data = data[os.write(1, data) :]
        except OSError:
            if not self._output_closed:
                self._output_closed = True
                _in_background(self._on_output_closed)

    def _read_commands(self) -> None:
        for request in _requests():
            if request.is_bare("quit"):
                self._quit()
                return
            self._inbox.put(request)
        self._inbox.close()

    def _quit(self) -> None:
        self._inbox.close()
        if self._finished.wait(QUIT_SECONDS):
            return
        self._say(f"info string quit: stopping what did not finish in {QUIT_SECONDS:g} s")
        self._inbox.stop_searches()
        while True:
            running = self._inbox.running
            if self._finished.wait(QUIT_SECONDS):
                return
            if running is self._inbox.running:
                self._force_exit()

    def _watch_output_and_signals(self, signals: int | None) -> None:
        """A search in compiled code notices neither Ctrl-C nor a closed output, so we stop it."""
        if sys.platform == "win32":
            return
        events = select.poll()
        events.register(1, select.POLLHUP)  # macOS reports the reader's loss only if asked
        if signals is not None:
            events.register(signals, select.POLLIN)
        while True:
            for descriptor, event in events.poll():
                if event & select.POLLNVAL:
                    events.unregister(descriptor)
                elif descriptor == 1:
                    self._on_output_closed()
                    return
                elif signal.SIGINT in os.read(descriptor, 64):
                    self._inbox.stop_searches()

    def _on_output_closed(self) -> None:
        self._output_closed = True
        self._inbox.abandon()
        if not self._finished.wait(_STUCK_SECONDS):
            self._force_exit()

    def _force_exit(self) -> None:
        """For a player that ignores its stop signal."""
        _in_background(self._player.close)
        time.sleep(0.2)
        os._exit(0)


def _in_background(function: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _signal_pipe() -> int | None:
    """A pipe on which the number of each signal arrives, however busy the main thread is."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        return None
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    return reading


def _requests() -> Iterator[Request]:
    """The commands on standard input. If a line is too long, only its start is kept."""
    partial = b""
    while True:
        chunk = b""
        with suppress(OSError):
            chunk = os.read(0, 1 << 16)
        *lines, rest = (chunk or b"\n").replace(b"\r", b"\n").split(b"\n")
        for line in lines:
            whole, partial = partial + line, b""
            if len(whole) > MAX_LINE:
                yield Request(decode_line(whole[:100]), too_long=True)
            elif text := decode_line(whole).strip():
                yield Request(text)
        if len(partial) <= MAX_LINE:
            partial += rest
        if not chunk:
            return
