"""A fixed search of fixed positions. Its node count is the search's signature."""

from typing import TYPE_CHECKING

from velha_protocol import Info, Limit, Position
from velha_protocol.server import StopSignal

if TYPE_CHECKING:
    from velha_engine.searcher import Searcher

_OPENING = "(1,1) (4,4) (1,4) (4,1) (2,1) (2,2)"
_MIDDLE = f"{_OPENING} (2,2) (3,3) (3,3) (2,3) (3,2) (2,3) (3,2) (1,1)"
_ENDING = f"{_MIDDLE} (4,4) (1,4)"

SEARCHES = [
    ("n=4", "", Limit(plies=8)),
    ("n=4", _OPENING, Limit(plies=8)),
    ("n=4", _MIDDLE, Limit(plies=8)),
    ("n=4", _ENDING, Limit(nodes=1_000_000)),
]


def bench_nodes(searcher: "Searcher", stop: StopSignal) -> int:
    nodes = 0
    for game, moves, limit in SEARCHES:
        position = Position(game, moves)
        searcher.new_game(position.game)
        infos: list[Info] = []
        searcher.search(position, limit, stop, infos.append)
        nodes += infos[-1].nodes
    return nodes
