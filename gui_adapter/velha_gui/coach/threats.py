"""How a variation wins: by threats that must be blocked, or by zugzwang."""

from collections.abc import Sequence

from velha_protocol import Move, Position
from velha_protocol.rules import after, winning_moves


def is_threatened(position: Position) -> bool:
    """Whether the side to move has to block."""
    return bool(winning_moves(position, position.turn.other))


def safe_moves(position: Position) -> list[Move]:
    """The moves to which the opponent has no winning reply."""
    other = position.turn.other
    return [m for m in position.legal_moves() if not winning_moves(after(position, m), other)]


def is_forcing_win(position: Position, play: Sequence[Move]) -> bool:
    """Whether the side to move wins in `play`, and every reply is a forced block."""
    if len(play) < 3 or after(position, *play).winner is not position.turn:
        return False
    for ply in range(1, len(play), 2):
        defence = after(position, *play[:ply])
        blocks = winning_moves(defence, position.turn)
        if play[ply] not in blocks or winning_moves(defence, defence.turn):
            return False
    return True


def ends_in_zugzwang(position: Position, play: Sequence[Move]) -> bool:
    """Whether the loser's last turn in `play` has no threat to block, but no safe move either."""
    last_turn = after(position, *play[:-2])
    return not is_threatened(last_turn) and not safe_moves(last_turn)
