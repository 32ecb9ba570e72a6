"""A fixed search of fixed positions. Its node count is the search's signature."""

from collections import Counter

from velha_engine.search.controller import Controller, Settings
from velha_protocol import Game, Limit, Position
from velha_protocol.server import StopSignal

_OPENING = "(1,1) (4,4) (1,4) (4,1) (2,1) (2,2)"
_MIDDLE = f"{_OPENING} (2,2) (3,3) (3,3) (2,3) (3,2) (2,3) (3,2) (1,1)"
_ENDING = f"{_MIDDLE} (4,4) (1,4)"
_PROVABLE = f"{_ENDING} (1,3) (1,2) (3,2) (3,2) (2,3) (1,4)"

SEARCHES = [
    ("", Limit(plies=8)),
    (_OPENING, Limit(plies=8)),
    (_MIDDLE, Limit(plies=8)),
    (_ENDING, Limit(nodes=1_000_000)),
    (_PROVABLE, Limit(solve="outcome")),
]

_PART_OF = {
    "table_probes": "inner_nodes",
    "table_hits": "table_probes",
    "table_cutoffs": "table_probes",
    "cutoffs": "inner_nodes",
    "first_move_cutoffs": "cutoffs",
}


def run_bench(
    stop: StopSignal, parameters: dict[str, int], network: str, megabytes: int
) -> Counter[str]:
    """Search these positions of Score Four, and return the kernel's counters with the `nodes`."""
    game = Game()
    controller = Controller(game, Settings(parameters=parameters))
    controller.set_network(network)
    controller.set_hash(megabytes)
    for moves, limit in SEARCHES:
        controller.new_game(game)
        controller.search(Position(game, moves), limit, stop, lambda _: None)
    return Counter(controller.counters())


def counter_lines(counts: Counter[str]) -> list[str]:
    """Each counter, and its share of the count that it is a part of."""
    kinds = {name: count for name, count in counts.items() if name.endswith("_nodes")}
    kinds["solver_nodes"] = counts["nodes"] - sum(kinds.values())
    rows = [(name, count, "nodes") for name, count in kinds.items()]
    rows += [(name, counts[name], whole) for name, whole in _PART_OF.items()]
    return [
        f"{name:<20}{count:>10}{count / max(counts[whole], 1):>8.1%} of {whole}".replace("_", " ")
        for name, count, whole in rows
    ]
