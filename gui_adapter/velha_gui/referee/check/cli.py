"""The `check` command."""

import sys
from contextlib import closing
from typing import Any

import click

from velha_gui.referee.check.candidate import Candidate
from velha_gui.referee.check.remedies import explain
from velha_gui.referee.check.trials import Trial, gather_advice, trials
from velha_gui.referee.config import options
from velha_gui.referee.config.commands import is_adapted
from velha_gui.referee.config.settings import LIMITS
from velha_protocol import EngineError

_INDENT = " " * 8


@click.command()
@click.argument("engine", type=options.COMPLETED_AS_PATH)
@options.setting_options("n", "game", *LIMITS, "protocol", movetime="Milliseconds a move.")
@options.setting_options("margin", "move_cap", "startup")
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
def check(engine: str, **arguments: Any) -> None:
    """See whether an engine is fit to enter, and how to mend it if not.

    It plays both colours, nearly full boards, and each kind of limit; or only the limits
    that you name. The exit status is 1 if the engine would have forfeited a game.

    \b
    Examples:
      velha-referee check "python bot.py"
      velha-referee check "velha-adapter -- ./velha3d" --n 4 --depth 2
    """
    given = options.given_settings(**arguments)
    command = options.entrant_from(engine).command
    with closing(Candidate(command, given)) as candidate:
        failures = 0
        for trial in trials(candidate, given.board, given.limits):
            if not _passes(trial, candidate):
                failures += 1
                if trial.basic:
                    click.echo("The other trials wait until this is mended.")
                    break
        if failures:
            click.echo(f"Not fit to enter: it failed {failures} of the trials.")
            sys.exit(1)
        for advice in gather_advice(candidate, given.board, given.limits):
            _say("advice", "yellow", advice)
    click.echo("Passed: the engine is fit to enter.")


def _passes(trial: Trial, candidate: Candidate) -> bool:
    try:
        trial.run()
    except EngineError as error:
        _say("FAILED", "red", trial.name)
        adapted = is_adapted(candidate.command)
        for line in explain(error, candidate.exchange, adapted=adapted):
            click.echo(_INDENT + line)
        candidate.close()
        return False
    _say("ok", "green", trial.name)
    return True


def _say(label: str, colour: str, text: str) -> None:
    click.echo(click.style(label.ljust(len(_INDENT)), fg=colour) + text)
