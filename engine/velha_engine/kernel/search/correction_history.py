"""Correction history: the network's errors, learned while a selective search runs.

If the network misjudges the position after two moves in one variation, it tends to make the same
error after the same two moves in another.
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
    errors: Ints  # [pair]: in 256ths of a point

    def __init__(self, played: memoryview) -> None:
        super().__init__()
        self.played = as_ints(played)
        self.errors = self.new_ints(PAIRS)

    @cython.cfunc
    def clear(self) -> Int:
        errors = self.errors
        for pair in range(PAIRS):
            errors[pair] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    def at(self, beads: Int) -> Int:
        """What to add to the network's score."""
        return self.errors[self._pair(beads)] >> 8

    @cython.cfunc
    @cython.nogil
    def learn(self, tuned: Parameters, beads: Int, error: Int, plies: Int) -> Int:
        """A search of this many plies scored `error` more than the corrected static score."""
        pair = self._pair(beads)
        error = max(-tuned.max_correction_error, min(error, tuned.max_correction_error))
        forgotten = self.errors[pair] * tuned.correction_decay >> 10
        step = (error * tuned.correction_gain >> 2) - forgotten
        self.errors[pair] += min(plies, tuned.max_correction_plies) * step
        return 0

    @cython.cfunc
    @cython.nogil
    def _pair(self, beads: Int) -> Int:
        return (128 * self.played[beads] + 2 * self.played[beads - 1] + (beads & 1)) & PAIRS - 1
