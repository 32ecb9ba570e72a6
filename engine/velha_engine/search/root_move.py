"""What is known about a move at the root, and how the protocol says it."""

from typing import NamedTuple

from velha_engine.kernel.native.constants import MAX_EVAL, WIN
from velha_protocol import Color, Game, Move, Position, Score


class RootMove(NamedTuple):
    """A move and its score. `solved` says that even a score of 0 is a proof."""

    peg: int
    score: int
    solved: bool = False

    @property
    def decided(self) -> bool:
        """Whether it is a proved win or loss."""
        return abs(self.score) > MAX_EVAL

    def plies_to_end(self, beads: int) -> int:
        """The most plies that a decided game lasts, from a root with this many beads."""
        return WIN - abs(self.score) - beads

    def public_score(self, beads: int, outcome_only: bool) -> Score:
        if not self.decided:
            return Score("draw") if self.solved else Score("cp", self.score)
        if outcome_only:
            return Score("win" if self.score > 0 else "loss")
        plies = self.plies_to_end(beads)
        return Score("mate", (plies + 1) // 2 if self.score > 0 else -(plies // 2))


def best_first(moves: list[RootMove]) -> list[RootMove]:
    """Sorted by score; equals keep their order."""
    return sorted(moves, key=lambda move: -move.score)


def peg_of(game: Game, move: Move) -> int:
    return (move.y - 1) * game.width + move.x - 1


def move_of(game: Game, peg: int) -> Move:
    return Move(peg % game.width + 1, peg // game.width + 1)


def bead_cells(position: Position) -> tuple[list[int], list[int]]:
    """The cells of White's beads and of Black's, as the kernel numbers them."""
    width, length, black = position.game.width, position.game.length, Color.BLACK
    cells: tuple[list[int], list[int]] = ([], [])
    for (x, y, level), color in position.beads.items():
        cells[color is black].append(((level - 1) * length + y - 1) * width + x - 1)
    return cells
