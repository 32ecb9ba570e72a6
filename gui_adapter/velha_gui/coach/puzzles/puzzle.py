"""A position in which one move wins, and it is proved that no other does."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from velha_gui.language import N_, Language
from velha_protocol import Game, Move, Position, Record, RecordError
from velha_protocol.rules import after, format_moves
from velha_protocol.text import Cause

GRADES = {
    1: N_("Win in two"),
    2: N_("Win in three"),
    3: N_("An attack"),
    4: N_("A quiet move"),
    5: N_("The last safe move"),
}
ADVICE = {
    1: N_("Make two threats, so that one block is not enough."),
    2: N_("Your third move completes a line, whatever the defence."),
    3: N_("Start with a threat, and see what the block gives you."),
    4: N_("The winning move makes no threat that has to be blocked."),
    5: N_("Count the safe moves, and leave the opponent to run out first."),
}


@dataclass(frozen=True)
class Puzzle:
    game: Game
    opening: tuple[Move, ...]
    """The moves that lead to it."""
    play: tuple[Move, ...]
    """The solution against the longest defence, to the end of the game."""
    asked: int
    """How many of the winner's moves the player has to find. Each is the only one that wins."""
    grade: int

    @cached_property
    def name(self) -> str:
        """The key in the progress file, so it must be the same in every release."""
        text = f"{self.game} {format_moves(self.opening)}"
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    def title(self, puzzles: Sequence["Puzzle"], tr: Language) -> str:
        """Its number among `puzzles`."""
        number = puzzles.index(self) + 1
        return tr("Puzzle {number} of {total}", number=number, total=len(puzzles))

    def position(self, found: int = 0) -> Position:
        """The position after `found` moves of the solution, each with its reply."""
        return Position(self.game, self.opening + self.play[: 2 * found])

    def solution(self, found: int) -> Move:
        return self.play[2 * found]

    def accepts(self, found: int, move: Move) -> bool:
        """Whether the move is the solution, or completes a line. Raises `IllegalMoveError`."""
        return move == self.solution(found) or after(self.position(found), move).winner is not None

    def record(self) -> Record:
        """As it is stored: the whole game, with a key that says where the puzzle starts."""
        record = Record.from_position(Position(self.game, self.opening + self.play))
        fields = {"start": len(self.opening), "asked": self.asked, "grade": self.grade}
        return replace(record, extra={"puzzle": fields})

    @classmethod
    def from_record(cls, record: Record) -> Self:
        match record.extra.get("puzzle"):
            case {"start": int(start), "asked": int(asked), "grade": int(grade)} if (
                grade in GRADES and 0 <= start < start + 2 * asked - 1 <= len(record.moves)
            ):
                return cls(record.game, record.moves[:start], record.moves[start:], asked, grade)
        raise RecordError(
            Cause("a game has no key 'puzzle' with a fitting 'start', 'asked' and 'grade'")
        )
