"""Opponents for any board: one repeats a game, and the others play for one way of ending it."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from velha_gui.authoring.check.sparring import sparring_move, wins
from velha_gui.classroom.marking.playing.analyst import Analyst, plies_to_end
from velha_gui.classroom.marking.playing.seat import Mistyped, Opponent
from velha_protocol import Move, Position
from velha_protocol.rules import lines_through, winning_moves

_FIRST_PLIES = 5
_PLIES_OF_CAUTION = 4
_FEW_CELLS = 26
"""With so few left, we search to the end: a side may have only moves that lose."""
_FEW_PEGS = 16
_FIRM_CHOICES = 3


@dataclass(frozen=True)
class Follower:
    """Repeats our moves of an earlier game, for as long as the program repeats its own."""

    moves: list[Move]
    typed: dict[int, list[str]]

    def __call__(self, position: Position) -> Move | Mistyped | None:
        ply = len(position.moves)
        if position.moves != self.moves[:ply] or ply == len(self.moves):
            return None
        return Mistyped(self.moves[ply], self.typed[ply]) if ply in self.typed else self.moves[ply]


def first_moves(seed: int = 0) -> Opponent:
    """An opponent that leaves as soon as the program has shown that it plays."""
    rng = Random(seed)
    return lambda position: (
        sparring_move(position, rng) if len(position.moves) < _FIRST_PLIES else None
    )


def losing_move(position: Position, rng: Random) -> Move:
    """Neither win nor block, and stay out of the program's way."""
    threats = winning_moves(position, position.turn.other)
    moves = rng.sample(position.legal_moves(), len(position.legal_moves()))

    def harm(move: Move) -> tuple[bool, bool, int]:
        return wins(position, move), move in threats, _spoils(position, move)

    return min(moves, key=harm)


def drawing_move(position: Position, analyst: Analyst, rng: Random, *, is_firm: bool) -> Move:
    """Neither win nor lose, and spoil lines, so that the board can fill.

    A good program beats an opponent that only does this. A firm one keeps to strong moves.
    """
    empty = position.game.cells - len(position.moves)
    is_solved = empty <= _FEW_CELLS and len(position.legal_moves()) <= _FEW_PEGS
    ranking = analyst.ranking(position, empty if is_solved else _PLIES_OF_CAUTION)
    ends = {move: plies_to_end(info) for move, info in ranking.items()}

    def worth(move: Move) -> tuple[bool, bool, int, float]:
        plies, builds = ends[move] or 0, _beads_on_open_lines(position, move, is_own=True)
        return plies != 1, plies > 0, abs(plies), _spoils(position, move) - builds + rng.random()

    open_moves = [move for move in ends if ends[move] is None]
    choices = open_moves[: _FIRM_CHOICES if is_firm and not is_solved else None]
    return max(choices or ends, key=worth)


def _spoils(position: Position, move: Move) -> int:
    return _beads_on_open_lines(position, move, is_own=False)


def _beads_on_open_lines(position: Position, move: Move, *, is_own: bool) -> int:
    """Of the lines through the move that hold only one side's beads. Fuller ones count more."""
    owner, total = position.turn if is_own else position.turn.other, 0
    for line in lines_through(position.game, position.landing(move)):
        beads = Counter(map(position.beads.get, line))
        total += 0 if beads[owner.other] else beads[owner] ** 2
    return total
