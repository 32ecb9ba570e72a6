"""Correction history: the network's errors, learned while a selective search runs.

If the network misjudges a position, it tends to make the same error in positions that are like it.
A position gets four corrections, one from the positions that share each of these with it:

    the last move
    the last two moves
    the threats
    the beads on levels 3, 5, 7 and so on, where a threat is worth the most
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Bits, Int, Ints, as_ints
    from velha_engine.kernel.search.parameters import Parameters

SLOT_BITS = cython.declare(cython.const[cython.int], 12)
"""Enough for each pair of cells on a bitboard. Other keys may share a slot."""
TABLES = cython.declare(cython.const[cython.int], 8)
"""For four kinds of correction, and two colours."""


@cython.final
@cython.cclass
class CorrectionHistory(PerThread):
    """The methods are about the position on the board."""

    board: Board
    played: Ints  # the worker's
    errors: Ints  # [kind][key][colour]: in 256ths of a point

    def __init__(self, board: Board, played: memoryview) -> None:
        super().__init__()
        self.board = board
        self.played = as_ints(played)
        self.errors = self.new_ints(TABLES << SLOT_BITS)

    @cython.cfunc
    def fade(self, kept: cython.int) -> Int:
        """Keep this many 256ths of each correction."""
        errors = self.errors
        for slot in range(TABLES << SLOT_BITS):
            errors[slot] = errors[slot] * kept >> 8
        return 0

    @cython.cfunc
    @cython.nogil
    def total(self) -> Int:
        """What to add to the network's score."""
        by_moves: Int = self.errors[self._by_move()] + self.errors[self._by_two_moves()]
        return by_moves + self.errors[self._by_threats()] + self.errors[self._by_levels()] >> 8

    @cython.cfunc
    @cython.nogil
    def learn(self, tuned: Parameters, error: Int, plies: Int) -> Int:
        """A search of this many plies scored `error` more than the corrected static score."""
        error = max(-tuned.max_correction_error, min(error, tuned.max_correction_error))
        self._add(tuned, self._by_move(), error * tuned.last_move_correction_gain, plies)
        self._add(tuned, self._by_two_moves(), error * tuned.correction_gain, plies)
        self._add(tuned, self._by_threats(), error * tuned.threat_correction_gain, plies)
        return self._add(tuned, self._by_levels(), error * tuned.level_correction_gain, plies)

    @cython.cfunc
    @cython.nogil
    def _add(self, tuned: Parameters, slot: Int, gain: Int, plies: Int) -> Int:
        forgotten = self.errors[slot] * tuned.correction_decay >> 10
        self.errors[slot] += min(plies, tuned.max_correction_plies) * ((gain >> 2) - forgotten)
        return 0

    @cython.cfunc
    @cython.nogil
    def _by_move(self) -> Int:
        return self._slot(0, self.played[self.board.beads])

    @cython.cfunc
    @cython.nogil
    def _by_two_moves(self) -> Int:
        return self._slot(1, 64 * self.played[self.board.beads] + self.played[self.board.beads - 1])

    @cython.cfunc
    @cython.nogil
    def _by_threats(self) -> Int:
        return self._slot(2, self.board.hash_of_threats() >> 64 - SLOT_BITS)

    @cython.cfunc
    @cython.nogil
    def _by_levels(self) -> Int:
        return self._slot(3, self.board.hash_of_odd_levels() >> 64 - SLOT_BITS)

    @cython.cfunc
    @cython.nogil
    def _slot(self, kind: Int, key: Bits) -> Int:
        return 2 * (kind << SLOT_BITS | key & (1 << SLOT_BITS) - 1) + (self.board.beads & 1)
