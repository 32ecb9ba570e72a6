"""The solver beside the plain-C baseline, on positions that invite it to reuse a proof wrongly.

Each position of `solved.tsv` gives many with pegs as high, and a few beads of the other colour. One
table serves them all, as in `prove`.

Usage: python tests/benchmarks/soundness.py BASELINE [--count 30] [--seed 1]
"""

import random
import sys
from contextlib import suppress

import click
from baseline import rows, timed

from velha_engine.proving import executor
from velha_engine.proving.jobs import DRAWN, WON, Solve
from velha_protocol import Game, Position
from velha_protocol.rules import format_moves, winning_moves

BASELINE_NODES = 1_000_000


def relatives(moves, count, chance):
    """Each has two moves of the last exchanged."""
    found = {}
    for _ in range(20 * count):
        first, second = chance.sample(range(len(moves)), 2)
        changed = list(moves)
        changed[first], changed[second] = moves[second], moves[first]
        with suppress(ValueError):  # the game has ended on the way
            position = Position("n=4", changed)
            if not position.is_over and not winning_moves(position, position.turn):
                moves = changed
                found[position.fen()] = format_moves(moves)
        if len(found) == count:
            break
    return found


@click.command(help=__doc__)
@click.argument("baseline")
@click.option("--count", default=30, show_default=True, help="Relatives of each position.")
@click.option("--seed", default=1, show_default=True)
def main(baseline, count, seed):
    chance, positions = random.Random(seed), {}
    for row in rows("solved.tsv"):
        positions |= relatives(Position("n=4", row["moves"]).moves, count, chance)
    answers, _ = timed([baseline, "value", str(BASELINE_NODES)], positions.values())
    settings = executor.JobSettings(Game(), 64, threaded=False, run="soundness")
    checked = wrong = 0
    for (fen, moves), answer in zip(positions.items(), answers, strict=True):
        for goal in () if "?" in answer else (WON, DRAWN):
            solved = executor.do_job(settings, Solve(fen, 10**10, goal))
            truth = int(answer.split()[0])
            checked += 1
            if not (truth >= solved.outcome if solved.outcome >= goal else truth <= solved.outcome):
                wrong += 1
                print(f"wrong: {moves}")
    print(f"{wrong} of {checked} answers are wrong; the baseline gave up on the rest of", end=" ")
    print(2 * len(positions))
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
