"""Fits the linear evaluation's weights to self-play, by logistic regression."""

import numpy as np
import torch
from torch.nn import functional

from velha_engine.training import Progress
from velha_engine.training.dataset import Dataset
from velha_engine.training.selfplay import SCORE_SCALE, Batch, Games, play_batch
from velha_protocol import Game

GAMES_PER_BATCH = 50
MINIBATCHES = 100
POSITIONS_PER_SIDE = 1000
REGULARISATION = 1e-4
"""Keeps a weight near its old value, if the games say little about it."""


def tuned_weights(
    game: Game, weights: tuple[int, ...], games: int, nodes: int, seed: str, progress: Progress
) -> tuple[int, ...]:
    """Play with these weights, and return those that best predict how the games went."""
    batches = [
        Batch(game, weights, f"{seed} {first}", min(GAMES_PER_BATCH, games - first), nodes)
        for first in range(0, games, GAMES_PER_BATCH)
    ]
    played = progress(map(play_batch, batches), len(batches), "playing")
    dataset = Dataset(game, Games.join(played))
    counts, labels = _weight_counts(dataset, len(weights))
    start = torch.tensor(weights) / SCORE_SCALE
    fitted = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([fitted], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        error = functional.binary_cross_entropy_with_logits(counts @ fitted, labels)
        error = error + REGULARISATION * (fitted - start).square().sum()
        torch.autograd.backward(error)
        return error

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return tuple(round(weight * SCORE_SCALE) for weight in fitted.tolist())


def _weight_counts(dataset: Dataset, size: int) -> tuple[torch.Tensor, torch.Tensor]:
    """How often each weight counts for the mover in some positions, and their labels.

    The evaluation is a sum, so setting one weight to 1 and the rest to 0 shows that one's part.
    """
    units = (tuple(int(other == weight) for other in range(size)) for weight in range(size))
    parts = list(map(dataset.kernel.feature_worths, units))
    by_feature = torch.tensor(parts, dtype=torch.float32).T.contiguous()
    rng = np.random.default_rng(0)
    counts, labels = [], []
    for _ in range(MINIBATCHES):
        minibatch = dataset.draw(POSITIONS_PER_SIDE, rng)
        for_mover = minibatch.sums(by_feature) * torch.tensor([1, -1]).view(2, 1, 1)
        for_mover[:, :, -1] = 1  # the last weight is for having the move
        counts.append(for_mover.flatten(0, 1))
        labels.append(minibatch.labels.flatten())
    return torch.cat(counts), torch.cat(labels)
