"""What it would cost to prove that White wins a position of Score Four, from sampled lines.

This is Knuth's estimate of a tree's size, with many lines at a time. White plays the search's move.
Black's replies in all the lines are then thinned by lot, and the costly ones are kept more often.
A line ends where the solver decides it quickly. Those nodes, divided by the line's chance, are its
part of the estimate.

A proof costs less than its tree, because the branches share a hash table. So where a line ends,
Black's replies are also solved one by one. That ratio is applied to each of Black's free turns.

Usage: python tests/benchmarks/proof_cost.py "MOVES" [--lines N] [--samples N] [--seed N]
"""

import math
import random
from typing import NamedTuple

import click
import numpy as np
from baseline import ENGINE

from velha_engine.kernel.native.constants import MAX_EVAL
from velha_engine.proving.forecast import Forecaster
from velha_engine.proving.jobs import Estimate
from velha_gui.coach.threats import safe_moves
from velha_protocol import Color, Engine, Limit, Position
from velha_protocol.rules import after, canonical_fen

WHITE_NODES, REPLY_NODES, SOLVE_NODES = 100_000, 3000, 1_000_000


class Line(NamedTuple):
    position: Position
    weight: float = 1  # 1 / its chance
    turns: int = 0  # those in which Black had a choice


class End(NamedTuple):
    line: Line
    is_won: bool
    together: int  # the nodes for its position
    apart: int  # and for each reply with an empty table, if Black had a choice and lost


def rough_cost(engine, position):
    """Only the variance of the estimate depends on this."""
    score = engine.play(position, Limit(nodes=REPLY_NODES)).score
    estimate = Estimate(MAX_EVAL if score.outcome else abs(score.value), 1)
    cost = Forecaster().forecast(position.game.cells - len(position.beads), estimate).if_reached
    return math.sqrt(cost) if score.outcome else cost


def safe_replies(position):
    """The positions after them, one of each set of mirror images."""
    later = (after(position, move) for move in safe_moves(position))
    return list({canonical_fen(each.game, each.fen()): each for each in later}.values())


def solve(engine, position, nodes):
    result = engine.solve(position, Limit(nodes=nodes), exact=False)
    return result.score.outcome, result.info.nodes


def extend(engine, line, ends):
    """Each line that is a turn longer, with its rough cost. Or none, and one more of `ends`."""
    position = line.position
    if position.turn is Color.WHITE:
        position = after(position, engine.play(position, Limit(nodes=WHITE_NODES)).move)
    replies = [] if position.is_over else safe_replies(position)
    if not replies or any(each.is_over for each in replies):
        return []
    costs = [rough_cost(engine, each) for each in replies]
    is_free = len(replies) > 1
    if sum(costs) < SOLVE_NODES:
        outcome, nodes = solve(engine, position, SOLVE_NODES)
        if outcome:
            compared = replies if is_free and outcome == "loss" else []
            apart = sum(solve(engine, each, 10 * SOLVE_NODES)[1] for each in compared)
            ends.append(End(line, outcome == "loss", nodes, apart))
            return []
    longer = [Line(each, line.weight, line.turns + is_free) for each in replies]
    return list(zip(longer, costs, strict=True))


def sample(engine, start, count, lot):
    lines, ends = [Line(start)], []
    while longer := [each for line in lines for each in extend(engine, line, ends)]:
        total = sum(line.weight * cost for line, cost in longer)
        chances = [(line, min(1, count * line.weight * cost / total)) for line, cost in longer]
        lines = [
            line._replace(weight=line.weight / chance)
            for line, chance in chances
            if lot.random() < chance
        ]
    return ends


def report(title, samples, ratio):
    totals = [
        sum(end.line.weight * end.together * ratio**end.line.turns for end in ends)
        for ends in samples
    ]
    spread = f"median {np.median(totals):.1e}, from {min(totals):.1e} to {max(totals):.1e}"
    print(f"{title}: mean {np.mean(totals):.1e} nodes, {spread}")


@click.command(help=__doc__)
@click.argument("moves")
@click.option("--lines", default=16, show_default=True, help="About this many at a time.")
@click.option("--samples", "count", default=10, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(moves, lines, count, seed):
    lot, start = random.Random(seed), Position("n=4", moves)
    with Engine.open(ENGINE, options={"Book": False}) as engine:
        samples = [sample(engine, start, lines, lot) for _ in range(count)]
    ends = [end for each in samples for end in each]
    compared = [end for end in ends if end.apart]
    ratio = sum(end.together for end in compared) / sum(end.apart for end in compared)
    print(f"White won {sum(end.is_won for end in ends)} of {len(ends)} lines")
    report("without sharing", samples, 1)
    report(f"with {ratio:.2f} for each turn", samples, ratio)


if __name__ == "__main__":
    main()
