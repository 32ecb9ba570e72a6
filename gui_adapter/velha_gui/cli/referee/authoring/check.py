"""The `check` command."""

import sys
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from velha_gui.authoring.check import trials
from velha_gui.authoring.check.explanations import class_table, direction_notes, explain
from velha_gui.authoring.check.findings import (
    FailedTrial,
    keep_choices,
    read_findings,
    update_findings,
)
from velha_gui.cli.referee import options
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.parallel import in_parallel
from velha_gui.language import Language, Phrase
from velha_gui.referee.config.class_file import is_class_file, read_class_file, sandbox_reminder
from velha_gui.referee.config.settings import LIMITS
from velha_gui.referee.storage.folder import CHECKS
from velha_protocol.text import printable

_INDENT = 8


@click.command()
@click.argument("engine", metavar="ENGINE | FILE.toml", type=options.COMPLETED_AS_PATH)
@options.setting_options("n", "game", *LIMITS, "protocol", movetime="Milliseconds a move.")
@options.setting_options("margin", "move_cap", "startup", "sandbox")
@options.setting_options(concurrency="Programs of a class at a time [one a core].")
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
@options.steering_option(trials.STEERING_SECONDS)
@options.language_option
def check(engine: str, steer: float, tr: Language, **arguments: Any) -> None:
    """See whether an engine is fit to enter, and how to mend it if not.

    It plays both colours, nearly full boards, and each kind of limit; or only the limits
    that you name. Then it is given a win and a block in each direction. A class file's
    entrants are all checked, under its settings. The exit status is 1 if any engine would
    have forfeited a game.

    \b
    Examples:
      velha-referee check "python bot.py"
      velha-referee check "velha-adapter -- ./velha3d" --n 4 --depth 2
      velha-referee check class/class.toml --lang pt
    """
    given = options.given_settings(**arguments)
    if is_class_file(engine):
        shared, own = read_class_file(path := Path(engine))
        shared = shared.overridden_by(given)
        if reminder := sandbox_reminder(path, shared, given):
            click.echo(tr.say(reminder), err=True)
        plans = trials.plan_checks(shared, own, [path], steer)
        passed = _check_class(plans, path, shared.concurrency, tr)
    else:
        [(entrant, settings)] = trials.plan_checks(given, [options.entrant_from(engine)], [], steer)
        passed = _check_one(entrant, settings, tr)
    sys.exit(not passed)


def _check_one(entrant: Entrant, settings: trials.CheckSettings, tr: Language) -> bool:
    def tell(trial: Phrase, failure: FailedTrial | None) -> None:
        if failure:
            details = explain(failure, entrant.program.is_console, tr)
            _say(tr("FAILED"), "red", tr.say(trial), details)
        else:
            _say(tr("ok"), "green", tr.say(trial))

    findings = trials.check_entrant(entrant, settings, tell)
    if findings.faults:
        failures = len(findings.faults)
        click.echo(tr("Not fit to enter: it failed {count} of the trials.", count=failures))
        return False
    for note in direction_notes(findings, tr):
        _say(tr("advice"), "yellow", note.text, note.evidence.splitlines())
    for advice in findings.advice:
        _say(tr("advice"), "yellow", tr.say(advice))
    click.echo(tr("Passed: the engine is fit to enter."))
    return True


def _check_class(
    plans: list[trials.Plan], class_file: Path, concurrency: int | None, tr: Language
) -> bool:
    store = class_file.with_name(CHECKS)
    read_findings(store)  # if it is damaged, say so before the work
    results = in_parallel([partial(trials.check_entrant, *each) for each in plans], concurrency)
    with closing(results), options.progress(results, len(plans)) as shown:
        by_name = {findings.name: findings for findings in shown}
    for entrant, _ in plans:
        for failure in by_name[entrant.name].faults:
            details = explain(failure, entrant.program.is_console, tr)
            _say(tr("FAILED"), "red", f"{entrant.name}: {tr.say(failure.trial)}", [*details, ""])
    everybody = [by_name[entrant.name] for entrant, _ in plans]
    click.echo("\n".join(class_table(everybody, tr)))
    fit = sum(not findings.faults for findings in everybody)
    click.echo(tr("Fit to enter: {count} of {all}.", count=fit, all=len(everybody)))
    keep_choices(store, everybody)
    update_findings(store, everybody)
    return fit == len(everybody)


def _say(label: str, colour: str, text: str, details: Iterable[str] = ()) -> None:
    click.echo(click.style(f"{label} ".ljust(_INDENT), fg=colour) + printable(text))
    for line in details:
        click.echo((" " * _INDENT + printable(line)).rstrip())
