"""The solver beside the plain-C baseline, and beside a Connect Four solver.

Usage: python tests/benchmarks/solving.py solved BASELINE
       python tests/benchmarks/solving.py frontier BASELINE [--beads N]...
       python tests/benchmarks/solving.py connect4 PEER FILE [--board W H] [--count N] [--hash MB]
"""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE

import click
from baseline import DATA, ENGINE, baseline_speed, rows, timed

from velha_protocol.messages.replies import parse_info

FRONTIER_NODES = 35_000_000
HASH = 192
"""Megabytes: as much as the baseline has."""


def suite(file, *options):
    """The totals of `velha-referee suite`, with the time in seconds."""
    command = [
        sys.executable,
        "-m",
        "velha_gui.cli.referee",
        "suite",
        shlex.join(ENGINE),
        str(file),
    ]
    command += ["--json", "--option", f"Hash={HASH}", *options]
    total = json.loads(subprocess.run(command, stdout=PIPE, check=False).stdout)["total"]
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


class Velha:
    """The engine at the end of a bare pipe."""

    def __init__(self, process):
        self._process = process

    def ask(self, commands, last_word):
        """The output up to the line that starts with `last_word`, and the seconds that it took."""
        request, output, end = commands.encode(), b"\n", f"\n{last_word}".encode()
        started = time.perf_counter()
        self._process.stdin.write(request)
        while end not in output or not output.endswith(b"\n"):
            if not (chunk := self._process.stdout.read(1 << 16)):
                raise click.ClickException("the engine ended")
            output += chunk
        seconds = time.perf_counter() - started
        return output.decode(), seconds

    def solve(self, columns, cells):
        """The position's score as the test sets give it, the nodes, and the seconds."""
        moves = " ".join(f"({int(column) + 1},1)" for column in columns)
        output, seconds = self.ask(f"position moves {moves}\ngo solve\n", "bestmove")
        info = parse_info(output.splitlines()[-2])
        mate = info.score.value
        unused = cells - len(columns) - (2 * mate - 1 if mate > 0 else -2 * mate)
        return ((mate > 0) - (mate < 0)) * (unused // 2 + 1), info.nodes, seconds


@main.command()
@click.argument("peer")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--board", type=(int, int), default=(7, 6), help="The columns and the rows.")
@click.option("--count", type=int, help="Take only the first positions.")
@click.option("--hash", "hash_size", default=64, help="Megabytes: as many as PEER was built with.")
def connect4(peer, file, board, count, hash_size):
    """Time `go solve` against PEER, on a test set of ChristopheSteininger/c4.

    Each line of FILE has the columns played, counted from 0, and the exact score. PEER reads such
    columns, a position on each line. For each it empties its table, solves with one thread, and
    prints a line that starts with the score and the seconds that the solving alone took.
    """
    positions = [line.split() for line in file.read_text().splitlines() if line.strip()][:count]
    width, height = board
    with subprocess.Popen(ENGINE, stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        velha = Velha(process)
        game = f"width={width} length=1 height={height} k=4"
        velha.ask(f"setoption name Hash value {hash_size}\nnewgame {game}\nisready\n", "readyok")
        ours = [velha.solve(columns, width * height) for columns, _ in positions]
    answers, _ = timed([peer], [columns for columns, _ in positions])
    theirs = [line.split() for line in answers]
    right = sum(
        our[0] == int(their[0]) == int(score)
        for our, their, (_, score) in zip(ours, theirs, positions, strict=True)
    )
    _, nodes, seconds = map(sum, zip(*ours, strict=True))
    their_seconds = sum(float(their[1]) for their in theirs)
    print(f"{right} of {len(positions)} right on both sides, in {nodes} nodes")
    print(
        f"{seconds:.3f} s against {their_seconds:.3f} s: {seconds / their_seconds:.2f} of its time"
    )


if __name__ == "__main__":
    main()
