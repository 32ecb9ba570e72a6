"""The `enter` command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from velha_gui.classroom.class_folder import ClassFolder
from velha_gui.classroom.enrolment import Enrolment
from velha_gui.classroom.listing import listing
from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.students import Submission, submissions
from velha_gui.cli.referee import options
from velha_gui.entrants import sandbox
from velha_gui.errors import Failure, InputError
from velha_gui.language import Language
from velha_gui.referee.config.event import MAX_ENTRANTS
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.storage.folder import locked
from velha_protocol.text import printable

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
        raise InputError("--out cannot be inside the folder of submissions")
    with _errors_explained(source), locked(out), archives.listed(source, source.name) as files:
        class_folder = ClassFolder(out)
        found = submissions(files, archives.stem_of(source.resolve().name), class_folder.entries)
        _require_a_class(found, class_folder, source)
        if class_folder.is_new and "sandbox" not in given.given:
            given = _with_sandbox_if_available(given, tr)
        enrolment = Enrolment(class_folder, given, steer, tr)
        enrolment.unpack(found)
        with (
            closing(enrolment.try_all()) as outcomes,
            options.progress(outcomes, len(enrolment.waiting)) as shown,
        ):
            list(shown)
        click.echo("\n".join(listing(class_folder, tr)))
    click.echo(printable(tr("The class file is {path}.", path=class_folder.path)))
    if names := [class_folder.identity_of(each)[0] for each in enrolment.resubmitted]:
        advice = tr("Handed in again, so the tournament will replay any games of: {names}.")
        click.echo(printable(advice.format(names=", ".join(names))))


def _require_a_class(found: list[Submission], class_folder: ClassFolder, source: Path) -> None:
    if not found:
        raise InputError(
            printable(f"{source} holds no folder, archive or source file of a student")
        )
    if (total := len({*class_folder.entries, *(each.key for each in found)})) > MAX_ENTRANTS:
        raise InputError(f"a class has at most {MAX_ENTRANTS} students, not {total}")


def _with_sandbox_if_available(given: EventSettings, tr: Language) -> EventSettings:
    if cause := sandbox.why_unavailable():
        warning = tr("No sandbox, since {cause}: the programs run with all your rights.")
        click.echo(warning.format(cause=cause), err=True)
    return given.overridden_by(EventSettings.parse({"sandbox": not cause}))


@contextmanager
def _errors_explained(source: Path) -> Iterator[None]:
    try:
        yield
    except Rejection as rejection:
        raise InputError(printable(f"{source}: {rejection}")) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(printable(f"{error.filename or source}: {error.strerror}")) from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("What was tried is kept: run the same command to go on.") from None
