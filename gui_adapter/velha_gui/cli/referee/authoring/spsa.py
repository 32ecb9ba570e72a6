"""The `spsa` command."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from velha_gui.authoring.spsa import output
from velha_gui.authoring.spsa.tuner import Tuner
from velha_gui.authoring.spsa.variables import parse_requests
from velha_gui.cli.referee import options
from velha_gui.referee.config.settings import LIMITS
from velha_gui.referee.director import event_errors
from velha_gui.referee.storage.folder import locked
from velha_protocol.text import printable

_say = partial(click.echo, err=True)


@click.command()
@click.argument("engine", type=options.COMPLETED_AS_PATH)
@click.argument("more_names", nargs=-1, metavar="--vary NAME...")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME...",
    help="The options to tune. A * in a name stands for any text. A name may be followed by "
    "any of ,start=N,step=N,min=N,max=N.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Folder for the state of the run; run again to resume.",
)
@options.setting_options(
    *("n", "game", *LIMITS, "games", "openings", "opening_plies", "seed", "concurrency"),
    *("memory", "protocol", "margin", "move_cap", "startup"),
    games="Games in all; raise it to go on with a finished run [10000].",
    seed="Seed of the openings and of the steps' directions [0].",
)
@click.option(
    "--rate",
    type=float,
    metavar="R",
    help="The share of its step by which a won game moves a value [0.01 for 10000 games].",
)
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
@click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
@click.option("--json", "as_json", is_flag=True, help="Print the tuned values as JSON.")
def spsa(
    engine: str,
    more_names: tuple[str, ...],
    vary: tuple[str, ...],
    out: Path,
    rate: float | None,
    cluster: str | None,
    as_json: bool,
    **texts: Any,
) -> None:
    """Tune an engine's numeric options by games against itself.

    In each pair of games, one side has each option a step higher or lower, at random, and the
    other side has the opposite. The values then move a little towards the winner's.

    \b
    Examples:
      velha-referee spsa ./bot --vary Centre Threat --nodes 2000 --out tuned
      velha-referee spsa ./bot --vary Centre,start=30,step=5 --movetime 10 --out centre
      velha-referee spsa "velha-engine --tunable" --vary "futility_*" --tc 0.2 --out futility
    """
    if rate is not None and not 0 < rate <= 1:
        raise click.UsageError(f"--rate needs a number above 0 and at most 1, not {rate}")
    with options.usage_errors("--vary: "):
        requests = parse_requests(vary + more_names)
    entrant, settings = options.entrant_from(engine), options.given_settings(**texts)
    with event_errors(), locked(out):
        tuner = Tuner(entrant, settings, requests, rate, out)
        if tuner.state.played < tuner.state.games:
            _play(tuner, cluster)
    state = tuner.state
    if state.forfeits:
        _say(printable(f"Forfeits, counted as losses: {state.forfeits:,}. See {tuner.fault_file}"))
    if as_json:
        click.echo(json.dumps({"games": state.played, "options": state.options}, indent=2))
    else:
        click.echo(f"After {state.played:,} games:\n\n{output.table(state)}\n")
        click.echo(output.as_options(state))


def _play(tuner: Tuner, cluster: str | None) -> None:
    state = tuner.state
    _say(f"{output.table(state)}\n")
    if state.played:
        _say(f"Resuming after {state.played:,} games.")
    try:
        tuner.run(cluster, output.Progress(state, _say).show)
    except KeyboardInterrupt:
        so_far = f"The values after {state.played:,} games:\n{output.as_options(state)}"
        raise KeyboardInterrupt(f"To resume, run the same command. {so_far}") from None
