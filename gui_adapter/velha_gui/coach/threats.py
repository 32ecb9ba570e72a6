"""Threats: where they are, when they were made, and how a variation wins with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from velha_protocol import Color, Move, Position
from velha_protocol.rules import Cell, Line, after, lines_through, winning_cells, winning_moves


class Threat(NamedTuple):
    """A bead of `side` on the empty `cell` would complete `line`."""

    side: Color
    cell: Cell
    line: Line

    @property
    def peg(self) -> Move:
        return Move(*self.cell[:2])

    @property
    def level(self) -> int:
        return self.cell[2]

    def floats_in(self, position: Position) -> bool:
        """Whether the cell under it is empty, so that it can be neither taken nor blocked yet."""
        return self.level > len(position.peg(self.peg)) + 1

    def is_under(self, other: "Threat") -> bool:
        return self.peg == other.peg and self.level < other.level


def all_threats(position: Position) -> list[Threat]:
    return [
        Threat(side, cell, position.line_at(cell, side) or ())
        for side in Color
        for cell in winning_cells(position, side)
    ]


def threat_on(position: Position, move: Move, side: Color) -> Threat:
    """The threat with which `side` would win by this move."""
    cell = position.landing(move)
    return Threat(side, cell, position.line_at(cell, side) or ())


def floating_threats_made(position: Position, play: Sequence[Move]) -> Iterator[tuple[int, Threat]]:
    """Each new threat of `play` that floats, after the number of moves that it took."""
    now, known = position.copy(), {threat[:2] for threat in all_threats(position)}
    for plies, move in enumerate(play, 1):
        side, landing = now.turn, now.landing(move)
        now.push(move)
        for line in () if now.is_over else lines_through(now.game, landing):
            others = [cell for cell in line if now.beads.get(cell) is not side]
            threat = Threat(side, others[0], line)
            if len(others) == 1 and threat.floats_in(now) and threat[:2] not in known:
                known.add(threat[:2])
                yield plies, threat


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


def ends_in_stacked_threats(position: Position, play: Sequence[Move]) -> bool:
    """Whether the loser's only block in the end goes under a second threat."""
    last_turn = after(position, *play[:-2])
    return winning_moves(last_turn, last_turn.turn.other) == [play[-2]] and play[-2] == play[-1]
