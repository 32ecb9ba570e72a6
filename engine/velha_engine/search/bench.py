"""A fixed search of fixed positions. Its node count is the search's signature."""

from velha_engine.search.controller import Controller
from velha_protocol import Game, Info, Limit, Position
from velha_protocol.server import StopSignal

_OPENING = "(1,1) (4,4) (1,4) (4,1) (2,1) (2,2)"
_MIDDLE = f"{_OPENING} (2,2) (3,3) (3,3) (2,3) (3,2) (2,3) (3,2) (1,1)"
_ENDING = f"{_MIDDLE} (4,4) (1,4)"
_PROVABLE = f"{_ENDING} (1,3) (1,2) (3,2) (3,2) (2,3) (1,4) (1,2) (2,2)"

SEARCHES = [
    ("", Limit(plies=8)),
    (_OPENING, Limit(plies=8)),
    (_MIDDLE, Limit(plies=8)),
    (_ENDING, Limit(nodes=1_000_000)),
    (_PROVABLE, Limit(solve="outcome")),
]


def bench_nodes(stop: StopSignal) -> int:
    """Search these positions of Score Four with the default settings."""
    game = Game()
    controller, nodes = Controller(game), 0
    for moves, limit in SEARCHES:
        controller.new_game(game)
        infos: list[Info] = []
        controller.search(Position(game, moves), limit, stop, infos.append)
        nodes += infos[-1].nodes
    return nodes
