"""What the moves, sides and players of a game are called, in the player's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from velha_gui.game.state import GameState
from velha_gui.language import Language
from velha_protocol import Color, Move, Position
from velha_protocol.rules import CLASSIC, Cell, pegs


@dataclass(frozen=True)
class Wording:
    """The words for one game, in one language."""

    state: GameState
    tr: Language

    @classmethod
    def of(cls, position: Position, tr: Language) -> Self:
        """For a position without players."""
        return cls(GameState(position), tr)

    @property
    def is_classic(self) -> bool:
        """Whether to use the terms of tic-tac-toe: cells 1 to 9, and the sides X and 0."""
        return self.state.position.game == CLASSIC

    def move(self, peg: Move) -> str:
        """A move as the player would type it."""
        return str(pegs(CLASSIC).index(peg) + 1) if self.is_classic else str(peg)

    def cell(self, cell: Cell) -> str:
        x, y, level = cell
        if self.state.position.game.height == 1:
            return self.move(Move(x, y))
        return self.tr("{move} on level {level}", move=self.move(Move(x, y)), level=level)

    def numbered(self, first_ply: int, moves: Sequence[Move]) -> str:
        """Moves with their numbers, as `3... (1,1) 4. (2,2) (3,3)`."""
        words: list[str] = []
        for ply, move in enumerate(moves, first_ply):
            if ply % 2 == 0 or not words:
                words.append(move_number(ply))
            words.append(self.move(move))
        return " ".join(words)

    def variation(self, moves: Sequence[Move]) -> str:
        """The moves that are expected from the current position."""
        numbered = self.numbered(len(self.state.position.beads), moves)
        return self.tr("Expected play: {moves}", moves=numbered)

    def classic_symbols(self) -> dict[Color, str]:
        """The person is X whoever starts, and the other side is a zero."""
        crosses = next(iter(self.state.people), Color.WHITE)
        return {crosses: "X", crosses.other: "0"}

    def side(self, color: Color) -> str:
        if self.is_classic:
            return self.classic_symbols()[color]
        return self.tr("White") if color is Color.WHITE else self.tr("Black")

    def player(self, color: Color) -> str:
        """Who plays a side, or "" if that is unknown. A name from a file is not to be trusted."""
        state, name = self.state, self.state.names.get(color, "")
        if state.has_players and state.people == [color]:
            return self.tr("you")
        if (computer := state.seats.get(color)) and name.endswith(")") and " (" in name:
            return f"{name.rpartition(' (')[0]} ({computer.strength.describe(self.tr)})"
        return "" if name in ("human", str(color)) else name


def move_number(ply: int) -> str:
    """The number before a move: `3.` for White's, `3...` for Black's. Plies count from 0."""
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
