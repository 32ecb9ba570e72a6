"""The `match` and `tournament` commands."""

import os
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from velha_gui.cli.referee import options
from velha_gui.cli.referee.event_options import event_options, find_entrant, with_own_settings
from velha_gui.language import ENGLISH
from velha_gui.referee.config.class_file import read_class_file, sandbox_reminder
from velha_gui.referee.config.event import make_event
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.referee.director import RunOptions, run_event
from velha_gui.referee.display import Display
from velha_gui.referee.storage.folder import CHECKS
from velha_gui.results.sprt import MODELS, Sprt
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command
from velha_protocol.text import printable


@click.command()
@click.argument("engines", nargs=2, metavar="ENGINE ENGINE", type=options.COMPLETED_AS_PATH)
@event_options
@click.option(
    "--sprt",
    nargs=2,
    type=float,
    metavar="ELO0 ELO1",
    help="Stop once it is known whether the first engine leads by ELO0 or by ELO1.",
)
@click.option("--sprt-model", type=click.Choice(list(MODELS)), help="Its kind of Elo [logistic].")
def match(
    engines: Sequence[str], sprt: tuple[float, float] | None, sprt_model: str | None, **others: Any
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
    _run(EventSettings(), list(map(options.entrant_from, engines)), "match", test, **others)


@click.command()
@click.argument(
    "engines",
    nargs=-1,
    required=True,
    metavar="FILE.toml | ENGINE...",
    type=options.COMPLETED_AS_PATH,
)
@options.setting_options("format", "rounds")
@event_options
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
        path = Path(engines[0])
        if prompt := options.prompter():
            from velha_gui.classroom.folder.old_sandbox import offer_sandbox  # slow to import
            from velha_gui.classroom.questions import Questions

            given = options.given_settings(sandbox=arguments["sandbox"])
            offer_sandbox(path, given, Questions(ENGLISH, prompt))
        _run(*read_class_file(path), class_file=path, **arguments)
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
    shared = from_file.overridden_by(given := options.given_settings(**texts))
    if class_file and (reminder := sandbox_reminder(class_file, shared, given)):
        click.echo(ENGLISH.say(reminder), err=True)
    out = out or Path(time.strftime(f"{kind or shared.format}-%Y%m%d-%H%M%S-{os.getpid()}"))
    private = [out, class_file] if class_file else [out]
    entrants = with_own_settings(entrants, for_one)
    event = make_event(shared, entrants, kind, sprt, private)
    names = list(event.entrants)
    replay = [names[find_entrant(who, names, "--replay")] for who in replay]

    def current_checks(file: Path) -> Path:
        if file.exists() and not cluster:  # whose programs may not run on this machine
            from velha_gui.authoring.check.corrections import check_corrected  # slow to import

            check_corrected(file, shared, entrants, private, partial(click.echo, err=True))
        return file

    checks = partial(current_checks, class_file.with_name(CHECKS)) if class_file else None
    how = RunOptions(out, shared.concurrency, cluster, log, replay, checks, private)
    run_event(event, how, _display(as_json))


def _display(as_json: bool) -> Display:
    if as_json or not sys.stdout.isatty():
        return Display(as_json)
    from velha_gui.referee.live_display import LiveDisplay  # slow to import

    live = LiveDisplay()
    return Display() if live.console.is_dumb_terminal else live
