"""The `velha-referee` command."""

import io
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from velha_gui.cli.referee import options
from velha_gui.referee.config.class_file import read_class_file
from velha_gui.referee.config.event import make_event
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.referee.director import Arrangements, run_event
from velha_gui.referee.display import choose_display
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.results.sprt import MODELS, Sprt
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command
from velha_protocol.text import printable
from velha_protocol.version import VERSION

INTERRUPTED = 130

_OTHER_COMMANDS = {
    "enter": "velha_gui.cli.referee.enter",
    "check": "velha_gui.cli.referee.check",
    "suite": "velha_gui.cli.referee.suite",
    "verify": "velha_gui.cli.referee.verify",
    "report": "velha_gui.cli.referee.report",
}


class _Referee(click.Group):
    """Loads a command only when it is used, and gives them all the same way to be interrupted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *_OTHER_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _OTHER_COMMANDS:
            return super().get_command(ctx, cmd_name)
        command: click.Command = getattr(import_module(_OTHER_COMMANDS[cmd_name]), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the output's encoding
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with _ending_as_ctrl_c():
                return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            click.echo(" ".join(["Interrupted.", *interrupt.args]), err=True)
            ctx.exit(INTERRUPTED)


@contextmanager
def _ending_as_ctrl_c() -> Iterator[None]:
    """Tidy up after `kill` or a closed terminal too, unless told to ignore it, as by `nohup`."""
    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    fatal = [number for number in known if signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@click.group(cls=_Referee, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="velha-referee")
def main() -> None:
    """Run matches and championships between engines.

    An ENGINE is a command line, in quotes if it has several words. The exit status is 0 when
    done, 1 on failure, 2 for wrong usage and 130 when interrupted.

    \b
    Examples:
      velha-referee check ./bot
      velha-referee match ./bot velha-engine --depth 1 --out duel
      velha-referee enter submissions.zip --out class
      velha-referee tournament class/class.toml --out final
      velha-referee report final --feedback

    \b
    Shell completion (or zsh_source, fish_source):
      eval "$(_VELHA_REFEREE_COMPLETE=bash_source velha-referee)"
    """


@main.command()
@click.argument("engines", nargs=2, metavar="ENGINE ENGINE", type=options.COMPLETED_AS_PATH)
@options.event_options
@click.option(
    "--sprt",
    nargs=2,
    type=float,
    metavar="ELO0 ELO1",
    help="Stop once it is known whether the first engine leads by ELO0 or by ELO1.",
)
@click.option("--sprt-model", type=click.Choice(list(MODELS)), help="Its kind of Elo [logistic].")
def match(
    engines: tuple[str, str],
    sprt: tuple[float, float] | None,
    sprt_model: str | None,
    **arguments: Any,
) -> None:
    """Play two engines against each other.

    Each opening is played with both colours. The results are from the first engine's side.

    \b
    Examples:
      velha-referee match ./bot velha-engine --games 100 --movetime 100 --out duel
      velha-referee match ./new ./old --tc 2+0.02 --sprt 0 10 --concurrency 4
      velha-referee match velha-engine ./bot --movetime 100 --for 1 movetime=10
      velha-referee match velha-engine velha-engine --for 2 option.Strategy=tactics
    """
    if sprt_model and not sprt:
        raise click.UsageError("--sprt-model needs --sprt ELO0 ELO1")
    with options.usage_errors():
        test = Sprt(*sprt, sprt_model or "logistic") if sprt else None
    _run(EventSettings(), list(map(options.entrant_from, engines)), "match", test, **arguments)


@main.command()
@click.argument(
    "engines",
    nargs=-1,
    required=True,
    metavar="FILE.toml | ENGINE...",
    type=options.COMPLETED_AS_PATH,
)
@options.setting_options("format", "rounds")
@options.event_options
def tournament(engines: tuple[str, ...], **arguments: Any) -> None:
    """Play a championship, in which a faulty entrant only forfeits.

    A TOML file holds any of the settings below, then a table for each entrant. The command
    line overrides the file's shared settings. Run it again with entrants added or removed,
    and only the missing games are played.

    \b
      movetime = 500
      [[engine]]
      name = "corner-bot"
      command = "python3 bot.py"
      folder = "entries/corner"

    \b
    Examples:
      velha-referee tournament class.toml --out final --concurrency 4
      velha-referee tournament class.toml --out final --replay corner-bot
      velha-referee tournament ./a ./b ./c ./d --format swiss --depth 1
    """
    if len(engines) > 1:
        if files := [word for word in engines if word.endswith(".toml") and " " not in word]:
            raise click.UsageError(f"give {printable(files[0])} alone, or only engines")
        _run(EventSettings(), list(map(options.entrant_from, engines)), **arguments)
    elif engines[0].lower().endswith(".toml") or not _is_program(engines[0]):
        _run(*read_class_file(Path(engines[0])), class_file=Path(engines[0]), **arguments)
    else:
        raise click.UsageError("a tournament needs a TOML file, or at least two engines")


def _is_program(command: str) -> bool:
    try:
        resolve_command(command)
    except (EngineStartError, ValueError):
        return False
    return True


def _run(
    from_file: EventSettings,
    entrants: list[EntrantSettings],
    kind: str = "",
    sprt: Sprt | None = None,
    *,
    class_file: Path | None = None,
    for_one: Sequence[tuple[str, str]],
    out: Path | None,
    replay: Sequence[str],
    cluster: str | None,
    log: bool,
    as_json: bool,
    **texts: Any,
) -> None:
    shared = from_file.under(options.given_settings(**texts))
    out = out or Path(time.strftime(f"{kind or shared.format}-%Y%m%d-%H%M%S-{os.getpid()}"))
    private = [out, class_file] if class_file else [out]
    event = make_event(shared, options.with_own_settings(entrants, for_one), kind, sprt, private)
    names = list(event.entrants)
    replay = [names[options.find_entrant(who, names, "--replay")] for who in replay]
    checks = class_file and class_file.with_name(CHECKS)
    arrangements = Arrangements(out, shared.concurrency, cluster, log, replay, checks)
    run_event(event, arrangements, choose_display(as_json))
