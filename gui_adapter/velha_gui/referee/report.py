"""The `report` command."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import click

from velha_gui.referee.display import print_results
from velha_gui.referee.errors import Failure
from velha_gui.referee.storage.manifest import Heading
from velha_gui.report.files import compose
from velha_gui.results.tally import Tally
from velha_gui.results.wording import count
from velha_protocol import Record, RecordError, read_records
from velha_protocol.files import decode, replace_file
from velha_protocol.records import parse_pgn, torn_notice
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
        event = games.with_name("event.json")
        heading = Heading.read(event) if whole_folder and event.exists() else None
        tally = Tally(heading.entrants, heading.test()) if heading else Tally()
        summary, files = compose(_once_each(_read(games), games), title, tally)
        if not summary.boards:
            raise ValueError(f"{games} holds no games")
    except ValueError as error:
        raise Failure(printable(str(error))) from None
    except OSError as error:
        message = f"cannot read {error.filename or games}: {error.strerror}"
        raise Failure(printable(message)) from None
    _write(files, out)
    print_results(summary, as_json)
    written = ", ".join(str(out / name) for name in files)
    click.echo("\n" * (not as_json) + printable(f"Wrote {written}"), err=as_json)


def _read(games: Path) -> Iterator[Record]:
    if games.suffix.lower() == ".pgn":
        try:
            yield from parse_pgn(decode(games.read_bytes()))
        except RecordError as error:
            raise RecordError(f"{games}, {error}") from None
        return
    yield from read_records(games)
    if notice := torn_notice(games):
        click.echo(f"{notice} It is left out.", err=True)


def _once_each(records: Iterator[Record], games: Path) -> Iterator[Record]:
    """An event numbers its games, so a record that is alike in number too is a mere copy."""
    seen: set[bytes] = set()
    copies = 0
    for record in records:
        if "id" in record.extra:
            whole = json.dumps(json.loads(record.to_json()), sort_keys=True)
            if (digest := sha256(whole.encode()).digest()) in seen:
                copies += 1
                continue
            seen.add(digest)
        yield record
    if copies:
        notice = f"{games} holds {count(copies, 'game')} a second time; each counts once."
        click.echo(printable(notice), err=True)


def _write(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, [text])
        except OSError as error:
            raise Failure(printable(f"cannot write {folder / name}: {error.strerror}")) from None
