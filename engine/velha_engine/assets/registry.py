"""Which weights, parameters, book and proofs serve which board. Only this names shipped files."""

from collections.abc import Mapping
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

LINEAR_PARAMETERS = {
    "iteration_plies": 1,
    "futility_draft": 768,
    "futility_margin": 60,
    "futility_margin_per_ply": 70,
    "move_cost": 256,
    "discount_per_gap": 0,
    "forced_extension": 0,
    "reduction_draft": 512,
    "base_reduction": 0,
    "reduction_per_index": 127,
    "reduction_per_lag": 0,
    "reduction_per_deficit": 128,
    "reduction_per_deficit_and_ply": 0,
    "pv_discount": 128,
    "reduction_rounding_bits": 8,
    "pruning_margin": 256,
    "table_slack": 0,
    "table_trust": 0,
    "reply_weight": 59,
    "history_memory": 200,
    "table_draft": 512,
    "sharing_draft": 1024,
}
"""Without a network's policy the moves are ordered less well, so the search must prune less."""

LARGE_BOARD_PARAMETERS = {"policy_line_gain_weight": 16}
"""Among hundreds of lines, the policy overlooks some that must be blocked."""
_LARGE_BOARD_CELLS = 216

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
    Game(7, 7, 7, 7): Assets(_DATA / "seven.network"),
    Game(8, 8, 8, 8): Assets(_DATA / "eight.network"),
    Game(7, 1, 6, 4): Assets(_DATA / "connect-four.network"),
}


def shipped(game: Game) -> Assets:
    return _SHIPPED.get(game, Assets())


def default_parameters(game: Game, weights: Weights) -> Mapping[str, int]:
    if isinstance(weights, tuple):
        return LINEAR_PARAMETERS
    return LARGE_BOARD_PARAMETERS if game.cells >= _LARGE_BOARD_CELLS else {}


def default_weights(game: Game) -> Weights:
    path = shipped(game).network
    return read_network(path).weights if path else LINEAR_WEIGHTS
