"""Which weights, book and proofs serve which board. No other module names a shipped file."""

from pathlib import Path
from typing import NamedTuple

from velha_engine.assets.network_file import read_network
from velha_protocol import Game

Weights = tuple[int, ...] | memoryview
"""The linear evaluation's, or a network's."""

LINEAR_WEIGHTS = (
    *(42, 47, 10, 53, 52, 3, 20, 19, 3, 8, 7, 2, 1, 1, 1),
    *(182, 111, 166, 140, 85, 74, -45, 106, 184, 24, 37, 201),
    532,
    20,
)
"""For boards with no network. `kernel/eval/linear.py` explains each, and `tune` fits them."""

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
