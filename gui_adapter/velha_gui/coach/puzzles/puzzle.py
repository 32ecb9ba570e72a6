"""A position in which one move wins, and it is proved that no other does."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from velha_gui.coach.judge import Judge
from velha_gui.coach.practice.exercise import Exercise, Verdict, refuted
from velha_gui.coach.themes import Theme, themes_of_win
from velha_gui.game.wording import Wording
from velha_gui.language import N_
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
_ADVICE = {
    1: N_("Make two threats, so that one block is not enough."),
    2: N_("Your third move completes a line, whatever the defence."),
    3: N_("Start with a threat, and see what the block gives you."),
    4: N_("The winning move makes no threat that has to be blocked."),
    5: N_("Count the safe moves, and leave the opponent to run out first."),
}


@dataclass(frozen=True)
class Puzzle(Exercise):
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
        text = f"{self.game} {format_moves(self.opening)}"
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    @cached_property
    def start(self) -> Position:
        return Position(self.game, self.opening)

    @cached_property
    def themes(self) -> set[Theme]:
        return themes_of_win(self.start, self.play)

    def task(self, words: Wording) -> str:
        return words.tr("{side} to move and win.", side=words.side(self.start.turn))

    def advice(self, words: Wording) -> str:
        return words.tr(_ADVICE[self.grade])

    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        """A right move needs no engine: all the others were proved not to win."""
        position = words.state.position
        if move == self.best_move(judge, position) or after(position, move).winner:
            return Verdict(True)
        return refuted(judge, words, judge.try_out(position, move))

    def best_move(self, judge: Judge, position: Position) -> Move:
        return self.play[self.plies_in(position)]

    def is_solved(self, position: Position) -> bool:
        return position.is_over or self.plies_in(position) >= 2 * self.asked - 1

    def rest(self, position: Position) -> tuple[Move, ...]:
        return () if position.is_over else self.play[self.plies_in(position) :]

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
