"""The files of a report: a page, a spreadsheet and PGN."""

from collections.abc import Iterable

from msgspec.structs import replace

from velha_gui.language import ENGLISH, Language
from velha_gui.report.html_file import render
from velha_gui.report.page_data import PageData
from velha_gui.report.spreadsheet import standings_csv
from velha_gui.report.views import View
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_name, headline
from velha_gui.results.text.tables import plain_text
from velha_protocol.records import format_pgn


def make_report(
    views: Iterable[View], title: str, tally: Tally, tr: Language = ENGLISH
) -> tuple[Summary, dict[str, bytes]]:
    """The results, and the content of each file by its name.

    The games are read once, so that all the files agree even while a referee is adding more.
    """
    data = PageData(tr)
    pgn = []
    for view in views:
        data.add(view, duplicate=tally.add(view.game.record))
        pgn.append(format_pgn(view.game.record, title).encode(errors="replace"))
    summary = summarize(tally)
    public = replace(summary.for_reading(), alike=[])  # Only the teacher is told who plays alike.
    page = render(
        "report/page/report.html",
        tr,
        title=title,
        subtitle=headline(replace(summary, complete=None), game_name, tr) if len(pgn) > 1 else "",
        data=data.as_json(public),
        has_games=bool(pgn),
        is_partial=summary.complete is False,
        results=plain_text(public, tr),
    )
    spreadsheet = standings_csv(summary.standings).encode(errors="replace")
    files = {"report.html": page, "games.pgn": b"".join(pgn), "standings.csv": spreadsheet}
    return summary, files
