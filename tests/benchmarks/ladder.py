"""Does each Skill score 60% to 85% against the one below? A refereed match for each step.

    python tests/benchmarks/ladder.py [--n 4] [--games 400] [--steps 2-20]
    python tests/benchmarks/ladder.py --levels

The exit status is 1 if a step is outside that range. With --levels it finds the two steps between
which each named level of velha-play stands; `master` is full strength, and is left out.
"""

import argparse
import json
import subprocess
import sys
import tempfile

from velha_gui.game.strength import MAX_SKILL, PRESETS


def skill(step, movetime):
    return [f"option.Skill={step}", f"movetime={movetime}"]


def preset(name):
    options, limit = PRESETS[name]
    return [*(f"option.{k}={value}" for k, value in options.items()), str(limit).replace(" ", "=")]


def match(first, second, arguments):
    """The first player's line of the standings. Each is a list of the referee's settings."""
    command = [
        sys.executable,
        "-m",
        "velha_gui.cli.referee",
        "match",
        "velha-engine",
        "velha-engine",
    ]
    command += ["--n", arguments.n, "--games", arguments.games, "--json"]
    command += ["--concurrency", arguments.concurrency, "--seed", arguments.seed]
    for number, settings in enumerate((first, second), 1):
        for setting in (f"name={number}", f"option.Seed={arguments.seed + number}", *settings):
            command += ["--for", number, setting]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([*map(str, command), "--out", folder], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    standings = json.loads(done.stdout)["standings"]
    if any(sum(row["forfeits"].values()) for row in standings):
        print("Some games were forfeited:", [row["forfeits"] for row in standings])
    return next(row for row in standings if row["name"] == "1")


def measure_steps(arguments):
    first, _, last = arguments.steps.partition("-")
    print("skill  wins draws losses  score")
    scores = []
    for step in range(int(first), int(last or first) + 1):
        row = match(skill(step, arguments.movetime), skill(step - 1, arguments.movetime), arguments)
        scores.append(row["score"])
        print(
            f"{step:5} {row['wins']:5} {row['draws']:5} {row['losses']:6} {row['score']:6.1%}",
            flush=True,
        )
    return all(0.6 <= score <= 0.85 for score in scores)


def place_presets(arguments):
    for name in list(PRESETS)[:-1]:
        beaten, unbeaten, scores = 0, MAX_SKILL, {}
        while unbeaten - beaten > 1:
            step = (beaten + unbeaten) // 2
            scores[step] = match(preset(name), skill(step, arguments.movetime), arguments)["score"]
            beaten, unbeaten = (step, unbeaten) if scores[step] > 0.5 else (beaten, step)
        nearest = (f"{scores[s]:.0%} against skill {s}" for s in (beaten, unbeaten) if s in scores)
        print(f"{name:9}", ", ".join(nearest), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--n", type=int, default=4)
    parser.add_argument("--games", type=int, default=400, help="in each match")
    parser.add_argument("--steps", default=f"2-{MAX_SKILL}")
    parser.add_argument("--movetime", type=int, default=100)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--levels", action="store_true")
    arguments = parser.parse_args()
    if arguments.levels:
        place_presets(arguments)
    else:
        sys.exit(not measure_steps(arguments))


if __name__ == "__main__":
    main()
