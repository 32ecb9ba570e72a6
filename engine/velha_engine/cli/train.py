"""The commands that make what the engine ships with: `selfplay`, `train`, `tune` and `book`."""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from velha_engine.assets.network_file import NetworkFile, read_network
from velha_engine.assets.registry import LINEAR_WEIGHTS, shipped
from velha_engine.cli.long_jobs import chosen_game, game_option, n_option, plain_errors
from velha_protocol import Game

_SEED = click.option("--seed", default=0, type=click.IntRange(0, 2**63 - 1), show_default=True)
_COUNT = click.IntRange(1, 10**9)
_FOLDER = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
_NODES = click.option("--nodes", default=700, type=_COUNT, help="About how many nodes a move.")
_CONCURRENCY = click.option(
    "--concurrency", type=click.IntRange(1, 4096), help="Batches of games at a time."
)
_CLUSTER = click.option("--cluster", metavar="ADDRESS", help="Play on this Dask cluster.")
_LOG_INTERVAL = 30


def progress(items: Iterable[Any], count: int, label: str) -> Iterator[Any]:
    """Show progress on standard error: a bar on a terminal, and a line now and then in a log."""
    if sys.stderr.isatty():
        with click.progressbar(items, count, label, file=sys.stderr) as bar:
            yield from bar
        return
    last_said = -float("inf")
    for done, item in enumerate(items, 1):
        if time.monotonic() - last_said > _LOG_INTERVAL:
            last_said = time.monotonic()
            click.echo(f"{label} {done}/{count}", err=True)
        yield item


def _network_for(game: Game, source: str | None) -> NetworkFile | None:
    from velha_engine.search.threads import Threads

    if source is None:
        return None
    path = shipped(game).network if source == "default" else Path(source)
    if path is None:
        raise ValueError(f"no network is shipped for {game}")
    network = read_network(path)
    if network.game != game:
        raise ValueError(f"{path} is a network for {network.game}, not for {game}")
    Threads(game, network.weights)  # refuses weights that do not fit
    return network


@click.command(context_settings={"show_default": True})
@_FOLDER
@n_option
@game_option
@click.option("--games", default=20_000, type=_COUNT, help="Games in all.")
@_NODES
@click.option("--start", metavar="NETWORK", help="Play with this network: a file, or `default`.")
@_SEED
@_CONCURRENCY
@_CLUSTER
def selfplay(
    folder: Path,
    n: int | None,
    settings: str | None,
    start: str | None,
    concurrency: int | None,
    cluster: str | None,
    **plan_options: Any,
) -> None:
    """Write labelled games as NumPy arrays, and print their folder. This needs no PyTorch.

    They are the first generation of `train`. The same command resumes.

    \b
      velha-engine selfplay games --games 1000 --start default
    """
    game = chosen_game(n, settings)
    with plain_errors():
        from velha_engine.training.batches import SelfPlay, play_generation
        from velha_engine.training.folder import Folder
        from velha_protocol.scheduler import Scheduler

        plan = SelfPlay(game, progress=progress, **plan_options)
        run = Folder(folder, game, plan.seed, _network_for(game, start))
        with Scheduler(concurrency, cluster) as scheduler:
            play_generation(run, plan, 1, scheduler)
        click.echo(run.batch(1, 1).parent)


@click.command(context_settings={"show_default": True})
@_FOLDER
@n_option
@game_option
@click.option("--generations", default=8, type=click.IntRange(1, 999), help="The last to train.")
@click.option("--games", default=20_000, type=_COUNT, help="Games in each generation.")
@_NODES
@click.option("--window", default=6, type=_COUNT, help="Learn from this many generations.")
@click.option("--passes", default=2.5, type=click.FloatRange(0.01, 1000), help="Over those games.")
@click.option("--rate", default=0.003, type=click.FloatRange(1e-6, 1), help="The learning rate.")
@click.option(
    "--linear", default=0.0, type=click.FloatRange(0, 1), help="The linear evaluation's share."
)
@click.option("--start", metavar="NETWORK", help="Improve this network: a file, or `default`.")
@_SEED
@_CONCURRENCY
@_CLUSTER
def train(
    folder: Path,
    n: int | None,
    settings: str | None,
    generations: int,
    start: str | None,
    concurrency: int | None,
    cluster: str | None,
    **plan_options: Any,
) -> None:
    """Train a network by self-play, and print its path.

    The same command resumes. With more --generations it goes on from the last.

    \b
      velha-engine train runs/five --n 5
      velha-engine --option n=5 --option Network=runs/five/008/network
    """
    game = chosen_game(n, settings)
    with plain_errors():
        from velha_engine.training.folder import Folder
        from velha_engine.training.generations import Plan, train_generations
        from velha_protocol.scheduler import Scheduler

        plan = Plan(game, progress=progress, **plan_options)
        run = Folder(folder, game, plan.seed, _network_for(game, start))
        with Scheduler(concurrency, cluster) as scheduler:
            for summary in train_generations(run, plan, generations, scheduler):
                click.echo(summary, err=True)
        click.echo(run.network(generations))


@click.command(context_settings={"show_default": True})
@n_option
@game_option
@click.option("--rounds", default=3, type=_COUNT, help="Times to play and fit.")
@click.option("--games", default=700, type=_COUNT, help="Games in each round.")
@click.option("--nodes", default=600, type=_COUNT, help="About how many nodes a move.")
@_SEED
def tune(
    n: int | None, settings: str | None, rounds: int, games: int, nodes: int, seed: int
) -> None:
    """Fit the linear evaluation's weights by self-play, and print them after each round.

    \b
      velha-engine tune --n 5
    """
    game = chosen_game(n, settings)
    with plain_errors():
        from velha_engine.training.tuner import tuned_weights

        weights: tuple[int, ...] = LINEAR_WEIGHTS
        for number in range(rounds):
            weights = tuned_weights(game, weights, games, nodes, f"{seed} {number}", progress)
            click.echo(weights)


@click.command(context_settings={"show_default": True})
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--plies", default=4, type=click.IntRange(1, 8), help="The plies to cover.")
@click.option("--nodes", default=4_000_000, type=_COUNT, help="Nodes for each move considered.")
def book(file: Path, plies: int, nodes: int) -> None:
    """Analyse the openings of Score Four into a book. The same command resumes.

    \b
      velha-engine book score-four.book
    """
    with plain_errors():
        from velha_engine.training.opening_book import make_book

        make_book(file, Game(), plies, nodes, progress)
