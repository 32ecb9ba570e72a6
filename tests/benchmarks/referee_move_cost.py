"""The cost of a move between instant engines, under our referee and under Cute Games.

    python tests/benchmarks/referee_move_cost.py PATH/TO/cutegames

The two take turns, on the same games. Start-up is timed on a match of two games and taken off.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

import click
from refereeing import REFEREE, build_instant_engine, measure


def velha(engine, games, folder):
    limits = ["--movetime", 1000, "--opening-plies", 0, "--games", games]
    return [*REFEREE, "match", engine, engine, *limits, "--out", folder / "out"]


def cute_games(program, engine, games, folder):
    (folder / "openings.txt").write_text("startpos\n")
    settings = {
        "game": "generic",
        "games": games,
        "concurrency": 1,
        "ratinginterval": games,
        "tournament": "roundrobin",
        "protocol": {"askturn": False},
        "openings": {"path": str(folder / "openings.txt"), "repeat": True, "shuffle": False},
        "timecontrol": {"type": "movetime", "time": 1000},
        "pgn": {"enabled": False},
        "engines": [{"name": name, "path": engine, "protocol": "UGI"} for name in "ab"],
    }
    (folder / "settings.json").write_text(json.dumps(settings))
    return [program, "--settings", folder / "settings.json"]


def play(command_for, games):
    """The cost of a match, and the number of moves that its engines made."""
    with tempfile.TemporaryDirectory() as name:
        tally = Path(name, "moves")
        tally.write_bytes(bytes(8))
        cost = measure(command_for(games, Path(name)), INSTANT_MOVES=str(tally))
        return cost, int.from_bytes(tally.read_bytes(), sys.byteorder)


def microseconds_a_move(command_for, games):
    (short, few), (long, many) = play(command_for, 2), play(command_for, games)
    return 1e6 * (long.seconds - short.seconds) / (many - few), short.seconds, many


@click.command(help=__doc__)
@click.argument("cutegames", type=click.Path(exists=True))
@click.option("--games", default=2000, show_default=True)
@click.option("--repeats", default=5, show_default=True)
def main(cutegames, games, repeats):
    with tempfile.TemporaryDirectory() as folder:
        engine = build_instant_engine(Path(folder))
        referees = {
            "velha-referee": lambda *match: velha(engine, *match),
            "Cute Games": lambda *match: cute_games(cutegames, engine, *match),
        }
        runs = [
            [microseconds_a_move(command_for, games) for command_for in referees.values()]
            for _ in range(repeats)
        ]
    ours, theirs = (
        [statistics.median(column) for column in zip(*own, strict=True)]
        for own in zip(*runs, strict=True)
    )
    for name, (move, start, moves) in zip(referees, (ours, theirs), strict=True):
        print(f"{name:14}{move:6.1f} µs a move ({moves:,.0f} moves; start-up {start:.2f} s)")
    print(f"{'ratio':14}{ours[0] / theirs[0]:6.2f}")


if __name__ == "__main__":
    main()
