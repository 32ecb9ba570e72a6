"""The coach's engine, and the hints that it gives."""

from velha_gui.game.engines import Lease
from velha_gui.game.search import Search
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_protocol import Engine, Limit

HINT_LIMIT = Limit(movetime=1000, nodes=2_000_000)


def open_coach(lease: Lease) -> Engine:
    """Hints and reviews come from Velha's engine at full strength, whoever the opponent is."""
    return lease.open(OUR_ENGINE, {"Book": "false"})


def hint_search(lease: Lease, state: GameState) -> Search:
    state.require_unfinished()
    return Search(open_coach(lease), state.position, HINT_LIMIT)
