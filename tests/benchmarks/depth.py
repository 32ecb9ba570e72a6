"""The time of `go depth D`, the assignment's own search, early in the game, beside another Velha's.

With the same evaluation, both must also give every position the same score.

Usage: python tests/benchmarks/depth.py OTHER_ENGINE
"""

import random
import time

import click
from baseline import ENGINE
from speed import print_ratios

from velha_protocol import Engine, Limit, Position

DEPTHS = {"n=4": 5, "n=5": 4, "n=6": 3, "n=8": 3}


def early_position(judge, game, chance):
    """From 2 to 12 beads: up to six random moves, and then the moves of `depth 1`."""
    position, random_moves = Position(game), chance.choice((2, 4, 6))
    for ply in range(chance.randint(2, 12)):
        move = judge.play(position, Limit(depth=1)).move
        position.push(chance.choice(position.legal_moves()) if ply < random_moves else move)
        if position.is_over:
            return early_position(judge, game, chance)
    return position


def search(engine, position, depth):
    """Its seconds, nodes and score."""
    started = time.perf_counter()
    info = engine.play(position, Limit(depth=depth)).info
    return time.perf_counter() - started, info.nodes, info.score


def one_round(engines, game, count, chance):
    """The totals of each engine, and how many scores differ."""
    positions = [early_position(engines[0], game, chance) for _ in range(count)]
    results = [[search(engine, each, DEPTHS[game]) for engine in engines] for each in positions]
    totals = {
        f"{game}, depth {DEPTHS[game]}: their {name}, ours": [
            sum(result[side][column] for result in results) for side in range(2)
        ]
        for column, name in enumerate(("seconds", "nodes"))
    }
    return totals, sum(theirs[2] != ours[2] for theirs, ours in results)


@click.command(help=__doc__)
@click.argument("other")
@click.option("--game", "games", multiple=True, default=list(DEPTHS), type=click.Choice(DEPTHS))
@click.option("--positions", default=20, show_default=True, help="New ones for each round.")
@click.option("--rounds", default=5, show_default=True, help="Print the medians of this many.")
@click.option("--seed", default=0, show_default=True, help="For the positions.")
def main(other, games, positions, rounds, seed):
    with Engine.open(other) as theirs, Engine.open(ENGINE) as ours:
        for game in games:
            chance = random.Random(f"{game} {seed}")
            for engine in (theirs, ours):
                engine.new_game(game)
            results = [one_round((theirs, ours), game, positions, chance) for _ in range(rounds)]
            print_ratios([totals for totals, _ in results])
            print(f"{sum(count for _, count in results)} of {rounds * positions} scores differ")


if __name__ == "__main__":
    main()
