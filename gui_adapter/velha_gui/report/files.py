"""The files of a report: a page, a spreadsheet and PGN."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from velha_gui.errors import Failure
from velha_gui.language import ENGLISH, Language
from velha_gui.report.html_file import render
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


def make_report(
    records: Iterable[Record], title: str, tally: Tally, tr: Language = ENGLISH
) -> tuple[Summary, dict[str, str]]:
    """The results, and the text of each file by its name.

    The games are read once, so that all the files agree even while a referee is adding more.
    """
    data = PageData()
    pgn = []
    for record in records:
        data.add(record, duplicate=tally.add(record))
        pgn.append(format_pgn(record, title))
    summary = summarize(tally)
    public = replace(summary, alike=[])  # Only the teacher is told who plays alike.
    page = render(
        "report/page/report.html",
        tr,
        title=title,
        subtitle=headline(summary, game_name, tr) if len(pgn) > 1 else "",
        data=data.as_json(public, tr),
        has_games=bool(pgn),
        results=plain_text(public, tr),
    )
    spreadsheet = standings_csv(summary.standings)
    files = {"report.html": page, "games.pgn": "".join(pgn), "standings.csv": spreadsheet}
    return summary, files


def write_files(files: Mapping[str, str], folder: Path) -> list[Path]:
    """Write each text under its name, and return the paths."""
    for name, text in files.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, [text])
        except OSError as error:
            raise Failure(printable(f"cannot write {folder / name}: {error.strerror}")) from None
    return [folder / name for name in files]
