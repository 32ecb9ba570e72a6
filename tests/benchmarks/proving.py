"""`prove` beside `go solve outcome`, and two workers beside one, on `frontier.tsv`.

Each is timed from the start of its process. A run that reaches the cap counts as taking that long.
A position that none finishes is left out.

Usage: python tests/benchmarks/proving.py --beads 20 --count 10 [--solver OTHER_ENGINE]
"""

import subprocess
import tempfile
import time
from contextlib import suppress

import click
from baseline import ENGINE, rows

from velha_protocol import Engine, Limit, Position

HASH = 1024


def solve(command, moves, cap):
    began = time.monotonic()
    with Engine.open(command, options={"Hash": HASH, "Book": False}) as engine:
        engine.solve(Position("n=4", moves), Limit(movetime=1000 * cap), exact=False)
    return min(time.monotonic() - began, cap)


def prove(workers, moves, cap):
    with tempfile.TemporaryDirectory() as folder, suppress(subprocess.TimeoutExpired):
        options = ["--out", folder, "--hash", str(HASH), "--concurrency", str(workers)]
        began = time.monotonic()
        subprocess.run(
            [*ENGINE, "prove", moves, *options], capture_output=True, check=True, timeout=cap
        )
        return time.monotonic() - began
    return cap


@click.command(help=__doc__)
@click.option("--beads", default="20", show_default=True)
@click.option("--count", default=10, show_default=True, help="The first this many positions.")
@click.option("--cap", default=120, show_default=True, help="Seconds for each run.")
@click.option("--solver", help="Another engine for `go solve outcome`.")
def main(beads, count, cap, solver):
    finished = []
    print("solve, one worker, two workers")
    for moves in [row["moves"] for row in rows("frontier.tsv") if row["beads"] == beads][:count]:
        times = solve(solver or ENGINE, moves, cap), prove(1, moves, cap), prove(2, moves, cap)
        print(*(f"{seconds:6.1f}" for seconds in times), flush=True)
        if min(times) < cap:
            finished.append(times)
    if finished:
        plain, one, two = map(sum, zip(*finished, strict=True))
        print(f"{len(finished)} positions: prove takes {one / plain:.2f} of the time,", end=" ")
        print(f"and two workers are {one / two:.2f} times as fast as one")


if __name__ == "__main__":
    main()
