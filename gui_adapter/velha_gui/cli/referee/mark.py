"""The `mark` command."""

from pathlib import Path
from typing import Any

import click

from velha_gui.classroom.assessment.request import Request, assess, replayed
from velha_gui.classroom.gradebooks.gradebook import Gradebook
from velha_gui.classroom.marking.candidates import Subject
from velha_gui.classroom.marking.replay import Replay
from velha_gui.classroom.marking.rubric import read_rubric
from velha_gui.classroom.questions import Questions
from velha_gui.cli.referee import options
from velha_gui.cli.referee.enter import plain_errors
from velha_gui.language import Language
from velha_protocol.text import printable


@click.command()
@click.argument(
    "source", metavar="FILE.toml | PROGRAM", type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--rubric",
    type=options.COMPLETED_AS_PATH,
    metavar="NAME",
    help="classic, 3d, or your own TOML file.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="For the marks, and your overrides; run again to update it.",
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Fill in this sheet from Moodle or Canvas; the original is kept.",
)
@click.option("--assignment", default="", metavar="TITLE", help="Which column of Canvas's sheet.")
@click.option("--overwrite", is_flag=True, help="Also replace grades that Velha did not write.")
@click.option(
    "--event",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Add this championship to the students' pages; it is remembered.",
)
@click.option("--no-event", is_flag=True, help="Take the championship off the pages.")
@click.option("--student", multiple=True, metavar="ID", help="Play this student's program again.")
@click.option("--replay", metavar="SCRIPT", help="Only repeat the game of some evidence.")
@click.option(
    "--driver",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="For a PROGRAM that is only a function: the course's driver.",
)
@options.setting_options(
    game="For a PROGRAM: its board [the rubric's].",
    move_cap="Seconds for a move [the class's, or 20].",
    concurrency="Programs at a time [one a core, and more while cores are idle].",
    sandbox="Run each program in its own folder, with no network [on].",
)
@options.language_option
def mark(
    source: Path,
    rubric: str | None,
    out: Path | None,
    gradebook: Path | None,
    assignment: str,
    overwrite: bool,
    event: Path | None,
    no_event: bool,
    student: tuple[str, ...],
    replay: str | None,
    driver: Path | None,
    tr: Language,
    **arguments: Any,
) -> None:
    """Mark each program by itself, against a rubric.

    Each requirement is tried by playing the program. What could not be tried is unknown, and
    waits for your verdict in overrides.toml. A student can give their own PROGRAM, as a file, a
    folder or a zip, in place of a class file.

    \b
    Examples:
      velha-referee mark class/class.toml --rubric classic --out marks
      velha-referee mark class/class.toml --rubric 3d --out marks --gradebook moodle.csv
      velha-referee mark class/class.toml --rubric my-rubric.toml --out marks
      velha-referee mark velha.c --rubric 3d
    """
    given = options.given_settings(**arguments)
    is_class = source.suffix.lower() == ".toml"
    if is_class and (driver or given.game):
        raise click.UsageError("a class has its game and its driver from `enter`")
    if (gradebook or event) and (replay or not is_class):
        raise click.UsageError("--gradebook and --event are for marking a class file")
    if event and no_event:
        raise click.UsageError("give --event or --no-event, not both")
    if (assignment or overwrite) and not gradebook:
        raise click.UsageError("--assignment and --overwrite need --gradebook")
    subject = Subject(source, is_class, driver, given)
    if replay:
        if is_class and len(student) != 1:
            raise click.UsageError("with a class file, --replay needs one --student")
        with options.usage_errors():
            script = Replay(replay)
        with plain_errors(source, source):
            click.echo(replayed(script, subject, "".join(student), tr))
        return
    if not rubric or (is_class and not out):
        raise click.UsageError(
            "give --out FOLDER" if rubric else "give --rubric classic, 3d or FILE"
        )
    rules, ask = read_rubric(rubric), Questions(tr, options.prompter())
    sheet = Gradebook(gradebook, out, ask, assignment) if gradebook and out else None
    request = Request(subject, rules, out, student, sheet, overwrite, event, no_event)
    with plain_errors(source, source):
        assess(request, options.progress, click.echo, _warn, tr)


def _warn(notice: str) -> None:
    click.echo(printable(notice), err=True)
