"""The `velha-referee` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from velha_protocol.interrupts import INTERRUPTED, interrupted_once
from velha_protocol.version import VERSION

_COMMANDS = {
    "match": ("events", "Play two engines against each other."),
    "tournament": ("events", "Play a championship, in which a faulty entrant only forfeits."),
    "enter": ("enter", "Make a class file from the submissions of a class."),
    "mark": ("mark", "Mark each program of a class by itself, against a rubric."),
    "check": ("authoring.check", "See whether an engine is fit to enter, and how to mend it."),
    "rate": ("authoring.rate", "Find an engine's skill, by games against the ladder."),
    "suite": ("authoring.suite", "Run a file of positions: count right answers, nodes and time."),
    "blunders": ("authoring.blunders", "Find the moves that threw away a win or a draw."),
    "spsa": ("authoring.spsa", "Tune an engine's numeric options by games against itself."),
    "verify": ("verify", "Check a proof that `velha-engine prove` wrote."),
    "report": ("report", "Print the results, and write a page that replays the games."),
}
"""Each command's module in this folder, and its line in `--help`, which loads none of them."""


class _Referee(click.Group):
    """Loads a command only when it is used, and gives them all the same way to be interrupted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"{__package__}.{_COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the output's encoding
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with interrupted_once():
                return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            click.echo(" ".join(["Interrupted.", *interrupt.args]), err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Referee,
    commands=[click.Command(name) for name in _COMMANDS],  # for click's "Did you mean ...?"
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, prog_name="velha-referee")
def main() -> None:
    """Run matches and championships between engines.

    An ENGINE is a command line, in quotes if it has several words. The exit status is 0 when
    done, 1 on failure, 2 for wrong usage and 130 when interrupted.

    \b
    Examples:
      velha-referee check ./bot
      velha-referee rate ./bot
      velha-referee match ./bot velha-engine --depth 1 --out duel
      velha-referee enter submissions.zip --out class
      velha-referee mark class/class.toml --rubric 3d --out marks
      velha-referee tournament class/class.toml --out final
      velha-referee report final --feedback

    \b
    Shell completion (or zsh_source, fish_source):
      eval "$(_VELHA_REFEREE_COMPLETE=bash_source velha-referee)"
    """
