"""The solver's entries in the transposition table.

An entry is found by the heights of the pegs alone, and serves any position in which its relevance
zone holds. It fills a whole bucket, and the heights choose two buckets side by side:

    word 0    the lock and the search's number, as in `search/transposition.py`
    word 1    0, which no bucket of the search has
    word 2    the cells that are taken
    word 3    the score, its bound, the effort and the peg
    then      the zone (see `relevance_zones.py`)

When both are in use for the same heights, an entry is also kept in two buckets that the beads'
colours choose. Without that, a board of few pegs could use little of the table.

In a subgame (see `subgames.py`) the loser may fill a line and still lose, if one of its beads is
only promised. Such lines are dropped from the zone. Instead the loser's promised beads are marked
as both USED and FINISHING, and the entry holds only where they are promised to the loser again.
That also keeps the follower's guesses out of the real game.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import (
        bit,
        count_bits,
        lowest_bit,
        prefetch,
        scramble,
        try_lock,
        unlock,
    )
    from velha_engine.kernel.native.types import Bits, Int, Storage
    from velha_engine.kernel.search.transposition import (
        LOWER_BOUND,
        TranspositionTable,
        aged,
        emptied,
        entry_cuts_off,
        entry_effort,
        entry_peg,
    )
    from velha_engine.kernel.solver.certificate import Certificate
    from velha_engine.kernel.solver.relevance_zones import (
        FINISHING,
        USED,
        ZONE_WORDS,
        RelevanceZones,
    )

BUCKET = cython.declare(cython.const[cython.int], 8)
LOCAL_CELLS = cython.declare(cython.const[cython.int], 20)
LOCAL_BUCKETS = cython.declare(cython.const[cython.int], 16384)
"""With fewer empty cells a proof takes less time than a visit to the main memory. Each thread keeps
those in a table of its own, small enough to stay in the processor's cache."""
AGEING_STORES = cython.declare(cython.const[cython.int], 2000)
"""After so many stores to either table, the small one ages, or its costly entries would stay."""


@cython.final
@cython.cclass
class ProofTable(PerThread):
    board: Board
    table: TranspositionTable
    zones: RelevanceZones
    certificate: Certificate
    local: Storage
    storage: Storage  # the one that `_locate` last chose: `local`, or that of `table`
    stores: Int  # since `local` last aged
    hints: Bits  # the moves that succeeded at the heights that `probe` last looked up

    def __init__(
        self, table: TranspositionTable, zones: RelevanceZones, certificate: Certificate
    ) -> None:
        super().__init__()
        self.board = table.board
        self.table = table
        self.zones = zones
        self.certificate = certificate
        self.local = Storage(self.new_words(LOCAL_BUCKETS * BUCKET), LOCAL_BUCKETS, False, 1, 1)

    @cython.cfunc
    @cython.nogil
    def clear_local(self) -> Int:
        self.local, self.stores = emptied(self.local), 0
        return 0

    @cython.cfunc
    @cython.nogil
    def fetch(self, move: Bits) -> Int:
        """Start to fetch the entries for the position after this move, or with 0 for this one."""
        taken = self.board.mine | self.board.theirs | move
        self._fetch_at(self._locate(taken, 0))
        return self._fetch_at(self._locate(taken, self.board.theirs if move else self.board.mine))

    @cython.cfunc
    @cython.nogil
    def _fetch_at(self, first: Int) -> Int:
        prefetch(self.storage.words, first)
        prefetch(self.storage.words, first + BUCKET)
        return 0

    @cython.cfunc
    @cython.nogil
    def may_hold(self, added: Bits) -> cython.bint:
        """A quick look for any entry with the heights that these further beads would give."""
        taken = self.board.mine | self.board.theirs | added
        first = self._locate(taken, 0)
        return taken in (self.storage.words[first + 2], self.storage.words[first + BUCKET + 2])

    @cython.cfunc
    @cython.nogil
    def probe(self, alpha: Int, beta: Int) -> Int:
        """An entry that holds here and answers this window, or 0. Its zone is copied to `zones`."""
        taken = self.board.mine | self.board.theirs
        first = self._locate(taken, 0)
        self.hints = 0
        entry = self._probe_at(first, alpha, beta)
        if entry or not self._is_crowded(first):
            return entry
        return self._probe_at(self._locate(taken, self.board.mine), alpha, beta)

    @cython.cfunc
    @cython.nogil
    def _probe_at(self, first: Int, alpha: Int, beta: Int) -> Int:
        for way in range(2):
            bucket = first + way * BUCKET
            if self.storage.words[bucket + 2] == self.board.mine | self.board.theirs:
                entry = self._load(bucket)
                if entry & LOWER_BOUND:
                    self.hints |= bit(self.cell_of(entry))
                if entry and entry_cuts_off(entry, alpha, beta) and self._holds(entry):
                    if self.certificate.covers(self._zone_beads(entry)):
                        self.certificate.recall(self._number(bucket))
                    return entry
        return 0

    @cython.cfunc
    @cython.nogil
    def store(self, entry: Int) -> Int:
        """Keep this node's result and its zone."""
        self.stores += 1
        if self.stores == AGEING_STORES:
            self.local, self.stores = aged(self.local), 0
        taken = self.board.mine | self.board.theirs
        if self.board.promised & ~self._winner(entry):
            self.zones.drop_open_lines(self._zone_beads(entry), self._winner(entry))
        first = self._locate(taken, 0)
        if self._is_crowded(first):
            self._store_at(self._locate(taken, self.board.mine), entry)
        return self._store_at(first, entry)

    @cython.cfunc
    @cython.nogil
    def _store_at(self, first: Int, entry: Int) -> Int:
        """Replace the cheaper of two. If another thread has locked it, drop the entry."""
        bucket = first + BUCKET if self._worth(first + BUCKET) < self._worth(first) else first
        words, there = self.storage.words, ZONE_WORDS * self._zone_beads(entry)
        promised = self.board.promised & ~self._winner(entry)
        if self.storage.shared and not try_lock(words, bucket):
            return 0
        words[bucket + 1] = 0
        words[bucket + 2] = self.board.mine | self.board.theirs
        words[bucket + 3] = entry
        for word in range(ZONE_WORDS):
            words[bucket + 4 + word] = self.zones.words[there + word]
        words[bucket + 4 + FINISHING] &= ~words[bucket + 4 + USED]
        words[bucket + 4 + FINISHING] |= promised
        words[bucket + 4 + USED] |= promised
        unlock(words, bucket, self.storage.number << 1)
        if self.certificate.covers(self._zone_beads(entry)):
            self.certificate.keep(self._number(bucket))
        return 0

    @cython.cfunc
    @cython.nogil
    def buckets(self) -> Int:
        """How many both tables have together."""
        return LOCAL_BUCKETS + self.table.storage.buckets

    @cython.cfunc
    @cython.nogil
    def _number(self, bucket: Int) -> Int:
        """Which of all those this node's bucket is."""
        return bucket // BUCKET + (0 if self._is_local(self.board.beads) else LOCAL_BUCKETS)

    @cython.cfunc
    @cython.nogil
    def _is_local(self, beads: Int) -> cython.bint:
        return self.board.geometry.cells - beads < LOCAL_CELLS

    @cython.cfunc
    @cython.nogil
    def _is_crowded(self, first: Int) -> cython.bint:
        for way in range(2):
            bucket = first + way * BUCKET
            if self.storage.words[bucket + 2] != self.board.mine | self.board.theirs:
                return False
        return self._has_proof(first) and self._has_proof(first + BUCKET)

    @cython.cfunc
    @cython.nogil
    def _zone_beads(self, entry: Int) -> Int:
        """Which node has the zone: this one, or for a success the one after its move."""
        return self.board.beads + (entry & LOWER_BOUND)

    @cython.cfunc
    @cython.nogil
    def cell_of(self, entry: Int) -> Int:
        return lowest_bit(self.board.playable & self.board.peg_masks[entry_peg(entry)])

    @cython.cfunc
    @cython.nogil
    def _load(self, bucket: Int) -> Int:
        """The bucket's entry, if it is a proof for these heights. Copy its zone to `zones`."""
        words = self.storage.words
        if self.storage.shared and not try_lock(words, bucket):
            return 0
        entry: Int = 0
        if self._has_proof(bucket) and words[bucket + 2] == self.board.mine | self.board.theirs:
            entry = words[bucket + 3]
            there = ZONE_WORDS * self._zone_beads(entry)
            for word in range(ZONE_WORDS):
                self.zones.words[there + word] = words[bucket + 4 + word]
        if self.storage.shared:
            unlock(words, bucket, words[bucket] >> 1 << 1)
        return entry

    @cython.cfunc
    @cython.nogil
    def _holds(self, entry: Int) -> cython.bint:
        """Check the zone that was just loaded, and take the marks of the promised beads off."""
        beads, winner = self._zone_beads(entry), self._winner(entry)
        words, there = self.zones.words, ZONE_WORDS * beads
        promised = words[there + USED] & words[there + FINISHING]
        words[there + USED] ^= promised
        words[there + FINISHING] ^= promised
        # A winner's bead in place of a promise would do here, but the zone would not say so.
        return not promised & (winner | ~self.board.promised) and self.zones.hold(beads, winner)

    @cython.cfunc
    @cython.nogil
    def _winner(self, entry: Int) -> Bits:
        """The beads of the side that the entry favours, with its move if that is the mover."""
        if entry & LOWER_BOUND:
            return self.board.mine | bit(self.cell_of(entry))
        return self.board.theirs

    @cython.cfunc
    @cython.nogil
    def _has_proof(self, bucket: Int) -> cython.bint:
        words = self.storage.words
        return words[bucket] >> 1 >= self.storage.oldest and words[bucket + 1] == 0

    @cython.cfunc
    @cython.nogil
    def _worth(self, bucket: Int) -> Int:
        """A proof's effort, less with each later search, or old ones would stay for ever."""
        if not self._has_proof(bucket):
            return 0
        age: Int = self.storage.number - (self.storage.words[bucket] >> 1)
        return max(entry_effort(self.storage.words[bucket + 3]) - age, 1)

    @cython.cfunc
    @cython.nogil
    def _locate(self, taken: Bits, colours: Bits) -> Int:
        """Choose the table for these heights, and return where their first bucket is in it."""
        self.storage = self.local if self._is_local(count_bits(taken)) else self.table.storage
        mixed = scramble(scramble(taken) ^ colours)
        return ((mixed >> 32) * (self.storage.buckets >> 1) >> 32) * 2 * BUCKET
