"""The files of a report: a page, a spreadsheet and PGN."""

from collections.abc import Iterable
from dataclasses import replace

from velha_gui.language import ENGLISH, Language
from velha_gui.report import html_file
from velha_gui.report.page_data import PageData
from velha_gui.report.spreadsheet import standings_csv
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_name, headline
from velha_protocol import Record
from velha_protocol.records import format_pgn


def compose(
    records: Iterable[Record], title: str, tally: Tally, tr: Language = ENGLISH
) -> tuple[Summary, dict[str, str]]:
    """Read the games once, so that all the files agree even while a referee is adding more."""
    page = PageData()
    pgn = []
    for record in records:
        page.add(record, duplicate=tally.add(record))
        pgn.append(format_pgn(record, title))
    summary = summarize(tally)
    subtitle = headline(summary, game_name, tr) if len(page) > 1 else ""
    to_mail = replace(summary, alike=[])  # who plays alike is for the teacher alone
    return summary, {
        "report.html": html_file.render(title, subtitle, to_mail, page, tr),
        "games.pgn": "".join(pgn),
        "standings.csv": standings_csv(summary.standings),
    }
