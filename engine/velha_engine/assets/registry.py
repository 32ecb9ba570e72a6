"""Which network, book and proofs serve which board. No other module names a shipped file."""

from pathlib import Path
from typing import NamedTuple

from velha_engine.assets.network_file import read_network
from velha_engine.assets.weights import LINEAR_WEIGHTS, Weights
from velha_protocol import Game

_DATA = Path(__file__).parent.parent / "data"


class Assets(NamedTuple):
    network: Path | None = None
    book: Path | None = None
    proofs: Path | None = None
    """A folder of proofs of wins."""


_SHIPPED = {
    Game(4, 4, 4, 4): Assets(
        _DATA / "score-four.network", _DATA / "score-four.book", _DATA / "proofs"
    ),
    Game(5, 5, 5, 5): Assets(_DATA / "five.network"),
    Game(6, 6, 6, 6): Assets(_DATA / "six.network"),
    Game(7, 1, 6, 4): Assets(_DATA / "connect-four.network"),
}


def shipped(game: Game) -> Assets:
    return _SHIPPED.get(game, Assets())


def default_weights(game: Game) -> Weights:
    path = shipped(game).network
    return read_network(path).weights if path else LINEAR_WEIGHTS
