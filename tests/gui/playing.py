"""velha-play as its users meet it: through pipes, or on a terminal."""

import os
import select
import subprocess
import sys
import time

import pyte

from gui.running import hear_signals

COMMAND = [sys.executable, "-m", "velha_gui.cli.play"]
PATIENCE = 60


def piped(*arguments, typed="", **environment):
    """Run to the end with `typed` as input; `/` stands for Enter."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed.replace("/", "\n"),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=PATIENCE,
    )
    assert "Traceback" not in done.stderr
    return done


class Terminal:
    """The game in an emulated terminal, whose screen can be read."""

    def __init__(self, *arguments, columns=80, rows=24, **environment):
        import fcntl
        import termios

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            hear_signals()

        self.screen = pyte.Screen(columns, rows)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (rows, columns))
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | environment,
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def resize(self, columns, rows):
        import termios

        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._ours, (rows, columns))

    def press(self, keys):
        os.write(self._ours, keys.encode())

    def answer(self, prompt, line):
        """Wait until the cursor stands after `prompt`, and type a line."""
        self.at(prompt)
        self.press(line + "\r")
        self._until(lambda: not self._is_at(prompt), step=1)

    def at(self, prompt):
        """The screen, once the cursor stands after `prompt`."""
        self._until(lambda: self._is_at(prompt))
        return self.text

    def shows(self, text):
        self._until(lambda: text in self.text)
        return self.text

    def status(self):
        """Read what is left, and return the exit status."""
        while self._read(65536):
            pass
        assert b"Traceback" not in self.output
        return self.process.wait(PATIENCE)

    def _is_at(self, prompt):
        cursor = self.screen.cursor
        row = self.screen.buffer[cursor.y]
        return "".join(row[x].data for x in range(cursor.x)).endswith(prompt + " ")

    def _until(self, condition, step=65536):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and self._read(step), self.text

    def _read(self, size):
        assert select.select([self._ours], [], [], PATIENCE)[0], self.text
        try:
            data = os.read(self._ours, size)
        except OSError:  # how Linux says that the other end has closed
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)
