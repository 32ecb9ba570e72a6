"""Running the referee in tests: in this process where that will do, else as a process."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from click.testing import CliRunner

import needs
from velha_gui.cli.referee.command import main

REFEREE = [sys.executable, "-m", "velha_gui.cli.referee"]
LONG_WAIT = 60


class Referee:
    """The referee with a fixed `--out`. The engines are always real processes."""

    keeps_the_default = False
    """Whether a class file asks for the sandbox even on a machine that has none."""

    def __init__(self, out):
        self.out = out

    def __call__(self, *arguments, status=0):
        result = CliRunner().invoke(main, self._words(arguments), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    @contextmanager
    def started(self, *arguments, **how):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([*REFEREE, *self._words(arguments)], **pipes | how) as process:
            try:
                yield process
            finally:
                process.kill()

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    @property
    def games(self):
        """The records, in the order of their numbers."""
        lines = (self.out / "games.jsonl").read_text(encoding="utf-8").splitlines()
        return sorted(map(json.loads, lines), key=lambda game: game["id"])

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def _words(self, arguments):
        words = [*map(str, arguments), "--out", str(self.out)]
        return words if self.keeps_the_default else needs.with_or_without_sandbox(words)


def named(*names):
    """The arguments that give the entrants these names."""
    return [word for i, name in enumerate(names, 1) for word in ("--for", i, f"name={name}")]


def loser(game):
    return {"1-0": game["black"], "0-1": game["white"]}.get(game["result"])


def wait_until(condition):
    deadline = time.monotonic() + LONG_WAIT
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def stalled_under(gate: Path):
    """Wait until a `waits-for-a-file` engine stalls at this gate; return its parent's id."""
    return int(wait_until(lambda: list(gate.parent.glob(f"{gate.name}.*")))[0].suffix[1:])


def engines_alive(mark):
    """The scripted engines, and shells around them, that have `mark` in their command line."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            line = " ".join(process.cmdline())
            if str(mark) in line and "scripted.py" in line and "velha_gui.cli.referee" not in line:
                found.append(process)
    return found


def hear_signals():
    """The tests may be running in the background, or under `nohup`."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)
