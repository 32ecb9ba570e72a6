"""The learned evaluation: a small network in whole numbers, updated move by move (an NNUE).

    features -> 128 neurons -+-> 16 hidden neurons -> the score
                             +-> the policy: a number for each move

The first layer, the *accumulator*, is the sum of one row of weights for each feature. So a move
only adds and subtracts a few rows. Their sum is kept, since a search soon plays the same move again
with the same beads around it.

Each side to move has its own later layers, and the last layer changes with the phase of the game.
`training/model.py` is the same network in floating point, and lays out and scales the weights for
this one.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.eval.features import Features
    from velha_engine.kernel.native.constants import HIDDEN, NEURONS, PHASES
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import hidden_dots, row_dots
    from velha_engine.kernel.native.types import (
        Hidden,
        Int,
        Ints,
        Neurons,
        Shorts,
        Words,
        as_shorts,
    )

MOVE_SLOT_BITS = cython.declare(cython.const[cython.int], 10)
"""A larger cache of moves would crowd the weights out of the processor's own cache."""
POLICY_SHIFT = cython.declare(cython.const[cython.int], 13)
"""Turns a sum of outputs times `move_weights` into the units of the policy."""


@cython.final
@cython.cclass
class Network(PerThread):
    """One thread's copy of the weights, and its first layer along the path being searched."""

    features: Features
    cells: Int
    rows: Shorts  # [feature][neuron], then the first layer's bias as one more row
    hidden_weights: Shorts  # [side][hidden][neuron] in a file; here as `hidden_dots` wants them
    move_weights: Shorts  # [side][cell][neuron]: `PolicyHistory` changes these, and their biases
    hidden_biases: Shorts  # [side][hidden]
    move_biases: Shorts  # [side][cell]
    score_weights: Shorts  # [side][phase][hidden]
    score_biases: Shorts  # [side][phase]
    phases: Shorts  # [beads]
    move_dots: Ints  # with room to be written in fours
    move_sums: Shorts  # [slot][neuron]: a cache of what recent moves added to the first layer
    move_hashes: Words  # [slot]
    move_threatens: Ints  # [slot]
    accumulators: Shorts  # [beads][neuron]: the first layer before its activation
    outputs: Shorts  # [beads][neuron]: and after it

    def __init__(self, features: Features, weights: memoryview) -> None:
        """`weights` holds the arrays above in their order, as 16-bit numbers."""
        super().__init__()
        self.features = features
        self.cells = features.geometry.cells
        sizes = [
            (features.size + 1) * NEURONS,
            2 * HIDDEN * NEURONS,
            2 * self.cells * NEURONS,
            2 * HIDDEN,
            2 * self.cells,
            2 * PHASES * HIDDEN,
            2 * PHASES,
        ]
        if len(weights) != 2 * sum(sizes):
            raise ValueError("its weights do not fit its board")
        copy = self.arena.take(len(weights), 1)
        copy[: len(weights)] = weights
        parts = [copy[2 * sum(sizes[:index]) :] for index in range(len(sizes))]
        self.rows = as_shorts(parts[0])
        for neuron in range(NEURONS):
            self.rows[features.nothing * NEURONS + neuron] = 0
        self.hidden_weights = self.new_shorts(sizes[1])
        self._tile_hidden_weights(as_shorts(parts[1]))
        self.move_weights = as_shorts(parts[2])
        self.hidden_biases = as_shorts(parts[3])
        self.move_biases = as_shorts(parts[4])
        self.score_weights = as_shorts(parts[5])
        self.score_biases = as_shorts(parts[6])
        self.phases = self.new_shorts(self.cells + 1)
        for beads in range(self.cells + 1):
            self.phases[beads] = beads * PHASES // (self.cells + 1)
        self.move_dots = self.new_ints(features.geometry.pegs + 3)
        self.move_sums = self.new_shorts(NEURONS << MOVE_SLOT_BITS)
        self.move_hashes = self.new_words(1 << MOVE_SLOT_BITS)
        self.move_threatens = self.new_ints(1 << MOVE_SLOT_BITS)
        self.accumulators = self.new_shorts((self.cells + 1) * NEURONS)
        self.outputs = self.new_shorts((self.cells + 1) * NEURONS)

    @cython.cfunc
    def _tile_hidden_weights(self, rows: Shorts) -> Int:
        for side in range(2):
            for hidden in range(HIDDEN):
                for neuron in range(NEURONS):
                    tile = (side * NEURONS + neuron // 8 * 8 + 2 * (hidden % 4)) * HIDDEN
                    weight = rows[(side * HIDDEN + hidden) * NEURONS + neuron]
                    self.hidden_weights[tile + 8 * (hidden // 4) + neuron % 8] = weight
        return 0

    @cython.cfunc
    @cython.nogil
    def start(self, beads: Int) -> Int:
        """Compute the first layer from a list of all the features."""
        bias, nothing = self.features.size, self.features.nothing
        self._sum(self.rows, bias, self.rows, nothing, self.accumulators, beads)
        return self._activate(beads)

    @cython.cfunc
    @cython.nogil
    def update(self, beads: Int, cell: Int) -> Int:
        """Compute the first layer from the last position's, after a move on `cell`."""
        slot = self._find_move(cell, ~beads & 1)
        self.features.list_pegs(cell, self.move_threatens[slot] != 0)
        self._sum(self.accumulators, beads - 1, self.move_sums, slot, self.accumulators, beads)
        return self._activate(beads)

    @cython.cfunc
    @cython.nogil
    def preview(self, beads: Int, cell: Int) -> cython.bint:
        """`update`, without playing the move, if it makes no threat. Its peg has none."""
        slot = self._find_move(cell, beads & 1)
        if self.move_threatens[slot]:
            return False
        self.features.list_quiet_peg(cell)
        self._sum(self.accumulators, beads, self.move_sums, slot, self.accumulators, beads + 1)
        self._activate(beads + 1)
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def _find_move(self, cell: Int, colour: Int) -> Int:
        """The slot in `move_sums` for what a move changes, pegs apart. Compute it if it is new."""
        hash_ = self.features.hash_of_move(cell, colour)
        slot: Int = hash_ >> 64 - MOVE_SLOT_BITS
        if self.move_hashes[slot] != hash_:
            self.move_hashes[slot] = hash_
            self.move_threatens[slot] = self.features.list_move(cell, colour)
            nothing = self.features.nothing
            self._sum(self.rows, nothing, self.rows, nothing, self.move_sums, slot)
        return slot

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def _sum(self, first: Shorts, i: Int, second: Shorts, j: Int, into: Shorts, row: Int) -> Int:
        """Set a row to `first`'s row `i`, plus `second`'s row `j`, plus the listed changes."""
        total = cython.declare(Neurons)
        for neuron in range(NEURONS):
            total[neuron] = first[i * NEURONS + neuron] + second[j * NEURONS + neuron]
        # A loop that ends on a marker: gcc would interleave a counted one, and not use vectors.
        rows, added, removed = self.rows, self.features.added, self.features.removed
        added[self.features.count] = -1
        index: Int = 0
        while added[index] >= 0:
            new: Int = added[index] * NEURONS
            old: Int = removed[index] * NEURONS
            for neuron in range(NEURONS):
                total[neuron] += rows[new + neuron] - rows[old + neuron]
            index += 1
        for neuron in range(NEURONS):
            into[row * NEURONS + neuron] = total[neuron]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def _activate(self, beads: Int) -> Int:
        total = cython.declare(Neurons)
        accumulators, outputs = self.accumulators, self.outputs
        for neuron in range(NEURONS):
            total[neuron] = accumulators[beads * NEURONS + neuron]
        for neuron in range(NEURONS):
            outputs[beads * NEURONS + neuron] = _activation(total[neuron])
        return 0

    @cython.cfunc
    @cython.nogil
    def evaluate(self, beads: Int) -> Int:
        """The score for the side to move: about 256 for each unit of the log-odds of winning."""
        side = beads & 1
        head = side * PHASES + self.phases[beads]
        dots = cython.declare(Hidden)
        hidden_dots(self.outputs, beads, self.hidden_weights, side, dots)
        score: Int = self.score_biases[head] * 1024
        for hidden in range(HIDDEN):
            value: Int = (dots[hidden] >> 11) + self.hidden_biases[side * HIDDEN + hidden]
            score += max(value, 0) * self.score_weights[head * HIDDEN + hidden]
        return score >> 11

    @cython.cfunc
    @cython.nogil
    def compute_policy(self, beads: Int, cells: Ints, start: Int, end: Int) -> Int:
        """Compute the `policy` for each cell in a list."""
        side = (beads & 1) * self.cells
        row_dots(self.outputs, beads, self.move_weights, side, cells, start, end, self.move_dots)
        return 0

    @cython.cfunc
    @cython.nogil
    def policy(self, beads: Int, index: Int, cell: Int) -> Int:
        """How likely a move in that list is the best: 256 more means about e times as likely."""
        bias: Int = self.move_biases[(beads & 1) * self.cells + cell]
        return (self.move_dots[index] >> POLICY_SHIFT) + bias


@cython.cfunc
@cython.nogil
def _activation(total: cython.short) -> cython.short:
    """Clip to 0..255 and square, in 16 bits so that C works on a whole register of them."""
    clipped: cython.short = 0 if total < 0 else total
    clipped = 255 if clipped > 255 else clipped
    square: cython.ushort = clipped * clipped
    return square >> 4
