"""What has worked in positions like this one: a logistic regression, fitted during the proof.

Its inputs are the network's first layer. Each *action*, which is a move or the fill of a peg (see
`subgames.py`), has a row of weights, and each search of that action moves them a step. The network
learned from real games, in which the best move counts. This learns which tries succeed in the proof
at hand, subgames included.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import NEURONS
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int, Shorts
    from velha_engine.kernel.search.worker import Worker

MOVE = cython.declare(cython.const[cython.int], 0)
FILL = cython.declare(cython.const[cython.int], 64)
ACTIONS = cython.declare(cython.const[cython.int], 128)
"""An action is one of the first two, plus the cell of the move or the lowest cell of the fill."""

SURE_ODDS = cython.declare(cython.const[cython.int], 640)
"""In place of the logistic curve, the chance rises in a straight line until the odds reach this."""
MOVE_RATE = cython.declare(cython.const[cython.int], 66)
FILL_RATE = cython.declare(cython.const[cython.int], 100)
MAX_WEIGHT = cython.declare(cython.const[cython.int], 4096)
"""So that the sum over a row of 128 neurons fits 32 bits."""


@cython.final
@cython.cclass
class SuccessModel(PerThread):
    """Use it only where the network has followed the solver."""

    worker: Worker
    weights: Shorts  # [action][colour][neuron]

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.weights = self.new_shorts(2 * ACTIONS * NEURONS)

    @cython.cfunc
    @cython.nogil
    def clear(self) -> Int:
        weights = self.weights
        for index in range(2 * ACTIONS * NEURONS):
            weights[index] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    def odds(self, action: Int) -> Int:
        """About 256 for each unit of the log-odds that the action succeeds at this node."""
        weights, row = self.weights, self._row(action)
        inputs, here = self.worker.network.outputs, self.worker.board.beads * NEURONS
        total: cython.int = 0
        for neuron in range(NEURONS):
            total += weights[row + neuron] * inputs[here + neuron]
        return total >> 16

    @cython.cfunc
    @cython.nogil
    def learn(self, action: Int, succeeded: cython.bint) -> Int:
        """One step of gradient descent."""
        expected: Int = max(-SURE_ODDS, min(self.odds(action), SURE_ODDS))
        error: Int = (SURE_ODDS if succeeded else -SURE_ODDS) - expected
        step: cython.int = error * (FILL_RATE if action >= FILL else MOVE_RATE) >> 6
        weights, row = self.weights, self._row(action)
        inputs, here = self.worker.network.outputs, self.worker.board.beads * NEURONS
        for neuron in range(NEURONS):
            weight: cython.int = weights[row + neuron]
            weight += inputs[here + neuron] * step + 32768 >> 16  # rounded
            weights[row + neuron] = max(-MAX_WEIGHT, min(weight, MAX_WEIGHT))
        return 0

    @cython.cfunc
    @cython.nogil
    def _row(self, action: Int) -> Int:
        return (2 * action + (self.worker.board.beads & 1)) * NEURONS
