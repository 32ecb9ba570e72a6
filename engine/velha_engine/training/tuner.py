"""Fits the linear evaluation's weights to self-play, by logistic regression."""

import numpy as np
import torch
from torch.nn import functional

from velha_engine.training import Progress
from velha_engine.training.positions import Positions
from velha_engine.training.selfplay import SCORE_SCALE, Batch, Games, play_batch
from velha_protocol import Game

GAMES_PER_BATCH = 50
SAMPLES = 100
SAMPLE_SIZE = 1000
CAUTION = 1e-4
"""Holds a weight that the games say little about near its old value."""


def tuned_weights(
    game: Game, weights: tuple[int, ...], games: int, nodes: int, seed: str, progress: Progress
) -> tuple[int, ...]:
    """Play with these weights, and return those that best foretell how the games went."""
    batches = [
        Batch(game, weights, f"{seed} {first}", min(GAMES_PER_BATCH, games - first), nodes)
        for first in range(0, games, GAMES_PER_BATCH)
    ]
    played = progress(map(play_batch, batches), len(batches), "playing")
    positions = Positions(game, Games.join(played))
    counts, labels = _weight_counts(positions, len(weights))
    start = torch.tensor(weights) / SCORE_SCALE
    fitted = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([fitted], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        error = functional.binary_cross_entropy_with_logits(counts @ fitted, labels)
        error = error + CAUTION * (fitted - start).square().sum()
        torch.autograd.backward(error)
        return error

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return tuple(round(weight * SCORE_SCALE) for weight in fitted.tolist())


def _weight_counts(positions: Positions, size: int) -> tuple[torch.Tensor, torch.Tensor]:
    """How often each weight counts for the mover in some positions, and their labels.

    The evaluation is a sum, so setting one weight to 1 and the rest to 0 shows that one's part.
    """
    units = (tuple(int(other == weight) for other in range(size)) for weight in range(size))
    parts = list(map(positions.kernel.feature_worths, units))
    by_feature = torch.tensor(parts, dtype=torch.float32).T.contiguous()
    chance = np.random.default_rng(0)
    counts, labels = [], []
    for _ in range(SAMPLES):
        sample = positions.draw(SAMPLE_SIZE, chance)
        for_mover = sample.sums(by_feature) * torch.tensor([1, -1]).view(2, 1, 1)
        for_mover[:, :, -1] = 1  # the last weight is for having the move
        counts.append(for_mover.flatten(0, 1))
        labels.append(sample.labels.flatten())
    return torch.cat(counts), torch.cat(labels)
