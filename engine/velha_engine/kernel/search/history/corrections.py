"""Correction history: the network's errors, learned while a selective search runs.

If the network misjudges the position after two moves in one variation, it tends to make the same
error after the same two moves in another. To a smaller degree, that holds for the last move alone.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Ints, as_ints
    from velha_engine.kernel.search.parameters import Parameters

PAIRS = cython.declare(cython.const[cython.int], 8192)
"""A slot for each pair of cells and colour on a bitboard. On a wide board some pairs share one."""


@cython.final
@cython.cclass
class CorrectionHistory(PerThread):
    """`beads` says which node on the path is meant."""

    played: Ints  # the worker's
    errors: Ints  # [pair], and after those [move]: in 256ths of a point
    size: Int

    def __init__(self, played: memoryview, cells: int) -> None:
        super().__init__()
        self.played = as_ints(played)
        self.size = PAIRS + 2 * cells
        self.errors = self.new_ints(self.size)

    @cython.cfunc
    def fade(self, kept: cython.int) -> Int:
        """Keep this many 256ths of each correction."""
        errors = self.errors
        for slot in range(self.size):
            errors[slot] = errors[slot] * kept >> 8
        return 0

    @cython.cfunc
    @cython.nogil
    def at(self, beads: Int) -> Int:
        """What to add to the network's score."""
        return self.errors[self._pair(beads)] + self.errors[self._move(beads)] >> 8

    @cython.cfunc
    @cython.nogil
    def learn(self, tuned: Parameters, beads: Int, error: Int, plies: Int) -> Int:
        """A search of this many plies scored `error` more than the corrected static score."""
        error = max(-tuned.max_correction_error, min(error, tuned.max_correction_error))
        self._add(tuned, self._pair(beads), error * tuned.correction_gain, plies)
        return self._add(tuned, self._move(beads), error * tuned.last_move_correction_gain, plies)

    @cython.cfunc
    @cython.nogil
    def _add(self, tuned: Parameters, slot: Int, gain: Int, plies: Int) -> Int:
        forgotten = self.errors[slot] * tuned.correction_decay >> 10
        self.errors[slot] += min(plies, tuned.max_correction_plies) * ((gain >> 2) - forgotten)
        return 0

    @cython.cfunc
    @cython.nogil
    def _move(self, beads: Int) -> Int:
        return PAIRS + 2 * self.played[beads] + (beads & 1)

    @cython.cfunc
    @cython.nogil
    def _pair(self, beads: Int) -> Int:
        return (128 * self.played[beads] + 2 * self.played[beads - 1] + (beads & 1)) & PAIRS - 1
