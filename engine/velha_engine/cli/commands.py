"""The command line of `velha-engine`: its options and subcommands."""

from functools import partial
from importlib import import_module

import click

from velha_engine.player import VelhaPlayer
from velha_protocol.interrupts import INTERRUPTED
from velha_protocol.server import Server, StopSignal
from velha_protocol.text import quoted
from velha_protocol.version import VERSION

_LONG_JOBS = {
    "book": "train",
    "prove": "prove",
    "selfplay": "train",
    "train": "train",
    "tune": "train",
}
"""The module of this folder that holds each command."""

_FIXED_IN_BENCH = ("strategy", "skill", "seed", "threads", "multipv", "book", "game", "n")

EXAMPLES = """\b
Examples:
  echo "go depth 3" | velha-engine
  printf 'position moves (1,1) (2,2)\\ngo movetime 500\\n' | velha-engine
  velha-engine --option Game=classic --option Strategy=tactics
  velha-engine bench
  velha-engine prove "" --n 3 --out three
"""


class _Commands(click.Group):
    """Loads a long job's command only when it is asked for: an engine starts under a clock."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *_LONG_JOBS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _LONG_JOBS:
            return super().get_command(ctx, cmd_name)
        module = import_module(f"velha_engine.cli.{_LONG_JOBS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


_option = partial(click.option, "--option", "options", multiple=True, metavar="NAME=VALUE")


@click.group(
    "velha-engine",
    cls=_Commands,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@_option(help="Set an option, such as Skill, Hash, Threads, Network, Game or n. May be repeated.")
@click.option("--tunable", is_flag=True, help="Make an option of each of the search's parameters.")
@click.version_option(VERSION, prog_name="velha-engine")
@click.pass_context
def velha_engine(ctx: click.Context, options: tuple[str, ...], tunable: bool) -> None:
    """An engine for jogo da velha 3D (Score Four) and its kin.

    Without a command it speaks its protocol on standard input and output: type `help` there.
    To play against it, run velha-play.
    """
    if ctx.invoked_subcommand is None:
        _server(options, tunable).run()
    elif options and ctx.invoked_subcommand in _LONG_JOBS:
        raise click.UsageError(f"--option does not apply to {ctx.invoked_subcommand}")
    elif tunable and ctx.invoked_subcommand in _LONG_JOBS:
        raise click.UsageError(f"--tunable does not apply to {ctx.invoked_subcommand}")
    ctx.obj = options, tunable


@velha_engine.command(epilog="\b\nExample:\n  velha-engine --tunable bench --option move_cost=300")
@_option(help="Set Network, Hash, or a parameter of the search. May be repeated.")
@click.pass_obj
def bench(earlier: tuple[tuple[str, ...], bool], options: tuple[str, ...]) -> None:
    """Search fixed positions, and print the nodes, the speed and the search's counters."""
    earlier_options, tunable = earlier
    interpreter = _server(earlier_options + options, tunable).interpreter
    for option in earlier_options + options:
        if (name := option.partition("=")[0].strip()).lower() in _FIXED_IN_BENCH:
            raise click.UsageError(f"--option {name} does not apply to bench")
    try:
        interpreter.bench(StopSignal(), lambda line: click.echo(line, err=True))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--option") from None


def _server(options: tuple[str, ...], tunable: bool) -> Server:
    server = Server(VelhaPlayer(tunable))
    for option in options:
        name, equals, value = option.partition("=")
        try:
            if not equals:
                raise ValueError(f"write NAME=VALUE, not {quoted(option)}")
            server.interpreter.set_option(name.strip(), value.strip())
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--option") from None
    return server
