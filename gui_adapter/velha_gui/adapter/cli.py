"""The `velha-adapter` command."""

import re
import signal
import sys

import click

from velha_gui.adapter.dialect import Dialect
from velha_gui.adapter.player import ConsolePlayer, name_of
from velha_gui.adapter.program import ProgramError
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command
from velha_protocol.server import Server
from velha_protocol.version import VERSION


def _pattern(_: click.Context, __: click.Parameter, text: str | None) -> re.Pattern[str] | None:
    try:
        pattern = None if text is None else re.compile(text, re.MULTILINE)
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"not a regular expression: {error}") from None
    if pattern and pattern.groups < 2:
        raise click.BadParameter(r"it needs a group for x and one for y, as in 'jogo (\d+) (\d+)'")
    return pattern


@click.command(
    context_settings={"help_option_names": ["-h", "--help"], "allow_interspersed_args": False}
)
@click.argument("command", nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENT]...")
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=2,
    metavar="D",
    help="The depth to give when `go` names none [2].",
)
@click.option(
    "--colors",
    nargs=2,
    default=(Dialect.white, Dialect.black),
    metavar="WHITE BLACK",
    help="The program's words for the colours [brancas pretas].",
)
@click.option("--from-zero", is_flag=True, help="The program counts x and y from 0.")
@click.option(
    "--pattern",
    callback=_pattern,
    metavar="REGEX",
    help="How the program names its move: two groups, or groups called x and y.",
)
@click.option("--show", is_flag=True, help="Copy the dialogue to standard error.")
@click.version_option(VERSION, prog_name="velha-adapter")
def main(
    command: tuple[str, ...],
    depth: int,
    colors: tuple[str, str],
    from_zero: bool,
    pattern: re.Pattern[str] | None,
    show: bool,
) -> None:
    """Make an engine of a program that plays against a person.

    The program reads n, the colour that its opponent wants and a depth. It then reads moves
    as (x,y), and prints its own in the same way among its prompts and drawings.

    \b
    Examples:
      velha-referee check "velha-adapter -- ./velha3d" --depth 2
      velha-referee check "velha-adapter --colors B P --from-zero -- python3 velha.py"
      echo go | velha-adapter --show -- ./velha3d
    """
    if sys.platform == "win32":
        raise click.ClickException("velha-adapter needs a pseudo-terminal: run it under WSL")
    dialect = Dialect(*colors, origin=0 if from_zero else 1, pattern=pattern)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the program is ended too
    try:
        player = ConsolePlayer(resolve_command(command), name_of(command), dialect, depth, show)
        Server(player).run()
    except (ProgramError, EngineStartError, ValueError) as error:
        raise click.ClickException(str(error)) from None
