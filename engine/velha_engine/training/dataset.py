"""Random minibatches of labelled positions, each turned by one of the board's symmetries."""

from typing import NamedTuple

import numpy as np
import torch

from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS
from velha_engine.training.families import feature_families
from velha_engine.training.selfplay import NO_LABEL, SCORE_SCALE, Games, brevity
from velha_protocol import Game

_LINEAR_SHARPNESS = 2
"""A label takes only a share of the linear evaluation, so that score is made larger first."""


class Minibatch(NamedTuple):
    """Positions with White to move, then as many with Black; shaped [side, position, ...]."""

    features: torch.Tensor  # of all the positions, end to end
    offsets: torch.Tensor  # where each position's features begin, and where the last end
    phases: torch.Tensor  # the share of the board that is filled
    cells: torch.Tensor  # the safe moves, the best first, padded with -1
    labels: torch.Tensor

    def sums(self, rows: torch.Tensor) -> torch.Tensor:
        """For each position, the sum of its features' rows."""
        sums = torch.nn.functional.embedding_bag(
            self.features, rows, self.offsets, mode="sum", include_last_offset=True
        )
        return sums.view(2, -1, rows.shape[1])


class Dataset:
    def __init__(self, game: Game, games: Games, linear_share: float = 0) -> None:
        """`linear_share` of each label comes from the linear evaluation."""
        self._linear_share = linear_share
        self._game = game
        self.kernel = kernel.new_samples(game)
        self.feature_count, self._most_features = self.kernel.feature_counts()
        self.brevity = brevity(game)
        self.families = feature_families(game)
        worths = torch.tensor(self.kernel.feature_worths(LINEAR_WEIGHTS))
        self._linear_log_odds = worths[:, None] * _LINEAR_SHARPNESS / SCORE_SCALE
        self._played = memoryview(games.played)
        self._best = np.frombuffer(games.best, np.uint8)
        self._ply = np.frombuffer(games.ply, np.int16)
        self.game_count = int(np.count_nonzero(self._ply == 0))
        self._label = np.frombuffer(games.label, np.float32)
        labelled = self._label != NO_LABEL
        self._by_side = [np.flatnonzero(labelled & (self._ply % 2 == side)) for side in (0, 1)]
        if not all(len(positions) for positions in self._by_side):
            raise ValueError("nothing to learn: these games never gave both sides a choice")

    def __len__(self) -> int:
        return sum(map(len, self._by_side))

    def draw(self, each_side: int, rng: np.random.Generator) -> Minibatch:
        game, count = self._game, 2 * each_side
        chosen = np.concatenate([np.sort(rng.choice(side, each_side)) for side in self._by_side])
        ply = self._ply[chosen]
        symmetry = rng.integers(8 if game.width == game.length else 4, size=count)
        samples = np.stack([chosen - ply, ply, symmetry, self._best[chosen]], 1).astype(np.int32)
        features = np.empty(count * self._most_features, np.int32)
        offsets = np.empty(count + 1, np.int32)
        cells = np.empty(count * game.width * game.length + 1, np.int32)
        into = (features.data, offsets.data, cells.data)
        self.kernel.write_inputs(self._played, samples.data, into)
        minibatch = Minibatch(
            torch.from_numpy(features[: offsets[-1]]),
            torch.from_numpy(offsets),
            torch.from_numpy(ply / (game.cells + 1)).view(2, each_side, 1),
            torch.from_numpy(cells[:-1]).long().view(2, each_side, -1),
            torch.from_numpy(self._label[chosen]).view(2, each_side),
        )
        if self._linear_share:
            white, black = minibatch.sums(self._linear_log_odds)[:, :, 0]
            minibatch.labels.lerp_(torch.stack([white, -black]).sigmoid(), self._linear_share)
        return minibatch
