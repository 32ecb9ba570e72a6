"""The moves of a position, best first, as an engine's reports come in."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from velha_gui.game.engines import Loan
from velha_gui.game.opponent import Search
from velha_gui.game.state import OUR_ENGINE, EngineCommand
from velha_protocol import Info, Limit, Move, Position, Score
from velha_protocol.rules import symmetries

LONG_LOOK = Limit(movetime=600_000)
"""For an analysis that the player ends. One that is forgotten does not run all night."""

_MOVES_SHOWN = 8


class Variation(NamedTuple):
    """A move with its score, and then the play that is expected."""

    score: Score
    moves: tuple[Move, ...]


class Ranking:
    """The latest word on each move. What is said of a move holds for its mirror images too."""

    def __init__(self, position: Position) -> None:
        self._moves = position.legal_moves()
        self._mirrors = [
            mirror
            for mirror in symmetries(position.game)
            if all(position.peg(peg) == position.peg(image) for peg, image in mirror.items())
        ]
        self._known: dict[Move, Variation] = {}

    def distinct_moves(self) -> tuple[Move, ...]:
        """One of each set of mirror images: the rest need no search."""
        return tuple(m for m in self._moves if m == min(mirror[m] for mirror in self._mirrors))

    @property
    def is_proved(self) -> bool:
        """Whether the result of every move is known."""
        return sum(bool(each.score.outcome) for each in self._known.values()) == len(self._moves)

    def note(self, info: Info) -> None:
        """Take in a report. An engine that gives no ranks has dropped its earlier choices."""
        moves = tuple(takewhile(self._moves.__contains__, info.pv[:_MOVES_SHOWN]))
        if not (info.score and moves):
            return
        earlier = self._known.get(moves[0])
        if earlier and earlier.score.outcome and not info.score.outcome:
            return  # a proof stands
        # A new dictionary, since the screen's thread may be reading the old one.
        known = dict(self._known) if info.multipv else {}
        for mirror in reversed(self._mirrors):
            known[mirror[moves[0]]] = Variation(info.score, tuple(mirror[move] for move in moves))
        self._known = known

    def best(self) -> Move | None:
        """The move at the top, once there is one."""
        return next((each.moves[0] for each in self.ranked()), None)

    def ranked(self) -> list[Variation]:
        known = self._known
        in_reading_order = (known[move] for move in self._moves if move in known)
        return sorted(in_reading_order, key=lambda each: each.score, reverse=True)


class Study(Search):
    """A search of every move, which ends early once all are proved."""

    def __init__(
        self, loan: Loan, position: Position, program: EngineCommand, limit: Limit
    ) -> None:
        self.ranking = Ranking(position)
        self.on_deeper: Callable[[], None] = lambda: None
        """Called as each new depth begins, while `ranking` still holds the last."""
        self.on_ranked: Callable[[], None] = lambda: None
        """Called after the last rank of each report."""
        if program == OUR_ENGINE:  # another engine need not know `searchmoves`
            limit = replace(limit, searchmoves=self.ranking.distinct_moves())
        self._ranks = ranks = len(limit.searchmoves or position.legal_moves())
        engine = loan.open(program, {"MultiPV": ranks, "Book": "false"})
        super().__init__(engine, position, limit)

    def note(self, info: Info) -> None:
        if info.depth > self.info.depth and self.ranking.best():
            self.on_deeper()
        super().note(info)
        self.ranking.note(info)
        if info.multipv in (None, self._ranks):
            self.on_ranked()
        if self.ranking.is_proved:
            self.hurry()
