"""The board that we would hold if a hypothesis were right."""

from typing import NamedTuple

from velha_gui.console.picture import beads_after, has_line
from velha_protocol import Game, Move
from velha_protocol.rules import pegs


class Board(NamedTuple):
    """Unlike a `Position` it goes on after a line, as some programs do."""

    game: Game
    moves: tuple[Move, ...] = ()
    last_line: int = 0
    """How many beads there were when a line was last made."""

    @property
    def is_over(self) -> bool:
        return self.last_line > 0 or len(self.moves) == self.game.cells

    @property
    def is_threatened(self) -> bool:
        """Whether the side that has just moved could make a line with its next move."""
        moves = filter(self.has_room, pegs(self.game))
        return any(self.makes_line(move, 1 - len(self.moves) % 2) for move in moves)

    def urgent_moves(self) -> list[Move]:
        """Those that win, or else the one that blocks. Against two threats, none is urgent."""
        mover, moves = len(self.moves) % 2, list(filter(self.has_room, pegs(self.game)))
        wins, blocks = (
            [each for each in moves if self.makes_line(each, side)] for side in (mover, 1 - mover)
        )
        return wins or ([] if blocks[1:] else blocks)

    def has_room(self, move: Move) -> bool:
        is_on_board = 1 <= move.x <= self.game.width and 1 <= move.y <= self.game.length
        return is_on_board and self.moves.count(move) < self.game.height

    def makes_line(self, move: Move, mover: int) -> bool:
        cell = (*move, self.moves.count(move) + 1)
        return has_line(self.game, beads_after(self.moves) | {cell: mover}, cell)

    def after(self, move: Move) -> "Board":
        moves, is_line = (*self.moves, move), self.makes_line(move, len(self.moves) % 2)
        return Board(self.game, moves, len(moves) if is_line else self.last_line)

    def has_just_ended(self, plies: int) -> bool:
        beads = len(self.moves)
        return beads == self.game.cells or (self.last_line > 0 and beads - self.last_line < plies)
