"""The time for a game and the referee's memory, at some games and at ten times as many.

python tests/benchmarks/referee_scale.py
"""

import tempfile
from pathlib import Path

import click
from refereeing import REFEREE, build_instant_engine, measure


@click.command(help=__doc__)
@click.option("--games", default=2000, show_default=True)
def main(games):
    with tempfile.TemporaryDirectory() as name:
        engine = build_instant_engine(Path(name))
        start_up, short, long = (
            measure([*REFEREE, "match", engine, engine, "--games", n, "--out", Path(name, str(n))])
            for n in (2, games, 10 * games)
        )
    each = []
    for played, cost in (games, short), (10 * games, long):
        each.append(1000 * (cost.seconds - start_up.seconds) / (played - 2))
        print(f"{played:7,} games: {each[-1]:.2f} ms a game, {cost.megabytes:.1f} MB")
    print(
        f"ratio: {each[1] / each[0]:.2f} in time, {long.megabytes / short.megabytes:.2f} in memory"
    )


if __name__ == "__main__":
    main()
