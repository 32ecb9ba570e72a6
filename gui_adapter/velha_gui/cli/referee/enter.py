"""The `enter` command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from velha_gui.authoring.check.trials import BRIEF_STEERING_SECONDS
from velha_gui.classroom.delivery import Source
from velha_gui.classroom.enrolment import BrokenDriver, enrol
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.teaching import Teacher
from velha_gui.cli.referee import options
from velha_gui.errors import Failure, InputError
from velha_gui.language import Language
from velha_protocol.text import decode_line, printable

_NEEDS_ATTENTION = 3


@click.command()
@click.argument("source", metavar="ZIP_OR_FOLDER", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="For the programs and class.toml; run again to add to it.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A CSV file of the students' ids and names.",
)
@click.option("--student", default="", metavar="ID", help="All of it is this one student's work.")
@click.option("--replace", is_flag=True, help="Take the files even if a student has newer ones.")
@click.option(
    "--driver",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Your program that calls each student's function, with any starter files.",
)
@click.option("--no-driver", is_flag=True, help="Drop the driver that the class remembers.")
@click.option(
    "--strict",
    is_flag=True,
    help=f"Exit with status {_NEEDS_ATTENTION} if a student is left out or a question is open.",
)
@click.option(
    "--teach", metavar="ID", help="Play the first moves of this student's program by hand."
)
@options.setting_options(
    "game",
    n=options.SIZES,
    depth="The look-ahead for the trials [1].",
    move_cap="Seconds for a move [20].",
    concurrency="Programs at a time [one a core, and more while cores are idle].",
    sandbox="Build and run each in its own folder, with no network [on].",
)
@options.steering_option(BRIEF_STEERING_SECONDS)
@options.language_option
def enter(
    source: Path,
    out: Path,
    roster: Path | None,
    student: str,
    replace: bool,
    driver: Path | None,
    no_driver: bool,
    strict: bool,
    teach: str | None,
    steer: float,
    tr: Language,
    **arguments: Any,
) -> None:
    """Make a class file from what Moodle, Canvas, Gradescope or GitHub Classroom gives you.

    Each submission is unpacked, built, tried in whole games to find how it talks, and checked.
    Run it again with newer submissions: what you have corrected in the class file stays.

    \b
    Examples:
      velha-referee enter submissions.zip --out class
      velha-referee enter submissions.zip --out class --game classic
      velha-referee enter functions.zip --out class --driver my-driver
      velha-referee enter submissions.zip --out class --teach 230145
      velha-referee enter late.zip --out class
      velha-referee enter by-email.zip --out class --student 230145
      velha-referee enter repositories --out class --n 4,5 --lang pt
    """
    if driver and no_driver:
        raise click.UsageError("give --driver or --no-driver, not both")
    given = options.given_settings(**arguments)
    warn = partial(click.echo, err=True)
    ask = Questions(tr, options.prompter())
    handed_in = Source(source, roster, student.strip(), replace, driver, no_driver)
    teacher = None if teach is None else Teacher(teach.strip(), tr, _typed_line)
    try:
        with plain_errors(source, out):
            outcome = enrol(handed_in, out, given, steer, tr, warn, ask, options.progress, teacher)
        click.echo("\n".join(outcome.listing))
    except BrokenDriver as failure:
        click.echo("\n".join(failure.listing))
        raise
    finally:  # a later run would not repeat them all
        for note in ask.notes:
            click.echo(note)
    if strict and (outcome.has_left_out or ask.has_open_questions):
        sys.exit(_NEEDS_ATTENTION)


def _typed_line() -> str | None:
    """A line that is piped in is shown as if it had been typed."""
    if not (typed := sys.stdin.buffer.readline()):
        return None
    line = decode_line(typed).removeprefix("\ufeff").rstrip("\r\n")
    if not sys.stdin.isatty():
        click.echo(printable(line))
    return line


@contextmanager
def plain_errors(source: Path, place: Path) -> Iterator[None]:
    """For work on what was handed in. An `OSError` that names no file is put down to `place`."""
    try:
        yield
    except Rejection as rejection:
        raise InputError(printable(f"{source}: {rejection}")) from None
    except BlockingIOError:
        raise  # the launcher says that the machine is out of processes
    except OSError as error:
        raise Failure(printable(f"{error.filename or place}: {error.strerror}")) from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("What was tried is kept: run the same command to go on.") from None
