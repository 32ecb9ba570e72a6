"""The `report` command."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import click

from velha_gui.classroom.feedback.grades import grades_csv
from velha_gui.classroom.feedback.pages import Feedback, is_feedback
from velha_gui.classroom.feedback.students import students_of
from velha_gui.cli.referee import options
from velha_gui.errors import Failure
from velha_gui.language import Language
from velha_gui.referee.storage.manifest import Heading
from velha_gui.report.files import compose
from velha_gui.report.pseudonyms import disguised, pseudonyms
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_count
from velha_gui.results.text.output import print_results
from velha_protocol import Engine, EngineError, Record, RecordError, read_records
from velha_protocol.files import decode, replace_file
from velha_protocol.records import parse_pgn, torn_notice
from velha_protocol.text import printable

_EXAMPLES = """\b
Examples:
  velha-referee report results
  velha-referee report results --feedback --anonymous --lang pt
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
@click.option(
    "--feedback", is_flag=True, help="Also write a page for each student, and grades.csv."
)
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
    anonymous; or straight to --out, if it alone is asked for.
    """
    games = source / "games.jsonl" if source.is_dir() else source
    if not games.exists():
        raise click.UsageError(printable(f"there is no games.jsonl in {source}"))
    whole_folder = games.name == "games.jsonl"
    only_anonymous = anonymous and not feedback
    public = out if out and only_anonymous else None
    out = out or (games.parent if whole_folder else games.with_name(f"{games.stem}-report"))
    title = games.absolute().parent.resolve().name if whole_folder else games.stem
    try:
        event = games.with_name("event.json")
        heading = Heading.read(event) if whole_folder and event.exists() else None
        tally = Tally(heading.entrants, heading.test()) if heading else Tally()
        records: Iterable[Record] = _once_each(_read(games), games)
        records = list(records) if feedback or anonymous else records
        summary, files = compose(records, title, tally, tr)
        if not summary.boards:
            raise ValueError(f"{games} holds no games")
    except ValueError as error:
        raise Failure(printable(str(error))) from None
    except OSError as error:
        message = f"cannot read {error.filename or games}: {error.strerror}"
        raise Failure(printable(message)) from None
    written = [] if only_anonymous else _write(files.items(), out)
    names = pseudonyms(summary.standings, tr) if anonymous else {}
    if feedback:
        students = students_of(heading, games.parent, summary, tr)
        written += _write([("grades.csv", grades_csv(summary, students))], out)
        try:
            with Engine.open() as engine:
                pages = Feedback(summary, names, engine, tr).pages(students, records, title)
                _keep_only(_write(pages, out / "feedback"), out / "feedback")
        except EngineError as error:
            raise Failure(printable(f"velha-engine could not study the games: {error}")) from None
        written.append(out / "feedback")
    if anonymous:
        public = public or out / "anonymous"
        if public.resolve() == games.parent.resolve():
            raise click.UsageError("--out must not hold the games, since they have the real names")
        disguise, files = _anonymous(records, names, heading, tr)
        _write(files.items(), public)
        written.append(public)
        summary = disguise if only_anonymous else summary
    print_results(summary, as_json, tr)
    said = tr("Wrote {files}", files=", ".join(map(str, written)))
    click.echo("\n" * (not as_json) + printable(said), err=as_json)


def _anonymous(
    records: Iterable[Record], names: dict[str, str], heading: Heading | None, tr: Language
) -> tuple[Summary, dict[str, str]]:
    """Only a match keeps the order of entry, which says whose result it is."""
    entrants = [names[name] for name in heading.entrants if name in names] if heading else []
    test = heading.test() if heading else None
    tally = Tally(entrants if len(entrants) == 2 else sorted(entrants), test)
    summary, files = compose(disguised(records, names), tr("Championship"), tally, tr)
    return replace(summary, alike=[]), files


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
        notice = f"{games} holds {game_count(copies)} a second time; each counts once."
        click.echo(printable(notice), err=True)


def _keep_only(pages: Collection[Path], folder: Path) -> None:
    """A page of ours under a name or an id that has since been corrected must not be mailed."""
    try:
        for path in set(folder.glob("*.html")).difference(pages):
            if is_feedback(path.read_bytes()):
                path.unlink()
    except OSError as error:
        raise Failure(printable(f"cannot remove {error.filename}: {error.strerror}")) from None


def _write(files: Iterable[tuple[str, str]], folder: Path) -> list[Path]:
    written = []
    for name, text in files:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, [text])
        except OSError as error:
            raise Failure(printable(f"cannot write {folder / name}: {error.strerror}")) from None
        written.append(folder / name)
    return written
