"""The `enter` command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from velha_gui.classroom.enrolment import Enrolment
from velha_gui.classroom.listing import listing
from velha_gui.classroom.register import Register
from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.students import Submission, submissions
from velha_gui.cli.referee import options
from velha_gui.entrants import sandbox
from velha_gui.errors import Failure, Mistake
from velha_gui.language import Language
from velha_gui.referee.config.class_file import read_shared_settings
from velha_gui.referee.config.event import MOST_ENTRANTS
from velha_gui.referee.config.settings import EventSettings, flag
from velha_gui.referee.storage.folder import claimed
from velha_protocol.text import printable

_USUAL = {"n": "4", "depth": "1", "move-cap": "20"}
"""A program that hangs costs the cap in each of its games."""
_STEERING_SECONDS = 5.0
"""Less than `check` gives, so that thirty programs take a few minutes."""


@click.command()
@click.argument("source", metavar="ZIP_OR_FOLDER", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="For the programs and class.toml; run again to add to it.",
)
@options.setting_options(
    n=options.SIZES,
    depth="The look-ahead for the trials [1].",
    move_cap="Seconds for a move [20].",
    concurrency="Programs at a time [one a core].",
    sandbox="Build and run each in its own folder, with no network [if available].",
)
@options.steering_option(_STEERING_SECONDS)
@options.language_option
def enter(source: Path, out: Path, steer: float, tr: Language, **arguments: Any) -> None:
    """Make a class file from what Moodle, Canvas or GitHub Classroom gives you.

    Each submission is unpacked, built, tried in whole games to find how it talks, and checked.
    Run it again with newer submissions: what you have corrected in the class file stays.

    \b
    Examples:
      velha-referee enter submissions.zip --out class
      velha-referee enter late.zip --out class
      velha-referee enter repositories --out class --n 4,5 --lang pt
    """
    given = options.given_settings(**arguments)
    if out.resolve().is_relative_to(source.resolve()):
        raise Mistake("--out cannot be inside the folder of submissions")
    with _plainly(source), claimed(out), archives.listed(source, source.name) as files:
        register = Register(out)
        found = submissions(files, archives.stem_of(source.resolve().name), register.entries)
        _require_a_class(found, register, source)
        enrolment = Enrolment(register, _settle(register, given, tr), steer, tr)
        enrolment.take_in(found)
        with (
            closing(enrolment.try_all()) as outcomes,
            options.progress(outcomes, len(enrolment.waiting)) as shown,
        ):
            list(shown)
        click.echo("\n".join(listing(register, tr)))
    click.echo(printable(tr("The class file is {path}.", path=register.path)))
    if names := [str(register.table_of(e).get("name", e.name)) for e in enrolment.resubmitted]:
        advice = tr("Handed in again, so the tournament will replay any games of: {names}.")
        click.echo(printable(advice.format(names=", ".join(names))))


def _require_a_class(found: list[Submission], register: Register, source: Path) -> None:
    if not found:
        raise Mistake(printable(f"{source} holds no folder, archive or source file of a student"))
    if (total := len({*register.entries, *(each.key for each in found)})) > MOST_ENTRANTS:
        raise Mistake(f"a class has at most {MOST_ENTRANTS} students, not {total}")


def _settle(register: Register, given: EventSettings, tr: Language) -> EventSettings:
    """The settings for this run. Those that bear on the games are written in the class file."""
    if register.is_new:
        cause = None if "sandbox" in given.model_fields_set else sandbox.why_unavailable()
        if cause:
            warning = tr("No sandbox, since {cause}: the programs run with all your rights.")
            click.echo(warning.format(cause=cause), err=True)
        settings = EventSettings.parse({**_USUAL, "sandbox": not cause}).under(given)
    else:
        settings = read_shared_settings(register.path).under(given)
    if settings.sandbox:
        sandbox.require()
    sizes = [board.k for board in settings.n]
    values = {
        "n": sizes[0] if len(sizes) == 1 else sizes,
        "depth": settings.depth,
        "move_cap": round(cap) if (cap := settings.move_cap).is_integer() else cap,
        "sandbox": settings.sandbox,
    }
    due = values.keys() if register.is_new else given.model_fields_set
    register.set({flag(key): value for key, value in values.items() if key in due})
    return settings


@contextmanager
def _plainly(source: Path) -> Iterator[None]:
    try:
        yield
    except Rejection as rejection:
        raise Mistake(printable(f"{source}: {rejection}")) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(printable(f"{error.filename or source}: {error.strerror}")) from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("What was tried is kept: run the same command to go on.") from None
