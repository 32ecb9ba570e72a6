"""The positions in which only some moves are right: those that win, and the one that blocks."""

from typing import NamedTuple

from velha_gui.authoring.check.findings import Task
from velha_protocol import Move, Position
from velha_protocol.rules import Line, winning_moves


class Duty(NamedTuple):
    task: Task
    lines: dict[Move, Line]
    """Each right move, and the line that it completes or blocks."""


def duty_in(position: Position) -> Duty | None:
    """Against two threats, no move is better than another: that duty has no lines."""
    own, other = position.turn, position.turn.other
    wins = winning_moves(position, own)
    moves = wins or winning_moves(position, other)
    lines = {
        move: line
        for move in moves
        if (line := position.line_at(position.landing(move), own if wins else other))
    }
    if wins:
        return Duty("win", lines)
    return Duty("block", {} if moves[1:] else lines) if moves else None
