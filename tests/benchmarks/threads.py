"""What a second thread gives, beside what the machine gives two separate engines.

Usage: python tests/benchmarks/threads.py
"""

from concurrent.futures import ThreadPoolExecutor

import click
from baseline import ENGINE
from speed import measure, print_ratios, speed

from velha_protocol import Limit


def timed_speed(threads):
    return speed(ENGINE, Limit(movetime=250), Book="false", Threads=threads)


def one_round():
    one, two = timed_speed(1), timed_speed(2)
    with ThreadPoolExecutor(2) as pool:
        apart = sum(pool.map(timed_speed, [1, 1]))
    pairs = {
        "nodes a second, two threads against one": (two, one),
        "nodes a second, two engines against one": (apart, one),
    }
    for plies in (10, 12):
        searches = [measure(ENGINE, Limit(plies=plies), Threads=threads) for threads in (1, 2)]
        nodes, seconds = zip(*searches, strict=True)
        pairs[f"seconds to {plies} plies, one thread against two"] = seconds
        pairs[f"nodes to {plies} plies, one thread against two"] = nodes
    return pairs


@click.command(help=__doc__)
@click.option("--rounds", default=5, show_default=True, help="Print the medians of this many.")
def main(rounds):
    print_ratios([one_round() for _ in range(rounds)])


if __name__ == "__main__":
    main()
