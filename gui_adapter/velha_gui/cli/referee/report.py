"""The `report` command."""

import gc
from pathlib import Path

import click

from velha_gui.classroom.reports import write_reports
from velha_gui.cli.referee import options
from velha_gui.errors import Failure, InputError
from velha_gui.language import Language
from velha_gui.referee.display import print_results
from velha_gui.report.stored_games import StoredGames
from velha_protocol.text import printable

_EXAMPLES = """\b
Examples:
  velha-referee report results
  velha-referee report results --feedback --anonymous --lang pt
  velha-referee report results --json
  velha-referee report my-game.jsonl
"""
_TOO_LARGE = (
    "{} has too many games for the memory that is free. A report needs about 4 times the size of "
    "the file, or up to 10 times for a class. Split the file, or use a larger machine."
)


@click.command(epilog=_EXAMPLES)
@click.argument("source", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the files to this folder instead.",
)
@click.option("--feedback", is_flag=True, help="Also write a page for each student.")
@click.option("--anonymous", is_flag=True, help="Write a report with pseudonyms, for publishing.")
@options.language_option
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def report(
    source: Path, out: Path | None, feedback: bool, anonymous: bool, tr: Language, as_json: bool
) -> None:
    """Print the results again, and write a page that replays the games.

    Reads DIR/games.jsonl, and writes report.html, standings.csv and games.pgn beside it.
    DIR may also be a file of games, such as one that velha-play saved: the report of
    NAME.jsonl or NAME.pgn goes to the folder NAME-report.

    The students' pages go to the folder feedback, and the report with pseudonyms to the folder
    anonymous; or straight to --out, if it alone is asked for. A file that you have edited is
    kept, and the new one is written beside it.
    """
    gc.disable()  # it would walk over all the games many times, and find no garbage
    try:
        games = StoredGames(source, warn=lambda notice: click.echo(printable(notice), err=True))
        summary, written = write_reports(games, out, tr, feedback=feedback, anonymous=anonymous)
    except InputError as error:
        raise click.UsageError(error.message) from None
    except MemoryError as error:
        error.__traceback__ = None  # it holds the games, and the message needs some memory too
        raise Failure(printable(_TOO_LARGE.format(source))) from None
    finally:
        gc.enable()
    print_results(summary, as_json, tr)
    wrote = printable(tr("Wrote {files}", files=", ".join(map(str, written))))
    click.echo(wrote if as_json else f"\n{wrote}", err=as_json)
