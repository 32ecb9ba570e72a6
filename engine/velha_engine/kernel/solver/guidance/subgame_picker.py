"""Which pegs to fill for a subgame (see `subgames.py`). No choice made here can spoil a proof.

Each filled cell makes the subgame smaller, but helps the mover. Far from the end, the network
looks for pegs that the follower can give up and still be ahead.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import bit, count_bits, lowest_bit
    from velha_engine.kernel.native.types import Bits, Int, Ints, Words
    from velha_engine.kernel.search.worker import Worker
    from velha_engine.kernel.solver.guidance.shallow_search import (
        CLEAR_SCORE,
        DRAFT_PER_CELL,
        ShallowSearch,
    )
    from velha_engine.kernel.solver.guidance.success_model import FILL, SuccessModel
    from velha_engine.kernel.solver.subgames import Subgames

AHEAD_SCORE = cython.declare(cython.const[cython.int], 150)
"""A mover who is further ahead than this is given no subgame."""
PLAUSIBLE_SCORE = cython.declare(cython.const[cython.int], 100)
"""A subgame in which the mover's evaluation reaches this is not looked at again."""
CELL_BONUS = cython.declare(cython.const[cython.int], 50)
"""What one cell less to search is worth, in points of the evaluation."""

SAFE_SCORE = cython.declare(cython.const[cython.int], -320)
BEHIND_SCORE = cython.declare(cython.const[cython.int], -55)
CONCEDED_SCORE = cython.declare(cython.const[cython.int], 70)
KEPT_LEAD = cython.declare(cython.const[cython.int], 70)
"""See `_limit`. The last is in 256ths."""

SEARCHED_CELLS = cython.declare(cython.const[cython.int], 28)
SEARCHED_FILLS = cython.declare(cython.const[cython.int], 4)
FIRST_DRAFT = cython.declare(cython.const[cython.int], 90)
"""From SEARCHED_CELLS empty cells up, the best few candidates get a shallow search."""

ODDS_WEIGHT = cython.declare(cython.const[cython.int], 200)
"""In 256ths: what a fill's odds of success (see `success_model.py`) are worth in points."""


@cython.final
@cython.cclass
class SubgamePicker(PerThread):
    """A *fill* is the empty cells of some pegs. Scores are the mover's, so lower is better."""

    board: Board
    worker: Worker
    subgames: Subgames
    shallow: ShallowSearch
    model: SuccessModel
    fills: Words  # the candidates, best first
    costs: Ints  # their scores, less the bonus for their cells
    count: Int

    def __init__(self, subgames: Subgames, shallow: ShallowSearch, model: SuccessModel) -> None:
        super().__init__()
        self.board = subgames.board
        self.worker = subgames.worker
        self.subgames = subgames
        self.shallow = shallow
        self.model = model
        self.fills = self.new_words(self.board.geometry.pegs + 1)
        self.costs = self.new_ints(self.board.geometry.pegs + 1)

    @cython.cfunc
    @cython.nogil
    def choose(self, settled: Bits) -> Bits:
        """The fill to try, or 0. Near the end it is `settled`, the pegs that nobody contests."""
        if not self.shallow.is_in_range():
            return settled
        now = self.worker.static_eval()
        if now > AHEAD_SCORE:
            return 0
        self._list_fills(settled)
        if self.worker.empty_cells() >= SEARCHED_CELLS:
            self._search_best_fills()
        for index in range(self.count):
            if self.costs[index] + _bonus(self.fills[index]) < _limit(now):
                return self.fills[index]
        return 0

    @cython.cfunc
    @cython.nogil
    def learn(self, fill: Bits, followed: cython.bint) -> Int:
        """Note whether the follower succeeded in this subgame."""
        cells = fill & self.board.playable if self.shallow.is_in_range() else 0
        while cells:
            self.model.learn(FILL + lowest_bit(cells), followed)
            cells &= cells - 1
        return 0

    @cython.cfunc
    @cython.nogil
    def _list_fills(self, settled: Bits) -> Int:
        """The settled pegs, each peg with an even number of empty cells, and the best odd two."""
        self.count = 0
        cells = self.board.playable & self.board.top_levels
        while cells:
            peg = self.board.upwards(bit(lowest_bit(cells)))
            self._insert(peg, self._judge(peg, False))
            cells &= cells - 1
        odd_pair: Bits = self.fills[0] | self.fills[1] if self.count >= 2 else 0

        self.count = 0
        self._consider(settled)
        cells = self.board.playable & ~self.board.top_levels & ~self.subgames.failed
        while cells:
            self._consider(self.board.upwards(bit(lowest_bit(cells))))
            cells &= cells - 1
        return self._consider(odd_pair)

    @cython.cfunc
    @cython.nogil
    def _search_best_fills(self) -> Int:
        """Keep the first few candidates, and rank them again by shallow searches."""
        kept: Int = min(self.count, SEARCHED_FILLS)
        self.count = 0
        for index in range(kept):
            self._insert(self.fills[index], self._judge(self.fills[index], True))
        return 0

    @cython.cfunc
    @cython.nogil
    def _consider(self, fill: Bits) -> Int:
        score = self._judge(fill, False) if fill else WIN
        return self._insert(fill, score) if score < PLAUSIBLE_SCORE else 0

    @cython.cfunc
    @cython.nogil
    def _insert(self, fill: Bits, score: Int) -> Int:
        index, cost = self.count, score - _bonus(fill)
        while index and self.costs[index - 1] > cost:
            self.fills[index], self.costs[index] = self.fills[index - 1], self.costs[index - 1]
            index -= 1
        self.fills[index], self.costs[index] = fill, cost
        self.count += 1
        return 0

    @cython.cfunc
    @cython.nogil
    def _judge(self, fill: Bits, searches: cython.bint) -> Int:
        """The mover's score in the subgame, less what its odds of success are worth."""
        empty_cells = self.worker.empty_cells()
        if count_bits(fill) + 2 >= empty_cells or not self.subgames.enter(fill):
            return WIN
        self.worker.start_eval()
        draft: Int = FIRST_DRAFT + (empty_cells - SEARCHED_CELLS) * DRAFT_PER_CELL
        score = self.shallow.score(draft) if searches else self.worker.static_eval()
        self.subgames.leave(False)
        return score - (self._odds(fill) * ODDS_WEIGHT >> 8)

    @cython.cfunc
    @cython.nogil
    def _odds(self, fill: Bits) -> Int:
        """The mean over the fill's pegs."""
        cells = fill & self.board.playable
        total: Int = 0
        while cells:
            total += self.model.odds(FILL + lowest_bit(cells))
            cells &= cells - 1
        return total // count_bits(fill & self.board.playable)


@cython.cfunc
@cython.nogil
def _bonus(fill: Bits) -> Int:
    return CELL_BONUS * count_bits(fill)


@cython.cfunc
@cython.nogil
def _limit(now: Int) -> Int:
    """A subgame is tried if the mover's score in it is below this. `now` is its score here.

    The mover must be behind in the subgame. Until the follower is safely ahead there, it concedes
    little for a smaller game. It always keeps a share of its lead: a narrow win has a long proof.
    """
    limit: Int = max(SAFE_SCORE, min(now + CONCEDED_SCORE, BEHIND_SCORE))
    return min(limit, max(now, -CLEAR_SCORE) * KEPT_LEAD // 256)
