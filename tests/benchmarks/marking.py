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
from gui.classroom.marking.flaws import CLASSIC, THREE_D, hand_in

CLASSES = {
    "classic": ("velha.py", "classic", "classic", list(islice(CLASSIC, 30))),
    "3d": ("velha3d.py", "n=4", "3d", list(islice(cycle(THREE_D), 30))),
    "equal": ("velha3d.py", "n=4", "3d", ["chance"] * 8),
}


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
    program, game, rubric, traits = CLASSES[kind]
    with tempfile.TemporaryDirectory() as scratch:
        download, entered = hand_in(Path(scratch, "in"), program, traits), Path(scratch, "class")
        referee("enter", download, "--out", entered, "--game", game, "--steer", 0)
        for run in range(runs):
            out = Path(scratch, f"marks-{run}")
            wall, cpu = referee("mark", entered / "class.toml", "--rubric", rubric, "--out", out)
            click.echo(f"{len(traits)} programs: {wall:.0f} s, and {cpu:.0f} s of CPU time")
            students = json.loads((out / "marks.json").read_text())["students"]
            if kind == "equal":
                report(students)
            else:
                compare(students, traits, CLASSIC if kind == "classic" else THREE_D)


def report(students):
    strengths = [each["requirements"]["strength"] for each in students]
    for name, shares in (
        ("marks", [100 * each["mark"] / each["out_of"] for each in students]),
        ("strength alone", [100 * each["points"] / each["out_of"] for each in strengths]),
    ):
        click.echo(f"{name}: from {min(shares):.1f} to {max(shares):.1f} of 100")


def compare(students, traits, expected):
    right = 0
    for student in students:
        results, own = student["requirements"], traits[int(student["id"]) - 1001]
        found = {key: each["verdict"] for key, each in results.items() if each["verdict"] != "pass"}
        right += found == expected[own]
        if found != expected[own]:
            click.echo(f"{own}: {found}")
    click.echo(f"all verdicts as planted: {right} of {len(students)}")


if __name__ == "__main__":
    main()
