"""Fits a model to labelled positions."""

import math
from collections.abc import Iterator

import numpy as np
import torch
from torch.nn import functional

from velha_engine.training.dataset import Dataset
from velha_engine.training.families import FamilyRows
from velha_engine.training.model import Model

MINIBATCH_SIZE = 2048
POLICY_WEIGHT = 0.1
"""The weight of the policy loss (the best move), beside that of the value loss (the score)."""
WEIGHT_DECAY = 0.2
OWN_DECAY = 0.4
"""The weight decay of a feature's own row, which keeps it near its family's.

In a long game one move changes the score little, and noise in the weights soon hides that. So this
grows with the length of the game, and the policy's weight shrinks.
"""
FEW_GAMES = 12_000
"""With more games than this there is less noise to keep out, so both decays shrink."""


def learn(
    model: Model, dataset: Dataset, steps: int, rate: float, rng: np.random.Generator
) -> Iterator[tuple[float, float]]:
    """Train on `steps` batches; after each, yield its losses for the score and for the move."""
    rows = FamilyRows(model.rows, dataset.families)
    later = [weights for weights in model.parameters() if weights is not model.rows]
    scarcity = min(FEW_GAMES / dataset.game_count, 1)
    groups: list[dict[str, object]] = [
        {"params": [rows.shared, *later]},
        {"params": [rows.own], "weight_decay": OWN_DECAY * scarcity / dataset.brevity},
    ]
    optimiser = torch.optim.AdamW(groups, rate, weight_decay=WEIGHT_DECAY * scarcity, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1, 1.5 * (1 - step / steps))
    )
    for _ in range(steps):
        minibatch = dataset.draw(min(MINIBATCH_SIZE // 2, math.ceil(len(dataset) / 2)), rng)
        sums = minibatch.sums(model.rows.detach()).requires_grad_()
        scores, moves = model(sums, minibatch)
        score_loss = functional.binary_cross_entropy_with_logits(scores, minibatch.labels)
        move_loss = -moves.log_softmax(2)[:, :, 0].mean()
        optimiser.zero_grad(set_to_none=False)
        torch.autograd.backward(score_loss + POLICY_WEIGHT * dataset.brevity * move_loss)
        assert sums.grad is not None and rows.own.grad is not None
        # PyTorch can do this too, but sorts the features first, which takes most of a step.
        arrays = (rows.own.grad, minibatch.features, minibatch.offsets, sums.grad.contiguous())
        dataset.kernel.add_gradients(*(array.numpy().data for array in arrays))
        rows.share_gradients()
        optimiser.step()
        schedule.step()
        rows.update_rows()
        model.clip()
        yield score_loss.item(), move_loss.item()
