"""The plain-C solver that speeds are measured against, and the positions for both.

BASELINE is a program that, run as `BASELINE value [MAX_NODES]`, reads lists of moves at n=4 and
prints for each `OUTCOME NODES`, or `?` if the nodes ran out.
"""

import csv
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
ENGINE = [sys.executable, "-m", "velha_engine"]


def rows(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def timed(command, lines):
    """A program's answers to these lines, and the seconds that it took."""
    started = time.perf_counter()
    done = subprocess.run(
        command, input="\n".join([*lines, ""]), capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines(), time.perf_counter() - started


def baseline_speed(program, positions, nodes):
    """Nodes a second, given this many for each position."""
    answers, seconds = timed([program, "value", str(nodes)], positions)
    return sum(nodes if answer == "?" else int(answer.split()[1]) for answer in answers) / seconds
