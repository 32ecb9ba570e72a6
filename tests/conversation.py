"""Talking to a real engine process, line by line."""

import subprocess
import sys
from contextlib import contextmanager

from velha_protocol.client.connection import Connection

ENGINE = [sys.executable, "-m", "velha_engine"]
PATIENCE = 60  # seconds: only a hang reaches it, however busy the machine


def engine_with(**options):
    return [*ENGINE, *(f"--option={name}={value}" for name, value in options.items())]


def piped(script, command=ENGINE):
    """The lines that an engine prints for a whole script. It must exit well, and in silence."""
    data = script if isinstance(script, bytes) else script.encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


def without_info(lines):
    return [line for line in lines if not line.startswith("info")]


class Conversation:
    def __init__(self, connection):
        self.connection = connection

    def send(self, *lines):
        self.connection.ask(lines, "an answer", PATIENCE)

    def until(self, start):
        """The lines up to and including the next that begins with `start`."""
        lines = [self.connection.read_line()]
        while not lines[-1].startswith(start):
            lines.append(self.connection.read_line())
        return lines

    def replies(self, *lines):
        """All that commands other than searches print."""
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def go(self, limit):
        self.send(f"go {limit}")
        return self.until("bestmove")

    def exit_status(self):
        return self.connection.process.exit_status(wait=PATIENCE)


@contextmanager
def conversation(command=ENGINE):
    connection = Connection(command)
    try:
        yield Conversation(connection)
    finally:
        connection.close()
