"""The time that `mark` takes for a class, and how far apart the marks of equal programs lie.

python tests/benchmarks/marking.py classic
python tests/benchmarks/marking.py 3d
python tests/benchmarks/marking.py equal --runs 2
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import click
import psutil

sys.path.append(str(Path(__file__).parents[1]))
from gui.classroom.marking.flaws import ALPHA_BETA, CLASSIC, IN_C, THREE_D, hand_in

FLAWS = {"velha.py": CLASSIC, "noughts.c": IN_C, "velha3d.py": THREE_D, "alphabeta.py": ALPHA_BETA}


def some(program, count):
    return [(program, traits) for traits in islice(cycle(FLAWS[program]), count)]


CLASSES = {
    "classic": ("classic", "classic", some("velha.py", 20) + some("noughts.c", 10)),
    "3d": ("n=4", "3d", some("alphabeta.py", 20) + some("velha3d.py", 10)),
    "equal": ("n=4", "3d", [("alphabeta.py", "chance")] * 8),
}
"""Two thirds of the 3D class are plain searches in Python, which cost the most."""


def referee(*arguments):
    """Its wall-clock seconds, and the CPU seconds of the whole machine meanwhile."""
    started, before = time.monotonic(), sum(psutil.cpu_times()[:3])
    command = [sys.executable, "-m", "velha_gui.cli.referee", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - started, sum(psutil.cpu_times()[:3]) - before


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(list(CLASSES)))
@click.option("--runs", default=1, help="Mark the class this many times, each time anew.")
def main(kind, runs):
    game, rubric, programs = CLASSES[kind]
    with tempfile.TemporaryDirectory() as scratch:
        download, entered = hand_in(Path(scratch, "in"), programs), Path(scratch, "class")
        referee("enter", download, "--out", entered, "--game", game, "--steer", 0)
        for run in range(runs):
            out = Path(scratch, f"marks-{run}")
            wall, cpu = referee("mark", entered / "class.toml", "--rubric", rubric, "--out", out)
            click.echo(f"{len(programs)} programs: {wall:.0f} s, and {cpu:.0f} s of CPU time")
            students = json.loads((out / "marks.json").read_text())["students"]
            if kind == "equal":
                report(students)
            else:
                compare(students, programs)


def report(students):
    strengths = [each["requirements"]["strength"] for each in students]
    for name, shares in (
        ("marks", [100 * each["mark"] / each["out_of"] for each in students]),
        ("strength alone", [100 * each["points"] / each["out_of"] for each in strengths]),
    ):
        click.echo(f"{name}: from {min(shares):.1f} to {max(shares):.1f} of 100")


def compare(students, programs):
    right = 0
    for student in students:
        results, (program, own) = student["requirements"], programs[int(student["id"]) - 1001]
        expected = FLAWS[program]
        found = {key: each["verdict"] for key, each in results.items() if each["verdict"] != "pass"}
        right += found == expected[own]
        if found != expected[own]:
            click.echo(f"{program}, {own}: {found}")
    click.echo(f"all verdicts as planted: {right} of {len(students)}")


if __name__ == "__main__":
    main()
