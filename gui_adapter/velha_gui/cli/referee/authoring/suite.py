"""The `suite` command."""

import json
import sys
from contextlib import closing
from typing import Any

import click

from velha_gui.authoring.suite import output
from velha_gui.authoring.suite.attempts import Attempt, attempt_all
from velha_gui.authoring.suite.problem_file import find_suite, read_problems
from velha_gui.authoring.suite.problems import Verdict, sampled
from velha_gui.cli.referee import options
from velha_gui.referee.config.settings import EventSettings

_BAD = (Verdict.WRONG, Verdict.FAILED)


@click.command()
@click.argument("engine", type=options.COMPLETED_AS_PATH)
@click.argument("file", type=options.COMPLETED_AS_PATH)
@options.setting_options(
    "n",
    "game",
    depth="At most this many replies for a position.",
    nodes="At most this many nodes for a position.",
    movetime="At most this many milliseconds for a position.",
    move_cap="Seconds to wait for a position without --movetime [3600].",
    startup="Seconds for the engine to get ready, and to overrun --movetime [10].",
    protocol="What the engine speaks: velha, ugi or auto [auto].",
    seed="Seed of --sample [0].",
)
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Only N random positions.")
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
@click.option("--verbose", is_flag=True, help="A line for every position, not only the bad ones.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def suite(
    engine: str, file: str, sample: int | None, verbose: bool, as_json: bool, **arguments: Any
) -> None:
    """Run a file of positions, and count right answers, nodes and time.

    FILE is a table with a `moves` column, or a Connect Four test set of Pascal Pons's kind.
    It may also name a suite that comes with Velha: tactics, solved or frontier.
    The exit status is 1 if an answer is wrong or the engine fails.

    \b
    Examples:
      velha-referee suite velha-engine tactics
      velha-referee suite velha-engine frontier --movetime 10000 --sample 20 --verbose
      velha-referee suite ./bot mine.tsv --depth 2
    """
    given = EventSettings(move_cap=3600).overridden_by(options.given_settings(**arguments))
    command = options.entrant_from(engine).program.command_line
    problems = sampled(read_problems(find_suite(file), given.board), sample, given.seed)
    attempts: list[Attempt] = []
    try:
        with closing(attempt_all(problems, command, given)) as results:
            for attempt in results:
                attempts.append(attempt)
                _tell(attempt, verbose, as_json, f"{len(attempts)} of {len(problems)}")
    finally:  # hours of solving are not lost to a Ctrl-C
        _show_progress("")
        if attempts and as_json:
            click.echo(json.dumps(output.as_json(attempts), indent=2))
        elif attempts:
            click.echo(output.totals_table(attempts))
    if any(attempt.verdict in _BAD for attempt in attempts):
        sys.exit(1)


def _tell(attempt: Attempt, verbose: bool, as_json: bool, progress: str) -> None:
    if verbose or attempt.verdict in _BAD:
        _show_progress("")
        click.echo(output.attempt_line(attempt), err=as_json)
    _show_progress(progress)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{text:<24}\r", nl=False, err=True)
