"""What training needs of the kernel: the features of positions, and one inner loop."""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.bitboard import Board
    from velha_engine.kernel.native.constants import NEURONS
    from velha_engine.kernel.native.types import Int, as_bytes, as_floats, as_ints
    from velha_engine.kernel.search.worker import Worker


@cython.final
@cython.cclass
class Samples:
    """Replays stored games on a board of its own."""

    worker: Worker

    def __init__(self, board: Board) -> None:
        self.worker = Worker(board)

    def feature_counts(self) -> tuple[int, int]:
        """How many features the board has, and the most that one position can show."""
        return self.worker.features.size, self.worker.features.most_at_once()

    def feature_worths(self, weights: tuple[int, ...]) -> list[int]:
        """Each feature's worth to White under these weights of the linear evaluation."""
        self.worker.use_weights(weights)
        return [self.worker.linear.worth[index] for index in range(self.worker.features.size)]

    def write_inputs(
        self, games: memoryview, samples: memoryview, into: tuple[memoryview, ...]
    ) -> None:
        """Replay positions, and write down what the network is to see of each.

        `games` holds a byte for each peg played. A sample is four 32-bit numbers: where its game
        starts, its ply, the symmetry to apply, and the best peg. `into` is three 32-bit arrays:
        all the features; where each sample's begin, with the end last; and for each sample its safe
        cells, the move that was best being first, padded with -1 to one for each peg.
        """
        worker, pegs, sample = self.worker, as_bytes(games), as_ints(samples)
        features, offsets, cells = as_ints(into[0]), as_ints(into[1]), as_ints(into[2])
        count: Int = samples.nbytes // 16
        width = worker.geometry.pegs
        worker.board.load([], [])
        offsets[0] = 0
        for index in range(count):
            mirror = sample[4 * index + 2] * width
            for ply in range(sample[4 * index + 1]):
                peg = worker.geometry.mirrored[mirror + pegs[sample[4 * index] + ply]]
                worker.played[ply] = worker.landing(peg)
                worker.board.play(worker.played[ply])
            worker.features.list_all()
            for item in range(worker.features.count):
                features[offsets[index] + item] = worker.features.added[item]
            offsets[index + 1] = offsets[index] + worker.features.count
            best = worker.landing(worker.geometry.mirrored[mirror + sample[4 * index + 3]])
            start = index * width
            end = worker.board.safe_moves(cells, start)
            for item in range(start, start + width):
                if item >= end:
                    cells[item] = -1
                elif cells[item] == best:
                    cells[item] = cells[start]
                    cells[start] = best
            while worker.board.beads:
                worker.board.undo(worker.played[worker.board.beads - 1])

    def add_gradients(
        self, rows: memoryview, features: memoryview, offsets: memoryview, gradients: memoryview
    ) -> None:
        """Add each sample's gradient to the row of each of its features."""
        total, gradient = as_floats(rows), as_floats(gradients)
        feature, offset = as_ints(features), as_ints(offsets)
        count: Int = offsets.nbytes // 4 - 1
        for sample in range(count):
            for index in range(offset[sample], offset[sample + 1]):
                row: Int = feature[index] * NEURONS
                for neuron in range(NEURONS):
                    total[row + neuron] += gradient[sample * NEURONS + neuron]
