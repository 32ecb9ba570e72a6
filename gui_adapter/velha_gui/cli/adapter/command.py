"""The `velha-adapter` command."""

import signal
import sys
from typing import Any, NoReturn

import click

from velha_gui import machine
from velha_gui.console import ADAPTER_FAILED, SANDBOX_FAILED
from velha_gui.console.arguments import PARAMETERS, SETTINGS, dialect_from
from velha_gui.console.conversation import ProgramError
from velha_gui.console.player import ConsolePlayer
from velha_gui.console.terminal import Terminal
from velha_protocol import EngineStartError
from velha_protocol.version import VERSION


@click.command(context_settings=SETTINGS, params=[*PARAMETERS])
@click.version_option(VERSION, prog_name="velha-adapter")
def main(command: tuple[str, ...], show: bool, **options: Any) -> None:
    """Make an engine of a program that plays against a person.

    Without options, the program reads n, the colour that its opponent wants and a depth. It then
    reads moves as (x,y), and prints its own in the same way among its prompts and drawings.

    A move's fields are {x}, {y}, {z} and {peg}; {x:0} counts from 0, and {x:a} is a letter.
    `velha-referee enter` finds a program's options by trial.

    \b
    Examples:
      velha-referee check "velha-adapter -- ./velha3d" --depth 2
      velha-adapter --start '{n} {B|P}' --move '{x} {y}' --says 'jogo {x} {y}' -- ./velha3d
      echo go | velha-adapter --show -- ./velha3d
    """
    if sys.platform == "win32":
        raise click.ClickException("velha-adapter needs a pseudo-terminal: run it under WSL")
    if options["no_start"] and options["start"]:
        raise click.UsageError("give --start or --no-start, not both")
    dialect = dialect_from(options)
    try:
        dialect.check()
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the program is ended too
    Terminal.passes_errors_on = not show
    listener = (lambda line: print(line, file=sys.stderr)) if show else lambda _: None
    try:
        ConsolePlayer(command, dialect, listener).serve()
    except EngineStartError as error:
        _fail(str(error), 1)
    except ProgramError as error:
        if cause := machine.killed_for_memory(error.exit_status):
            _fail(cause, ADAPTER_FAILED)
        _fail(str(error), SANDBOX_FAILED if error.exit_status == SANDBOX_FAILED else 1)
    except Exception as error:  # whatever it is, the referee must not charge it to the program
        _fail(f"{type(error).__name__}: {error}", ADAPTER_FAILED)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    sys.exit(status)
