"""Threats: empty cells on which a side would complete a line."""

from velha_protocol.rules.geometry import Cell, pegs
from velha_protocol.rules.notation import Color, Move
from velha_protocol.rules.position import Position


def winning_moves(position: Position, color: Color) -> list[Move]:
    """The moves that would win at once if it were `color`'s turn."""
    moves = position.legal_moves()
    return [move for move in moves if position.line_at(position.landing(move), color)]


def winning_cells(position: Position, color: Color) -> list[Cell]:
    """All of `color`'s threats, those that still float above a peg's beads included."""
    return [
        (peg.x, peg.y, level)
        for peg in pegs(position.game)
        for level in range(len(position.peg(peg)) + 1, position.game.height + 1)
        if position.line_at((peg.x, peg.y, level), color)
    ]
