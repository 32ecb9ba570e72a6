"""Nodes a second, beside the plain-C baseline and a peer.

Usage: python tests/benchmarks/speed.py BASELINE [--peer ENGINE]
"""

from statistics import median

import click
from baseline import ENGINE, baseline_speed, rows

from velha_protocol import Engine, Limit, Position

MIDDLE_GAMES = [row["moves"] for row in rows("frontier.tsv") if row["beads"] in ("12", "16")][::5]
WIDE_GAMES = ["(1,1) (6,6) (3,4)", "(2,2) (3,3) (2,2) (1,6) (4,4) (5,2) (3,3) (6,1)"]


def measure(command, limit, game="n=4", positions=MIDDLE_GAMES, **options):
    """The nodes and the seconds of all these searches, each from an empty table."""
    nodes = milliseconds = 0
    with Engine.open(command, options=options) as engine:
        for moves in positions:
            engine.new_game(game)
            info = engine.play(Position(game, moves), limit).info
            nodes, milliseconds = nodes + info.nodes, milliseconds + info.time
    return nodes, milliseconds / 1000


def speed(*arguments, **options):
    nodes, seconds = measure(*arguments, **options)
    return nodes / seconds


def one_round(baseline, peer):
    """Each figure, and the one that it is compared with."""
    timed, exhaustive = Limit(movetime=250), Limit(plies=10)
    plain_c = baseline_speed(baseline, MIDDLE_GAMES, 2_000_000)
    linear = {"Book": "false", "Network": "none"}
    speeds = {
        "n=4, linear, timed": speed(ENGINE, timed, **linear),
        "n=4, linear, 10 plies": speed(ENGINE, exhaustive, **linear),
        "n=6, network, timed": speed(ENGINE, timed, "n=6", WIDE_GAMES),
        "n=4, network, 10 plies": speed(ENGINE, exhaustive),
        "n=4, network, timed": (ours := speed(ENGINE, timed, Book="false")),
    }
    pairs = {f"{name}, against the baseline": (value, plain_c) for name, value in speeds.items()}
    if peer:
        pairs["n=4, network, timed, against the peer"] = (ours, speed(peer, timed))
    return pairs


def print_ratios(results):
    for name in results[0]:
        pairs = [result[name] for result in results]
        first, second = map(median, zip(*pairs, strict=True))
        ratios = sorted(a / b for a, b in pairs)
        spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{name:46}{first:10.3g}{second:10.3g}{median(ratios):6.2f} times {spread}")


@click.command(help=__doc__)
@click.argument("baseline")
@click.option("--peer", help="An engine for n=4 that reports its nodes.")
@click.option("--rounds", default=5, show_default=True, help="Print the medians of this many.")
def main(baseline, peer, rounds):
    print_ratios([one_round(baseline, peer) for _ in range(rounds)])


if __name__ == "__main__":
    main()
