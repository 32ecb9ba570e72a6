"""Does each level of velha-play beat the one below? A refereed match for each step.

    python tests/benchmarks/levels.py [--games 60] [--clock-divisor 50] [--n 4]

The top level plays on a fraction of its clock, which can only make it weaker. The exit status
is 1 if a level scores half or less.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import pairwise

from velha_gui.game.levels import LEVELS


def settings(name, clock_divisor):
    """A level as the referee's settings for one entrant."""
    options, limit = LEVELS[name]
    yield from (f"name={name}", "option.Seed=1")
    yield from (f"option.{option}={value}" for option, value in options.items())
    if limit.wtime:
        yield f"tc={limit.wtime / 1000 / clock_divisor}+{limit.winc / 1000 / clock_divisor}"
    else:
        yield str(limit).replace(" ", "=")


def match(upper, lower, arguments):
    """The upper level's line of the standings, and the forfeits of both."""
    command = [sys.executable, "-m", "velha_gui.referee", "match", "velha-engine", "velha-engine"]
    command += ["--n", arguments.n, "--games", arguments.games, "--json"]
    for number, name in enumerate((upper, lower), 1):
        for setting in settings(name, arguments.clock_divisor):
            command += ["--for", number, setting]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([*map(str, command), "--out", folder], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    standings = json.loads(done.stdout)["standings"]
    forfeits = sum(sum(row["forfeits"].values()) for row in standings)
    return next(row for row in standings if row["name"] == upper), forfeits


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=60, help="for each step")
    parser.add_argument("--clock-divisor", type=float, default=50)
    parser.add_argument("--n", type=int, default=4)
    arguments = parser.parse_args()
    print("level     against   wins draws losses  score  forfeits")
    scores = []
    for lower, upper in pairwise(LEVELS):
        row, forfeits = match(upper, lower, arguments)
        scores.append(row["score"])
        counts = f"{row['wins']:4} {row['draws']:5} {row['losses']:6}"
        print(f"{upper:9} {lower:9} {counts} {row['score']:6.0%} {forfeits:9}", flush=True)
    sys.exit(min(scores) <= 0.5)


if __name__ == "__main__":
    main()
