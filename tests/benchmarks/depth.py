"""The time of `go depth D`, the assignment's own search, early in the game, beside another Velha's.

Usage: python tests/benchmarks/depth.py OTHER_ENGINE
"""

import random
import time

import click
from baseline import ENGINE
from speed import print_ratios

from velha_protocol import Engine, Limit, Position

DEPTHS = {"n=4": 4, "n=5": 3, "n=6": 3}


def early_positions(judge, game, seed):
    """Every position before the twelfth bead of two games: two random moves, then `depth 1`."""
    chance = random.Random(seed)
    for _ in range(2):
        position = Position(game)
        while len(position.moves) < 12:
            yield Position(game, position.moves)
            is_random = len(position.moves) < 2
            chosen = judge.play(position, Limit(depth=1)).move
            position.push(chance.choice(position.legal_moves()) if is_random else chosen)


def seconds(engine, position, depth):
    started = time.perf_counter()
    engine.play(position, Limit(depth=depth))
    return time.perf_counter() - started


def one_round(engines, seed):
    totals = {}
    for game, depth in DEPTHS.items():
        for engine in engines:
            engine.new_game(game)
        positions = list(early_positions(engines[0], game, seed))
        times = [[seconds(engine, position, depth) for engine in engines] for position in positions]
        totals[f"{game}, depth {depth}: their seconds, ours"] = [
            *map(sum, zip(*times, strict=True))
        ]
    return totals


@click.command(help=__doc__)
@click.argument("other")
@click.option("--rounds", default=5, show_default=True, help="Print the medians of this many.")
def main(other, rounds):
    with Engine.open(other) as theirs, Engine.open(ENGINE) as ours:
        print_ratios([one_round((theirs, ours), seed) for seed in range(rounds)])


if __name__ == "__main__":
    main()
