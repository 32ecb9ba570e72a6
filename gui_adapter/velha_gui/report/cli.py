"""The `report` command."""

import json
from collections.abc import Iterator
from pathlib import Path

import click
from rich.console import Console

from velha_gui.report import html_file
from velha_gui.report.event import names_and_sprt
from velha_gui.report.page_data import PageData
from velha_gui.results.spreadsheet import standings_csv
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tables import print_summary
from velha_gui.results.tally import Tally
from velha_protocol import Record, read_records
from velha_protocol.files import decode, replace_file
from velha_protocol.records import format_pgn, parse_pgn
from velha_protocol.text import printable

_EXAMPLES = """\b
Examples:
  velha-referee report results
  velha-referee report results --json
  velha-referee report my-game.jsonl
"""


@click.command(epilog=_EXAMPLES)
@click.argument("source", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the files to this folder instead.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def report(source: Path, out: Path | None, as_json: bool) -> None:
    """Print the results again, and write a page that replays the games.

    Reads DIR/games.jsonl, and writes report.html, standings.csv and games.pgn beside it.
    DIR may also be a file of games, such as one that velha-play saved: the report of
    NAME.jsonl or NAME.pgn goes to the folder NAME-report.
    """
    games = source / "games.jsonl" if source.is_dir() else source
    if not games.exists():
        raise click.UsageError(printable(f"there is no games.jsonl in {source}"))
    whole_folder = games.name == "games.jsonl"
    out = out or (games.parent if whole_folder else games.with_name(f"{games.stem}-report"))
    title = games.absolute().parent.resolve().name if whole_folder else games.stem
    try:
        tally = Tally(*names_and_sprt(games.with_name("event.json"))) if whole_folder else Tally()
        summary, files = _compose(games, title, tally)
    except ValueError as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        message = f"cannot read {error.filename or games}: {error.strerror}"
        raise click.ClickException(printable(message)) from None
    _write(files, out)
    _show(summary, as_json)
    written = ", ".join(str(out / name) for name in files)
    click.echo("\n" * (not as_json) + printable(f"Wrote {written}"), err=as_json)


def _compose(games: Path, title: str, tally: Tally) -> tuple[Summary, dict[str, str]]:
    """Read the games once, so that all the files agree even while a referee is adding more."""
    page = PageData()
    pgn = []
    for record in _read(games):
        page.add(record, duplicate=tally.add(record))
        pgn.append(format_pgn(record, title))
    if not pgn:
        raise ValueError(f"{games} holds no games")
    summary = summarize(tally)
    return summary, {
        "report.html": html_file.render(title, summary, page),
        "games.pgn": "".join(pgn),
        "standings.csv": standings_csv(summary.standings),
    }


def _read(games: Path) -> Iterator[Record]:
    if games.suffix.lower() == ".pgn":
        return parse_pgn(decode(games.read_bytes()))
    return read_records(games)


def _show(summary: Summary, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(summary.as_json(), indent=2))
    else:
        print_summary(summary, Console())


def _write(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, [text])
        except OSError as error:
            raise click.ClickException(
                printable(f"cannot write {folder / name}: {error.strerror}")
            ) from None
