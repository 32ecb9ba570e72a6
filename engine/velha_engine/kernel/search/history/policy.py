"""Policy history: a selective search goes on training the network's policy, as a perceptron.

When the first move fails and a later one causes a cutoff, the weights of the two moves change. So
the later one gains in every position that differs from the root in a similar way. The changes
decay as they are made, or a long search would bury what the network knew.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.eval.network import POLICY_SHIFT, Network
    from velha_engine.kernel.native.constants import NEURONS
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Ints, Shorts


@cython.final
@cython.cclass
class PolicyHistory(PerThread):
    """It changes the thread's own copy of the network. A *row* is a cell for one side."""

    network: Network
    rows: Int
    trained_weights: Shorts  # [row][neuron]
    trained_biases: Shorts  # [row]
    changes: Ints  # [row][neuron]: in 256ths of a weight's unit
    is_changed: Shorts  # [row]

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.rows = 2 * network.cells
        self.trained_weights = self.new_shorts(self.rows * NEURONS)
        self.trained_biases = self.new_shorts(self.rows)
        self.changes = self.new_ints(self.rows * NEURONS)
        self.is_changed = self.new_shorts(self.rows)
        for row in range(self.rows):
            self.trained_biases[row] = network.move_biases[row]
        for index in range(self.rows * NEURONS):
            self.trained_weights[index] = network.move_weights[index]

    @cython.cfunc
    def clear(self) -> Int:
        """Give the network its trained policy back."""
        weights, trained, changes = self.network.move_weights, self.trained_weights, self.changes
        for row in range(self.rows):
            if self.is_changed[row]:
                self.is_changed[row] = False
                self.network.move_biases[row] = self.trained_biases[row]
                for index in range(row * NEURONS, (row + 1) * NEURONS):
                    weights[index], changes[index] = trained[index], 0
        return 0

    @cython.cfunc
    @cython.nogil
    def learn(self, root: Int, beads: Int, cell: Int, gain: cython.int, decay: cython.int) -> Int:
        """Make a move likelier at this node, or with a negative `gain` less likely.

        The bias makes up for the change at the root, so only what differs from the root counts.
        """
        weights, trained, changes = self.network.move_weights, self.trained_weights, self.changes
        outputs, row = self.network.outputs, (beads & 1) * self.network.cells + cell
        self.is_changed[row] = True
        added_at_root: cython.int = 0
        for neuron in range(NEURONS):
            index: Int = row * NEURONS + neuron
            at_root: cython.int = outputs[root * NEURONS + neuron]
            step: cython.int = (outputs[beads * NEURONS + neuron] - at_root) * gain >> 8
            changes[index] += step - (changes[index] * decay >> 10)
            change: cython.int = changes[index] + 128 >> 8  # rounded
            weights[index] = trained[index] + change
            added_at_root += change * at_root
        bias: Int = self.trained_biases[row] - (added_at_root >> POLICY_SHIFT)
        self.network.move_biases[row] = max(-32767, min(bias, 32767))
        return 0
