"""What the referee's benchmarks share: an instant engine, and a way to measure a command."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

REFEREE = [sys.executable, "-m", "velha_gui.cli.referee"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the largest process, on Linux."""


def build_instant_engine(folder):
    program = folder / "instant"
    source = Path(__file__).with_name("instant.c")
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-o", program, source], check=True)
    return str(program)


def measure(command, **environment):
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    seconds = time.perf_counter() - started
    return Cost(seconds, usage.ru_maxrss / 1024)
