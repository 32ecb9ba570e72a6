"""Has an engine solve a proof's leaves again."""

from collections.abc import Iterable

from velha_gui.errors import Failure
from velha_gui.proofs.coverage import GapError, Leaf
from velha_gui.referee.config.settings import EventSettings
from velha_protocol import Engine, EngineError, Position
from velha_protocol.records import Proof
from velha_protocol.rules import format_moves

_UNCHECKED = "the proof could not be checked"


def solve_leaves(
    proof: Proof, leaves: Iterable[Leaf], command: tuple[str, ...], settings: EventSettings
) -> int:
    """Return the nodes searched. Raises `GapError` at the first leaf with the wrong result."""
    try:
        with Engine.open(command, timeout=settings.startup) as engine:
            # From its book an engine could answer a leaf with another proof, which nobody checked.
            engine.configure({name: False for name in engine.options if name.lower() == "book"})
            engine.configure(settings.options)
            return sum(_solve(proof, leaf, engine, settings.move_cap) for leaf in leaves)
    except EngineError as error:
        raise Failure(f"{_UNCHECKED}: {error}") from None


def _solve(proof: Proof, leaf: Leaf, engine: Engine, timeout: float) -> int:
    needed = ("loss",) if proof.winner else ("loss", "draw")
    position = Position(proof.start.game, leaf.moves)
    where = f"line {leaf.line_number}, after {format_moves(leaf.moves)}"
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
    return result.info.nodes
