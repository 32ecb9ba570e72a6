"""Playing a generation's games into its folder, a batch at a time. This needs no PyTorch."""

from dataclasses import dataclass

from velha_engine.assets.network_file import read_network
from velha_engine.assets.registry import LINEAR_WEIGHTS
from velha_engine.training import Progress
from velha_engine.training.folder import Folder
from velha_engine.training.selfplay import Batch, play_numbered
from velha_protocol import Game
from velha_protocol.scheduler import Scheduler

GAMES_PER_BATCH = 250


@dataclass(frozen=True)
class SelfPlay:
    """The games of each generation."""

    game: Game
    seed: int
    games: int
    nodes: int
    progress: Progress


def play_generation(folder: Folder, plan: SelfPlay, generation: int, scheduler: Scheduler) -> None:
    """Play the batches that the folder lacks, with the network of the generation before."""
    weights: tuple[int, ...] | bytes = LINEAR_WEIGHTS
    if generation > 1 or folder.network(0).exists():
        weights = bytes(read_network(folder.network(generation - 1)).weights)
    jobs = []
    for number, first in enumerate(range(0, plan.games, GAMES_PER_BATCH), 1):
        games = min(plan.games - first, GAMES_PER_BATCH)
        if folder.games_in_batch(generation, number) < games:
            seed = f"{plan.seed} {generation} {number}"
            jobs.append((number, Batch(plan.game, weights, seed, games, plan.nodes)))
    results = scheduler.run(play_numbered, jobs)
    for number, played in plan.progress(results, len(jobs), f"generation {generation}: playing"):
        folder.save_games(folder.batch(generation, number), played)
