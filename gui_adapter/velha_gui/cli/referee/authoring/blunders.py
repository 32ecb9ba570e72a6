"""The `blunders` command."""

from contextlib import closing
from itertools import chain
from pathlib import Path

import click

from velha_gui.authoring.blunders import output
from velha_gui.authoring.blunders.finding import Blunder, blunders_in, games_of
from velha_gui.cli.referee import options
from velha_gui.coach.judge import effort_for
from velha_gui.coach.panel import judge_all
from velha_gui.errors import Failure, InputError
from velha_gui.report.stored_games import StoredGames
from velha_gui.results.text.headline import game_count
from velha_protocol.files import replace_file
from velha_protocol.messages import MAX_NODES
from velha_protocol.text import printable, system_cause


@click.command()
@click.argument("event", type=click.Path(exists=True, path_type=Path))
@click.option("--of", "name", required=True, metavar="NAME", help="The entrant to look at.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the positions to this file, for `suite`.",
)
@click.option(
    "--nodes",
    type=click.IntRange(10_000, MAX_NODES),
    default=200_000,
    metavar="N",
    help="The solver's nodes for a position; more find earlier blunders [200000].",
)
def blunders(event: Path, name: str, out: Path | None, nodes: int) -> None:
    """Find the moves with which an entrant provably threw away a win or a draw.

    EVENT is the folder of a match or a tournament, or a file of games. The blunders are grouped
    by their reasons.

    \b
    Examples:
      velha-referee blunders duel --of bot --out blunders.tsv
      velha-referee suite ./bot blunders.tsv --depth 2
    """
    if out:
        _check_target(out)
    stored = StoredGames(event, warn=lambda notice: click.echo(printable(notice), err=True))
    games, found = games_of(name, stored.records()), list[list[Blunder]]()
    try:
        with (
            closing(judge_all(blunders_in, games, effort_for(nodes))) as findings,
            options.progress(findings, len(games)) as shown,
        ):
            found.extend(shown)  # which keeps what came before an interruption
    except KeyboardInterrupt:
        raise KeyboardInterrupt(_summary(name, found)) from None
    click.echo(_summary(name, found))
    if not any(found):
        click.echo("An early mistake is hard to prove. Try a weaker opponent, or more --nodes.")
    if out:
        try:
            replace_file(out, output.table(output.by_theme(chain(*found))))
        except OSError as error:
            raise Failure(printable(f"cannot write {out}: {system_cause(error)}")) from None
        click.echo(f"Wrote {printable(str(out))}")


def _summary(name: str, by_game: list[list[Blunder]]) -> str:
    groups = output.by_theme(chain(*by_game))
    count = sum(map(len, groups.values()))
    total = f"Proved blunders of {printable(name)} in {game_count(len(by_game))}: {count}."
    return "\n".join([total, *output.summary(groups)])


def _check_target(out: Path) -> None:
    """Before the long work: the folder exists, and only an earlier such table is replaced."""
    if not out.parent.is_dir():
        raise InputError(printable(f"there is no folder {out.parent}"))
    if out.is_file():
        with out.open("rb") as file:
            heading = file.readline(1000)
        if heading and heading.split() != next(output.table({})).encode().split():
            raise InputError(printable(f"{out} holds something else: choose another --out"))
