"""How a stretch of play wins: by threats that must be blocked, or by waiting."""

from collections.abc import Iterable, Sequence

from velha_protocol import Move, Position
from velha_protocol.rules import winning_moves


def played(position: Position, moves: Iterable[Move]) -> Position:
    """A copy, with these moves made."""
    after = position.copy()
    for move in moves:
        after.push(move)
    return after


def is_threatened(position: Position) -> bool:
    """Whether the side to move has to block."""
    return bool(winning_moves(position, position.turn.other))


def safe_moves(position: Position) -> list[Move]:
    """The moves to which the opponent has no winning reply."""
    other = position.turn.other
    return [m for m in position.legal_moves() if not winning_moves(played(position, [m]), other)]


def is_run_of_threats(position: Position, play: Sequence[Move]) -> bool:
    """Whether the side to move wins in this play, and the other could only ever block."""
    if len(play) < 3 or played(position, play).winner is not position.turn:
        return False
    for ply in range(1, len(play), 2):
        defence = played(position, play[:ply])
        blocks = winning_moves(defence, position.turn)
        if play[ply] not in blocks or winning_moves(defence, defence.turn):
            return False
    return True


def runs_out_of_moves(position: Position, play: Sequence[Move]) -> bool:
    """Whether the loser of this play had nothing to block at its end, yet no safe move."""
    last_turn = played(position, play[:-2])
    return not is_threatened(last_turn) and not safe_moves(last_turn)
