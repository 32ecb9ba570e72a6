"""The files of a report: a page, a spreadsheet and PGN."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from velha_gui.errors import Failure
from velha_gui.language import ENGLISH, Language
from velha_gui.report.html_file import Page, render
from velha_gui.report.page_data import PageData
from velha_gui.report.spreadsheet import standings_csv
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_name, headline
from velha_gui.results.text.tables import plain_text
from velha_protocol import Record
from velha_protocol.files import replace_file
from velha_protocol.records import format_pgn
from velha_protocol.text import printable


class Report(NamedTuple):
    summary: Summary
    files: dict[str, str]
    """The text of each file, by its name."""


def make_report(
    records: Iterable[Record], title: str, tally: Tally, tr: Language = ENGLISH
) -> Report:
    """Read the games once, so that all the files agree even while a referee is adding more."""
    data = PageData()
    pgn = []
    for record in records:
        data.add(record, duplicate=tally.add(record))
        pgn.append(format_pgn(record, title))
    summary = summarize(tally)
    public = replace(summary, alike=[])  # Only the teacher is told who plays alike.
    subtitle = headline(summary, game_name, tr) if len(data) > 1 else ""
    page = Page(title, subtitle, data.as_json(public, tr), has_games=len(data) > 0)
    files = {
        "report.html": render("report/page/report.html", page, tr, results=plain_text(public, tr)),
        "games.pgn": "".join(pgn),
        "standings.csv": standings_csv(summary.standings),
    }
    return Report(summary, files)


def write_files(files: Iterable[tuple[str, str]], folder: Path) -> list[Path]:
    """Write each text under its name, and return the paths."""
    written = []
    for name, text in files:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, [text])
        except OSError as error:
            raise Failure(printable(f"cannot write {folder / name}: {error.strerror}")) from None
        written.append(folder / name)
    return written
