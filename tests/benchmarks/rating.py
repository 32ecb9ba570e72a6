"""How near does `velha-referee rate` come to an engine's true skill, and how soon?

    python tests/benchmarks/rating.py [--game n=4] [--skills 1 4 7] [--seeds 5]
    python tests/benchmarks/rating.py --others [--games 100]

The true skill of a step is known. Any other engine also plays fixed matches, from other openings,
against the steps below and above its rating. It should win the first, and lose the second.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from velha_gui.game.strength import PRESETS
from velha_protocol.ladder import STEP_NODES

TUTORIAL = Path(__file__).parents[2] / "docs" / "examples" / "tutorial"
MATCH_SEED = 1000


def velha(**options):
    return " ".join(["velha-engine", *(f"--option {k}={value}" for k, value in options.items())])


def other_engines():
    """The name, the command and the limit of each."""
    for name in "easy", "medium", "hard", "expert":
        options, limit = PRESETS[name]
        yield name, velha(**options, Seed=1), str(limit).replace(" ", "=")
    for name in "step2_threats.py", "step3_minimax.py":
        yield name, shlex.join([sys.executable, str(TUTORIAL / name)]), "depth=1"


def referee(*words):
    command = [sys.executable, "-m", "velha_gui.cli.referee", *map(str, words), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def rate(engine, *words):
    """The rating, with the seconds that it took on the clock and on the processor."""
    started, used = time.monotonic(), sum(os.times()[2:4])
    rating = referee("rate", engine, *words)
    return rating | {"wall": time.monotonic() - started, "cpu": sum(os.times()[2:4]) - used}


def score_against(skill, engine, limit, arguments):
    words = [engine, velha(Skill=skill, Seed=MATCH_SEED), "--game", arguments.game]
    words += ["--for", 1, "name=rated", "--for", 1, limit, "--for", 2, f"nodes={STEP_NODES}"]
    with tempfile.TemporaryDirectory() as folder:
        words += ["--games", arguments.games, "--seed", MATCH_SEED, "--out", folder]
        standings = referee("match", *words)["standings"]
    return next(row["score"] for row in standings if row["name"] == "rated")


def summary(runs):
    games, wall, cpu = (fmean(run[key] for run in runs) for key in ("games", "wall", "cpu"))
    skills = " ".join(str(run["skill"]) for run in runs)
    return f"rated {skills}; {games:.0f} games, {wall:.1f} s, {cpu:.1f} s of CPU"


def measure_steps(arguments, settings):
    for skill in arguments.skills:
        runs = [rate(velha(Skill=skill, Seed=seed), *words) for seed, words in settings.items()]
        covered = sum(run["low"] <= skill <= run["high"] for run in runs)
        print(f"skill {skill}: {summary(runs)}; {covered} intervals hold it", flush=True)


def measure_others(arguments, settings):
    for name, engine, limit in other_engines():
        runs = [rate(engine, f"--{limit}", *words) for words in settings.values()]
        nearest = round(fmean(run["skill"] for run in runs))
        scores = [
            f"{score_against(skill, engine, limit, arguments):.0%} against skill {skill}"
            for skill in (nearest - 1, nearest + 1)
        ]
        print(f"{name}: {summary(runs)}; {', '.join(scores)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", default="n=4")
    parser.add_argument("--skills", type=int, nargs="+", default=range(1, 18, 2))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--others", action="store_true")
    parser.add_argument("--games", type=int, default=100, help="in each fixed match")
    arguments = parser.parse_args()
    seeds = range(1, arguments.seeds + 1)
    settings = {seed: ("--game", arguments.game, "--seed", seed) for seed in seeds}
    (measure_others if arguments.others else measure_steps)(arguments, settings)


if __name__ == "__main__":
    main()
