"""Has an engine solve a proof's leaves again."""

from collections.abc import Iterable

from velha_gui.errors import Failure
from velha_gui.proofs.coverage import GapError, Leaf
from velha_protocol import Engine, EngineError, Position
from velha_protocol.records import Proof
from velha_protocol.rules import format_moves

_UNCHECKED = "the proof could not be checked"


def solve_leaves(proof: Proof, leaves: Iterable[Leaf], engine: Engine, timeout: float) -> int:
    """The nodes that it took; or `GapError` at the first leaf that is not as the proof needs."""
    needed = ("loss",) if proof.winner else ("loss", "draw")
    nodes = 0
    for leaf in leaves:
        position = Position(proof.start.game, leaf.moves)
        where = f"line {leaf.line}, after {format_moves(leaf.moves)}"
        try:
            result = engine.solve(position, exact=False, timeout=timeout)
        except EngineError as error:
            raise Failure(f"{_UNCHECKED}: {where}: {error}") from None
        outcome = result.score.outcome if result.score else None
        if outcome is None:
            raise Failure(f"{_UNCHECKED}: {where}: the engine proved nothing")
        if outcome not in needed:
            found = f"the engine finds a {outcome} for {position.turn}, by {result.move}"
            raise GapError(f"{where}: {found}")
        nodes += result.info.nodes
    return nodes
