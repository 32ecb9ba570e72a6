"""The wins that come with the engine, as `prove` wrote them.

A file is read when a game reaches it.
"""

from functools import cache
from pathlib import Path

from velha_engine.assets.registry import shipped
from velha_protocol import Game, Move, Position
from velha_protocol.rules import mirrored_fens, successors, winning_moves


class ShippedProofs:
    def __init__(self, game: Game) -> None:
        folder = shipped(game).proofs
        self._starts: dict[Path, list[str]] = {}
        for path in sorted(folder.glob("*.txt") if folder else ()):
            with path.open(encoding="utf-8") as file:
                claim, _, moves = file.readline().partition(" moves")
            if "1/2-1/2" not in claim:
                self._starts[path] = _pegs(Position(game, moves).fen())

    def winning_move(self, position: Position) -> Move | None:
        if not self._starts:
            return None
        for fen, mirror in mirrored_fens(position.game, position.fen()):
            pegs = _pegs(fen)
            for path, start in self._starts.items():
                if all(map(str.startswith, pegs, start)) and fen in _steps(path):
                    return mirror[Move.parse(_steps(path)[fen])]
        return None

    def is_lost(self, position: Position) -> bool:
        """Whether every move loses, and at least one of them by a proof and not at once."""
        answered = False
        for after in successors(position) if self._starts else ():
            if after.is_over:
                return False
            if not winning_moves(after, after.turn):
                if not self.winning_move(after):
                    return False
                answered = True
        return answered


def _pegs(fen: str) -> list[str]:
    return fen.replace("-", "").replace("/", ",").split(",")


@cache
def _steps(path: Path) -> dict[str, str]:
    """The move for each board. `Proof.read` checks more, and takes too long for a timed move."""
    _, *rows = path.read_text("utf-8").splitlines()
    return {board: move for board, move, *_ in map(str.split, rows)}
