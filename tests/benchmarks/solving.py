"""The solver beside the plain-C baseline, and beside a Connect Four solver.

Usage: python tests/benchmarks/solving.py solved BASELINE
       python tests/benchmarks/solving.py frontier BASELINE [--beads N]...
       python tests/benchmarks/solving.py connect4 PEER FILE
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from baseline import DATA, ENGINE, baseline_speed, rows, timed

FRONTIER_NODES = 35_000_000
HASH = 192
"""Megabytes: as much as the baseline has."""


def suite(file, *options, hash_size=HASH):
    """The totals of `velha-referee suite`, with the time in seconds."""
    command = [
        sys.executable,
        "-m",
        "velha_gui.cli.referee",
        "suite",
        shlex.join(ENGINE),
        str(file),
    ]
    command += ["--json", "--option", f"Hash={hash_size}", *options]
    total = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["total"]
    return total | {"time": total["time"] / 1000}


def compare(ours, seconds):
    print(f"{ours['solved']} of {ours['positions']} solved, in {ours['nodes']} nodes")
    print(
        f"{ours['time']:.2f} s against {seconds:.2f} s: {seconds / ours['time']:.2f} times as fast"
    )


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("baseline")
def solved(baseline):
    _, seconds = timed([baseline, "value"], [row["moves"] for row in rows("solved.tsv")])
    compare(suite(DATA / "solved.tsv"), seconds)


@main.command()
@click.argument("baseline")
@click.option("--beads", multiple=True, default=["28", "24", "20", "16", "12"])
def frontier(baseline, beads):
    positions = rows("frontier.tsv")
    sample = [row["moves"] for row in positions if row["beads"] == "24"][:2]
    seconds = FRONTIER_NODES / baseline_speed(baseline, sample, FRONTIER_NODES)
    print(f"the baseline takes {seconds:.2f} s for {FRONTIER_NODES} nodes", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for count in beads:
            file = Path(folder, "positions.tsv")
            chosen = [row["moves"] for row in positions if row["beads"] == count]
            file.write_text("\n".join(["moves", *chosen, ""]))
            ours = suite(file, "--movetime", str(round(1000 * seconds)))
            print(f"{count} beads: {ours['proved']} of {ours['positions']} proved", flush=True)


@main.command()
@click.argument("peer")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def connect4(peer, file):
    """PEER reads the columns played, a position on each line."""
    _, seconds = timed([peer], [line.split()[0] for line in file.read_text().splitlines()])
    compare(suite(file, hash_size=64), seconds)


if __name__ == "__main__":
    main()
