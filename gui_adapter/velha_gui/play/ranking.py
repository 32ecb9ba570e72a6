"""The moves of a position, best first, as an engine's reports come in."""

from itertools import takewhile
from typing import NamedTuple

from velha_gui.play import wording
from velha_protocol import Info, Move, Position, Score
from velha_protocol.rules import symmetries

_MOVES_SHOWN = 8


class _Line(NamedTuple):
    score: Score
    moves: tuple[Move, ...]


class Ranking:
    """The latest word on each move. What is said of a move holds for its mirror images too."""

    def __init__(self, position: Position) -> None:
        self._game = position.game
        self._moves = position.legal_moves()
        self._mirrors = [
            mirror
            for mirror in symmetries(position.game)
            if all(position.peg(peg) == position.peg(image) for peg, image in mirror.items())
        ]
        self._lines: dict[Move, _Line] = {}

    def distinct_moves(self) -> tuple[Move, ...]:
        """One of each set of mirror images: the rest need no search."""
        return tuple(m for m in self._moves if m == min(mirror[m] for mirror in self._mirrors))

    @property
    def is_proved(self) -> bool:
        """Whether the result of every move is known."""
        return sum(bool(line.score.outcome) for line in self._lines.values()) == len(self._moves)

    def note(self, info: Info) -> None:
        """Take in a report. An engine that gives no ranks has dropped its earlier choices."""
        moves = tuple(takewhile(self._moves.__contains__, info.pv[:_MOVES_SHOWN]))
        if not (info.score and moves):
            return
        known = self._lines.get(moves[0])
        if known and known.score.outcome and not info.score.outcome:
            return  # a proof stands
        # A new dictionary, since the screen's thread may be reading the old one.
        lines = dict(self._lines) if info.multipv else {}
        for mirror in reversed(self._mirrors):
            lines[mirror[moves[0]]] = _Line(info.score, tuple(mirror[move] for move in moves))
        self._lines = lines

    def best(self) -> Move | None:
        """The move at the top, once there is one."""
        return next((line.moves[0] for line in self._ranked()), None)

    def rows(self, with_lines: bool = False) -> list[str]:
        """A row for each move, the best first; `with_lines` adds the play expected after it."""
        rows = []
        for line in self._ranked():
            move, *replies = (wording.move(self._game, move) for move in line.moves)
            row = f"{move:<7} {wording.score(line.score):<14}"
            rows.append((f"{row} {' '.join(replies)}" if with_lines else row).rstrip())
        return rows

    def _ranked(self) -> list[_Line]:
        lines = self._lines
        in_reading_order = (lines[move] for move in self._moves if move in lines)
        return sorted(in_reading_order, key=lambda line: line.score, reverse=True)
