"""Analysis of a position: every move with its score, as the search deepens."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from velha_gui.game.engines import Lease
from velha_gui.game.search import Search
from velha_gui.game.state import OUR_ENGINE, EngineCommand
from velha_gui.language import Language
from velha_protocol import Info, Limit, Move, Position, Score
from velha_protocol.rules import symmetries

ANALYSIS_LIMIT = Limit(movetime=600_000)
"""The player normally stops an analysis. The limit ends one that was forgotten."""

MUNICH = Position("n=4", "(1,1) (4,4) (1,4) (4,1) (1,2) (1,3) (1,2) (4,3) (4,2)")
"""Where the proof that comes with Velha begins."""

_MOVES_SHOWN = 8


class Variation(NamedTuple):
    """A score and its principal variation: the move, then the expected replies."""

    score: Score
    moves: tuple[Move, ...]


class Ranking:
    """The latest variation for each move. Mirror images of a move share its score."""

    def __init__(self, position: Position, book: Mapping[Move, Score]) -> None:
        """`book` has the moves of the opening book, and those that a shipped proof decides."""
        self._moves, self._book = position.legal_moves(), book
        self._mirrors = [
            mirror
            for mirror in symmetries(position.game)
            if all(position.peg(peg) == position.peg(image) for peg, image in mirror.items())
        ]
        self._known = {
            move: Variation(score, (move,)) for move, score in book.items() if score.outcome
        }

    def source(self, move: Move, tr: Language) -> str:
        """`book` or `proof` for a move of either, and else ""."""
        if move not in self._book:
            return ""
        return tr("proof") if self._book[move].outcome else tr("book")

    def moves_to_search(self) -> tuple[Move, ...]:
        """One of each set of mirror images, but not a proof's moves. There is at least one."""
        distinct = [m for m in self._moves if m == min(mirror[m] for mirror in self._mirrors)]
        return tuple([move for move in distinct if move not in self._known] or distinct[:1])

    @property
    def is_proved(self) -> bool:
        """Whether the result of every move is known."""
        return sum(bool(each.score.outcome) for each in self._known.values()) == len(self._moves)

    @property
    def is_lost_by_a_proof(self) -> bool:
        return all(self._book.get(move) == Score("loss") for move in self._moves)

    def update(self, info: Info) -> None:
        """Take in an `info` line. Without `multipv`, it replaces all the earlier variations."""
        moves = tuple(takewhile(self._moves.__contains__, info.pv[:_MOVES_SHOWN]))
        if not (info.score and moves):
            return
        earlier = self._known.get(moves[0])
        if earlier and earlier.score.outcome and not info.score.outcome:
            return  # an estimate never replaces a proof
        # A new dictionary, since the screen's thread may be reading the old one.
        known = {m: each for m, each in self._known.items() if info.multipv or m in self._book}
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
        self.on_deeper: Callable[[], None] = lambda: None
        """Called when a new depth begins, while `ranking` still holds the previous depth."""
        self.on_ranked: Callable[[], None] = lambda: None
        """Called whenever the engine has reported on all the moves."""
        self._ranks = len(position.legal_moves())
        engine = lease.open(program, {"MultiPV": self._ranks, "Book": "false"})
        is_ours = program == OUR_ENGINE  # another engine may not know `book` or `searchmoves`
        self.ranking = Ranking(position, engine.book(position) if is_ours else {})
        if is_ours:
            limit = replace(limit, searchmoves=self.ranking.moves_to_search())
            self._ranks = len(limit.searchmoves)
        super().__init__(engine, position, limit)

    def status(self, tr: Language) -> str:
        if self.ranking.is_lost_by_a_proof:
            return tr("A proof shows that every move loses. Try one, to see the winning answer.")
        return tr("Every move is proved.") if self.ranking.is_proved else self.progress(tr)

    def update(self, info: Info) -> None:
        if info.depth > self.info.depth and self.info.plies and self.ranking.best():
            self.on_deeper()
        super().update(info)
        self.ranking.update(info)
        if info.multipv in (None, self._ranks):
            self.on_ranked()
        if self.ranking.is_proved:
            self.stop()
