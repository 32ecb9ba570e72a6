"""Does ten times the input cost more than ten times as much? Time and memory, for each file.

Usage: python tests/benchmarks/input_scale.py      (Linux)

The cost of starting, measured on the smallest input, is taken off the time and not the memory.
"""

import random
import sys
import tempfile
from pathlib import Path

from refereeing import REFEREE, measure

from velha_protocol import Game, Position, Record
from velha_protocol.records import format_pgn

PLAY = [sys.executable, "-m", "velha_gui.cli.play", "--depth", 0, "--analyse", "--load"]
CHANCE = random.Random(0)


def moves(count, n=4):
    """Never four of a colour, so never a line."""
    return " ".join(f"({CHANCE.randint(1, n)},{CHANCE.randint(1, n)})" for _ in range(count))


def record(white="a", black="b"):
    return Record(Game(), white, black, Position(moves=moves(4)).moves, "1-0", "resigned")


def field(size):
    """Each entrant meets two others."""
    return "".join(record(f"e{i}", f"e{(i + 1) % size}").to_json() + "\n" for i in range(size))


def entrants(size):
    options = "".join(f"options.Option{i} = {i}\n" for i in range(50))
    return "".join(f'[[engine]]\ncommand = "./absent {i}"\n{options}' for i in range(size))


def report(path):
    return [*REFEREE, "report", path]


def event(*arguments):
    return lambda path: [*REFEREE, *arguments, path, "--games", 1, "--out", f"{path}.out"]


CASES = {
    "report, games": ("jsonl", 5000, lambda n: (record().to_json() + "\n") * n, report),
    "report, entrants": ("jsonl", 500, field, report),
    "report, PGN": ("pgn", 5000, lambda n: format_pgn(record()) * n, report),
    "--load, typed games": ("txt", 10_000, lambda n: f"{moves(4)} *\n" * n, lambda p: [*PLAY, p]),
    "openings": (
        "txt",
        5000,
        lambda n: "".join(f"{moves(4)}\n" for _ in range(n)),
        event("match", "./a", "./b", "--openings"),
    ),
    "suite, n=16": (
        "tsv",
        10_000,
        lambda n: "game\tmoves\n" + "".join(f"n=16\t{moves(4, 16)}\n" for _ in range(n)),
        lambda path: [*REFEREE, "suite", "velha-engine", path, "--sample", 1, "--nodes", 1],
    ),
    "class file": ("toml", 50, entrants, event("tournament", "--format", "gauntlet")),
}


def main():
    print(f"{'':22}{'size':>8}{'seconds':>9}{'MB':>6}   ten times: time  memory")
    for name, (ending, size, text, command) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            costs = []
            for count in 2, size, 10 * size:
                path = Path(folder, f"{count}.{ending}")
                path.write_text(text(count))
                costs.append(measure(command(path)))
        start, usual, large = costs
        time = (large.seconds - start.seconds) / max(usual.seconds - start.seconds, 0.01)
        figures = f"{size:8,}{usual.seconds:9.1f}{usual.megabytes:6.0f}"
        print(f"{name:22}{figures}{time:18.1f}{large.megabytes / usual.megabytes:8.1f}", flush=True)


if __name__ == "__main__":
    main()
