"""Analysis of a position: a hint, or every move with its score as the search deepens."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from velha_gui.game.engines import Lease
from velha_gui.game.search import Search
from velha_gui.game.state import OUR_ENGINE, EngineCommand, GameState
from velha_gui.language import Language
from velha_protocol import Engine, Info, Limit, Move, Position, Score
from velha_protocol.rules import symmetries

ANALYSIS_LIMIT = Limit(movetime=600_000)
"""The player normally stops an analysis. The limit ends one that was forgotten."""

_HINT_LIMIT = Limit(movetime=1000, nodes=2_000_000)
_MOVES_SHOWN = 8


def open_coach(lease: Lease) -> Engine:
    """Hints and reviews come from Velha's engine at full strength, whoever the opponent is."""
    return lease.open(OUR_ENGINE, {"Book": "false"})


def hint_search(lease: Lease, state: GameState) -> Search:
    state.require_unfinished()
    return Search(open_coach(lease), state.position, _HINT_LIMIT)


class Variation(NamedTuple):
    """A score and its principal variation: the move, then the expected replies."""

    score: Score
    moves: tuple[Move, ...]


class Ranking:
    """The latest variation for each move. Mirror images of a move share its score."""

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

    def update(self, info: Info) -> None:
        """Take in an `info` line. Without `multipv`, it replaces all the earlier variations."""
        moves = tuple(takewhile(self._moves.__contains__, info.pv[:_MOVES_SHOWN]))
        if not (info.score and moves):
            return
        earlier = self._known.get(moves[0])
        if earlier and earlier.score.outcome and not info.score.outcome:
            return  # an estimate never replaces a proof
        # A new dictionary, since the screen's thread may be reading the old one.
        known = dict(self._known) if info.multipv else {}
        for mirror in reversed(self._mirrors):
            known[mirror[moves[0]]] = Variation(info.score, tuple(mirror[move] for move in moves))
        self._known = known

    def best(self) -> Move | None:
        """None until the first variation arrives."""
        return next((each.moves[0] for each in self.ranked()), None)

    def ranked(self) -> list[Variation]:
        known = self._known
        in_reading_order = (known[move] for move in self._moves if move in known)
        return sorted(in_reading_order, key=lambda each: each.score, reverse=True)


class AnalysisSearch(Search):
    """A search of every move, which ends early once all are proved."""

    def __init__(
        self, lease: Lease, position: Position, program: EngineCommand, limit: Limit
    ) -> None:
        self.ranking = Ranking(position)
        self.on_deeper: Callable[[], None] = lambda: None
        """Called when a new depth begins, while `ranking` still holds the previous depth."""
        self.on_ranked: Callable[[], None] = lambda: None
        """Called whenever the engine has reported on all the moves."""
        if program == OUR_ENGINE:  # another engine may not support `searchmoves`
            limit = replace(limit, searchmoves=self.ranking.distinct_moves())
        self._ranks = ranks = len(limit.searchmoves or position.legal_moves())
        engine = lease.open(program, {"MultiPV": ranks, "Book": "false"})
        super().__init__(engine, position, limit)

    def status(self, tr: Language) -> str:
        return tr("Every move is proved.") if self.ranking.is_proved else self.progress(tr)

    def update(self, info: Info) -> None:
        if info.depth > self.info.depth and self.ranking.best():
            self.on_deeper()
        super().update(info)
        self.ranking.update(info)
        if info.multipv in (None, self._ranks):
            self.on_ranked()
        if self.ranking.is_proved:
            self.stop()
