"""The `velha-adapter` command."""

import signal
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from velha_gui.console.conversation import ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.drawing import Drawing
from velha_gui.console.player import ConsolePlayer, name_of
from velha_gui.console.terminal import Terminal
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command
from velha_protocol.server import Server
from velha_protocol.version import VERSION

Command = TypeVar("Command", bound=Callable[..., Any])


def _option(name: str, metavar: str, about: str, **how: Any) -> Callable[[Command], Command]:
    words = len(metavar.split())
    shape = {"nargs": words, "metavar": metavar} if words else {"is_flag": True}
    return click.option(name, help=about, **shape, **how)


@click.command(
    context_settings={"help_option_names": ["-h", "--help"], "allow_interspersed_args": False}
)
@click.argument("command", nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENT]...")
@_option("--start", "LINE", "Each line to type at the start [{n} {color} {depth}].", multiple=True)
@_option("--no-start", "", "The program asks nothing at the start.")
@_option("--colors", "WHITE BLACK", "The words for {color} [brancas pretas].")
@_option("--depth", "D", "The depth to give when `go` names none [2].", type=click.IntRange(0))
@_option("--only-n", "N", "The program plays no other board.", type=click.IntRange(1))
@_option("--reply", "PROMPT LINE", "Type this whenever it asks that.", multiple=True)
@_option("--move", "LINE", "Each line to type for a move [({x},{y})].", multiple=True)
@_option("--says", "TEXT", "How it names its move, as in 'jogo {x} {y}'.", multiple=True)
@_option("--pattern", "REGEX", "The same, with two groups, or groups called x and y.")
@_option("--draws", "AXES EMPTY BEAD BEAD", "It only draws the board, as in '-z y x' . X O.")
@_option("--echoes", "", "It repeats our move in the same words as its own.")
@_option("--last", "", "Of several moves that it names, the last is its own.")
@_option("--from-zero", "", "The program counts from 0.")
@_option("--show", "", "Copy the dialogue to standard error.")
@click.version_option(VERSION, prog_name="velha-adapter")
def main(command: tuple[str, ...], show: bool, no_start: bool, **options: Any) -> None:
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
    dialect = _dialect(no_start, options)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the program is ended too
    Terminal.passes_errors_on = not show
    listener = (lambda line: print(line, file=sys.stderr)) if show else lambda _: None
    try:
        player = ConsolePlayer(resolve_command(command), name_of(command), dialect, listener)
        server = Server(player)
        player.remark = server.remark
        server.run()
    except (ProgramError, EngineStartError, ValueError) as error:
        raise click.ClickException(str(error)) from None


def _dialect(no_start: bool, options: dict[str, Any]) -> Dialect:
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if no_start and given.setdefault("start", ()):
        raise click.UsageError("give --start or --no-start, not both")
    if "draws" in given:
        given["draws"] = Drawing(*given["draws"])
    dialect = Dialect(**given)
    try:
        dialect.check()
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    return dialect
