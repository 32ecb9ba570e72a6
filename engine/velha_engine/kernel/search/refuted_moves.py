"""The moves near the horizon that an exhaustive search has refuted, by the position they lead to.

Most such positions are reached by several orders of the same moves. The transposition table is too
slow for them: a probe costs as much as the search that it saves. This table is small enough for
the processor's cache, and is asked about a move without playing it.

It holds only estimates, for moves that are too near the horizon to decide a win within the plies.
So a hash is enough to name a position. An entry is one word: the hash, with
the score mixed into its lowest 16 bits.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import MAX_EVAL, WIN
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import scramble
    from velha_engine.kernel.native.types import Bits, Int, Words

REFUTED_PLIES = cython.declare(cython.const[cython.int], 2)
"""The table serves nodes with at most this many plies left."""


@cython.final
@cython.cclass
class RefutedMoves(PerThread):
    """One thread's own table."""

    entries: Words
    last_slot: Bits
    stamp: Bits  # mixed into every entry, so that a new stamp empties the table

    def __init__(self, pegs: int) -> None:
        super().__init__()
        slots = 1 << min((2 * pegs**3).bit_length(), 16)  # about three of one side's moves
        self.entries = self.new_words(slots)
        self.last_slot = slots - 1
        self.stamp = 0

    def clear(self) -> None:
        self.stamp = scramble(self.stamp + 1)

    @cython.cfunc
    @cython.nogil
    def store(self, hash_: Bits, plies: Int, score: Int) -> Int:
        """The move to this position scores at most `score`, with `plies` left before it."""
        if score <= MAX_EVAL:
            margin: Bits = MAX_EVAL - max(score, -MAX_EVAL)
            self.entries[hash_ & self.last_slot] = self._tag(hash_, plies) ^ margin
        return 0

    @cython.cfunc
    @cython.nogil
    def upper_bound(self, hash_: Bits, plies: Int) -> Int:
        """What `store` was told. If nothing, a number above every score."""
        margin: Bits = self.entries[hash_ & self.last_slot] ^ self._tag(hash_, plies)
        known: Int = margin >> 16 == 0
        return WIN + known * (MAX_EVAL - WIN - cython.cast(cython.int, margin & 0xFFFF))

    @cython.cfunc
    @cython.nogil
    def _tag(self, hash_: Bits, plies: Int) -> Bits:
        return hash_ ^ self.stamp ^ plies << 32
