"""The loop of training: play with the last network, learn from the games, and again."""

import io
import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from velha_engine.assets.network_file import network_bytes, read_network
from velha_engine.training.batches import SelfPlay, play_generation
from velha_engine.training.dataset import Dataset
from velha_engine.training.folder import Folder
from velha_engine.training.model import Model
from velha_engine.training.trainer import MINIBATCH_SIZE, learn
from velha_protocol.scheduler import Scheduler


@dataclass(frozen=True)
class Plan(SelfPlay):
    """What each generation that is not finished yet is to do."""

    window: int
    passes: float
    rate: float
    linear: float


def train_generations(
    folder: Folder, plan: Plan, generations: int, scheduler: Scheduler
) -> Iterator[str]:
    """Finish each generation that has no network yet, and yield a summary of it."""
    torch.set_num_threads(1)  # faster at this size, and the result repeats exactly
    for generation in range(1, generations + 1):
        if not folder.network(generation).exists():
            play_generation(folder, plan, generation, scheduler)
            yield _learn(folder, plan, generation)


def _learn(folder: Folder, plan: Plan, generation: int) -> str:
    recent = range(max(1, generation - plan.window + 1), generation + 1)
    dataset = Dataset(plan.game, folder.load_games(recent), plan.linear)
    torch.manual_seed(plan.seed)
    model = Model(dataset.feature_count, plan.game.cells)
    if generation > 1:
        _load(model, folder.model(generation - 1), folder.network(generation - 1))
    elif folder.network(0).exists():
        model.load_quantised(read_network(folder.network(0)).weights)
    steps = math.ceil(plan.passes * len(dataset) / MINIBATCH_SIZE)
    rng = np.random.default_rng([plan.seed, generation])
    losses = learn(model, dataset, steps, plan.rate, rng)
    last = deque(plan.progress(losses, steps, f"generation {generation}: learning"), 200)
    score_loss, move_loss = map(fmean, zip(*last, strict=True))
    saved = io.BytesIO()
    torch.save(model.state_dict(), saved)
    folder.save(folder.model(generation), saved.getvalue())
    folder.save(folder.network(generation), network_bytes(plan.game, model.quantised()))
    return (
        f"generation {generation}: {len(dataset)} positions, "
        f"loss {score_loss:.4f} on the score and {move_loss:.3f} on the move"
    )


def _load(model: Model, path: Path, network: Path) -> None:
    """PyTorch fails on a damaged file in many ways, or in none: the network is its checksum."""
    weights = read_network(network).weights
    with suppress(Exception):
        model.load_state_dict(torch.load(path, weights_only=True))
    if model.quantised() != weights:
        raise ValueError(f"{path} is missing or damaged: delete {network} to learn it again")
