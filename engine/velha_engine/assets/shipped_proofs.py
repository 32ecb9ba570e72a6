"""The wins that come with the engine, as `prove` wrote them.

A file is read when a game reaches it.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from velha_engine.assets.registry import shipped
from velha_protocol import Color, Game, Move, Position, Score
from velha_protocol.rules import mirrored_fens, successors

Pegs = tuple[str, ...]
"""A board, as the beads of each peg in reading order."""


class ShippedProofs:
    def __init__(self, game: Game) -> None:
        folder = shipped(game).proofs
        self._starts: dict[Path, Pegs] = {}
        self._lost_starts: set[Pegs] = set()
        for path in sorted(folder.glob("*.txt") if folder else ()):
            with path.open(encoding="utf-8") as file:
                claim, _, moves = file.readline().partition(" moves")
            if "1/2-1/2" not in claim:
                start = Position(game, moves)
                self._starts[path] = _pegs(start.fen())
                if ("1-0" in claim) != (start.turn is Color.WHITE):
                    self._lost_starts.add(self._starts[path])

    def winning_move(self, position: Position) -> Move | None:
        for path, fen, mirror in self._images(position):
            if fen in _steps(path):
                return mirror[Move.parse(_steps(path)[fen])]
        return None

    def is_lost(self, position: Position) -> bool:
        """Whether a proof's winning move leads here, or a proof begins here with the loser."""
        return any(
            _pegs(fen) in self._lost_starts or _pegs(fen) in _lost_boards(path, position.game.width)
            for path, fen, _ in self._images(position)
        )

    def scores(self, position: Position) -> dict[Move, Score]:
        """The moves that a proof decides."""
        if self.is_lost(position):
            return dict.fromkeys(position.legal_moves(), Score("loss"))
        scores = {}
        for later in successors(position) if self._starts else ():
            if self.is_lost(later):
                scores[later.moves[-1]] = Score("win")
            elif self.winning_move(later):
                scores[later.moves[-1]] = Score("loss")
        return scores

    def _images(self, position: Position) -> Iterator[tuple[Path, str, dict[Move, Move]]]:
        """Each mirror image of the position that can follow from a proof's start, with its file."""
        for fen, mirror in mirrored_fens(position.game, position.fen()) if self._starts else ():
            for path, start in self._starts.items():
                if all(map(str.startswith, _pegs(fen), start)):
                    yield path, fen, mirror


def _pegs(fen: str) -> Pegs:
    return tuple(fen.replace("-", "").replace("/", ",").split(","))


@cache
def _steps(path: Path) -> dict[str, str]:
    """The move for each board. `Proof.read` checks more, and takes too long for a timed move."""
    _, *rows = path.read_text("utf-8").splitlines()
    return {board: move for board, move, *_ in map(str.split, rows)}


@cache
def _lost_boards(path: Path, width: int) -> set[Pegs]:
    """The board after each of the winner's moves."""
    boards = set()
    for fen, move in _steps(path).items():
        pegs, (x, y) = list(_pegs(fen)), Move.parse(move)
        pegs[(y - 1) * width + x - 1] += "w" if fen.count("w") == fen.count("b") else "b"
        boards.add(tuple(pegs))
    return boards
