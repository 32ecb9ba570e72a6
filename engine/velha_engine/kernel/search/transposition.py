"""The transposition table: what the search has learned about each position.

An entry holds its whole position, not just a hash, so a collision can never make a false proof.
Two entries make a bucket, which on a bitboard is one cache line:

    word 0    a lock (1 bit), and the number of the search that last wrote here
    word 1    the two entries, each:   score (14 bits)  effort (8)  peg (8)  bound (2)
    then      the two positions

`solver/proof_table.py` uses the same memory. In its buckets word 1 is 0, and in these it never is.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import prefetch, try_lock, unlock
    from velha_engine.kernel.native.types import Bits, Int, Storage, Words, as_words

LOWER_BOUND = cython.declare(cython.const[cython.int], 1)
UPPER_BOUND = cython.declare(cython.const[cython.int], 2)
EXACT = cython.declare(cython.const[cython.int], 3)
PROVED = cython.declare(cython.const[cython.int], 128)
"""An entry's effort is its draft in half plies; or, from here up, the size of a proof."""
HALF_WORD = cython.declare(cython.const[cython.ulonglong], 0xFFFFFFFF)


@cython.final
@cython.cclass
class TranspositionTable(PerThread):
    """One thread's view of the table. At a node, call `locate` before `probe` or `store`."""

    memory: object
    board: Board
    storage: Storage
    keys: Words  # [beads][word]: the positions along the path being searched
    hashes: Words  # [beads]

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.keys = self.new_words((board.geometry.cells + 1) * board.key_size())
        self.hashes = self.new_words(board.geometry.cells + 1)

    def attach(self, memory: memoryview, number: int, oldest: int, shared: bool) -> None:
        """Use `memory` for the search with this number, from 1 up."""
        self.memory = memory
        buckets: Bits = min(len(memory) // (8 * self.bucket_size()), HALF_WORD)
        self.storage = Storage(as_words(memory), buckets, shared, number, oldest)

    @cython.cfunc
    @cython.nogil
    def _key_start(self) -> Int:
        """Where in `keys` this node's position belongs."""
        return self.board.beads * self.board.key_size()

    @cython.cfunc
    @cython.nogil
    def locate(self) -> Int:
        """Find the bucket for the position on the board, and start to fetch it."""
        self.board.write_key(self.keys, self._key_start())
        self.hashes[self.board.beads] = self.board.hash()
        return self.prefetch(self.hashes[self.board.beads])

    @cython.cfunc
    @cython.nogil
    def prefetch(self, hash_: Bits) -> Int:
        """Start to fetch the bucket of any position."""
        bucket = self._bucket_of(hash_)
        prefetch(self.storage.words, bucket)
        if self.bucket_size() > 8:  # then it spans several cache lines
            prefetch(self.storage.words, bucket + 8)
            prefetch(self.storage.words, bucket + self.bucket_size() - 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def may_hold(self, hash_: Bits) -> cython.bint:
        """Whether this search has written to the bucket of a position."""
        return self.storage.words[self._bucket_of(hash_)] >> 1 == self.storage.number

    @cython.cfunc
    @cython.nogil
    def probe(self) -> Int:
        """This node's entry, or 0. A miss is the usual case, and needs no lock."""
        words, bucket = self.storage.words, self._bucket()
        if self.storage.shared and (self._find(bucket) == 2 or not try_lock(words, bucket)):
            return 0
        header = words[bucket] >> 1 << 1
        entry: Int = 0
        if header >> 1 >= self.storage.oldest:
            slot = self._find(bucket)
            entry = self._entry(bucket, slot) if slot < 2 else 0
        if self.storage.shared:
            unlock(words, bucket, header)
        return entry

    @cython.cfunc
    @cython.nogil
    def store(self, entry: Bits) -> Int:
        """Keep this node's result. If another thread has locked the bucket, drop the result."""
        words, bucket = self.storage.words, self._bucket()
        if self.storage.shared and not try_lock(words, bucket):
            return 0
        number = words[bucket] >> 1
        if number == self.storage.number and words[bucket + 1] == 0:  # keep the proof
            unlock(words, bucket, number << 1)
            return 0
        if number < self.storage.oldest:  # clear the keys too, or they would choose the slot
            for word in range(1, self.bucket_size()):
                words[bucket + word] = 0
        slot = self._find(bucket)
        if slot == 2:
            slot = self._victim(bucket, number != self.storage.number)
            for word in range(self.board.key_size()):
                words[self._key_at(bucket, slot) + word] = self.keys[self._key_start() + word]
        other = words[bucket + 1] & HALF_WORD << 32 * (1 - slot)
        words[bucket + 1] = other | entry << 32 * slot
        unlock(words, bucket, self.storage.number << 1)
        return 0

    @cython.cfunc
    @cython.nogil
    def _victim(self, bucket: Int, first_visit: cython.bint) -> Int:
        """The slot of the cheaper entry. A search's first store may take either, so old ones go."""
        victim: Int = _worth(self._entry(bucket, 1)) < _worth(self._entry(bucket, 0))
        if first_visit and self._entry(bucket, victim):
            return self.storage.number & 1
        return victim

    @cython.cfunc
    @cython.nogil
    def _find(self, bucket: Int) -> Int:
        """The slot that holds this node's position, or 2."""
        for slot in range(2):
            difference: Bits = 0
            for word in range(self.board.key_size()):
                stored = self.storage.words[self._key_at(bucket, slot) + word]
                difference |= stored ^ self.keys[self._key_start() + word]
            if difference == 0:
                return slot
        return 2

    @cython.cfunc
    @cython.nogil
    def _entry(self, bucket: Int, slot: Int) -> Int:
        return self.storage.words[bucket + 1] >> 32 * slot & HALF_WORD

    @cython.cfunc
    @cython.nogil
    def _key_at(self, bucket: Int, slot: Int) -> Int:
        return bucket + 2 + slot * self.board.key_size()

    @cython.cfunc
    @cython.nogil
    def _bucket(self) -> Int:
        return self._bucket_of(self.hashes[self.board.beads])

    @cython.cfunc
    @cython.nogil
    def _bucket_of(self, hash_: Bits) -> Int:
        return ((hash_ >> 32) * self.storage.buckets >> 32) * self.bucket_size()

    @cython.cfunc
    @cython.nogil
    def bucket_size(self) -> Int:
        return 2 + 2 * self.board.key_size()


@cython.cfunc
@cython.nogil
def emptied(storage: Storage) -> Storage:
    """A thread's own table, with all its entries out of date."""
    return Storage(storage.words, storage.buckets, False, storage.number + 1, storage.number + 1)


@cython.cfunc
@cython.nogil
def aged(storage: Storage) -> Storage:
    """A thread's own table, with all its entries one search older."""
    return Storage(storage.words, storage.buckets, False, storage.number + 1, storage.oldest)


@cython.cfunc
@cython.nogil
def new_entry(score: Int, bound: Int, effort: Int, peg: Int) -> Int:
    return (score + 8192) << 18 | effort << 10 | peg << 2 | bound


@cython.cfunc
@cython.nogil
def proof_entry(score: Int, target: Int, nodes: Int, peg: Int) -> Int:
    """The entry for a solver's answer. Its effort is one more for each doubling of the nodes."""
    length: Int = 0
    while nodes >> length:
        length += 1
    return new_entry(score, LOWER_BOUND if score >= target else UPPER_BOUND, PROVED + length, peg)


@cython.cfunc
@cython.nogil
def entry_score(entry: Int) -> Int:
    return (entry >> 18) - 8192


@cython.cfunc
@cython.nogil
def entry_effort(entry: Int) -> Int:
    return entry >> 10 & 255


@cython.cfunc
@cython.nogil
def entry_peg(entry: Int) -> Int:
    return entry >> 2 & 255


@cython.cfunc
@cython.nogil
def entry_cuts_off(entry: Int, alpha: Int, beta: Int) -> cython.bint:
    """Whether the entry's bound answers a search in this window."""
    if entry_score(entry) >= beta:
        return entry & LOWER_BOUND != 0
    if entry_score(entry) <= alpha:
        return entry & UPPER_BOUND != 0
    return entry & EXACT == EXACT


@cython.cfunc
@cython.nogil
def _worth(entry: Int) -> Int:
    return entry_effort(entry) % PROVED
