"""All that `velha-referee report` writes: the report, the feedback, and the anonymous report."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from velha_gui.classroom.feedback.grades import grades_csv
from velha_gui.classroom.feedback.pages import StudentPages
from velha_gui.classroom.feedback.students import students_of
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.report.anonymous import anonymous_entrants, anonymous_records, make_pseudonyms
from velha_gui.report.files import make_report, write_files
from velha_gui.report.stored_games import StoredGames
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Tally
from velha_protocol import Record


def write_reports(
    games: StoredGames, out: Path | None, tr: Language, *, feedback: bool, anonymous: bool
) -> tuple[Summary, list[Path]]:
    """Returns the results to print, and the files and folders that were written."""
    only_anonymous = anonymous and not feedback
    folder = out or games.report_folder
    public_folder = out if out and only_anonymous else folder / "anonymous"
    if anonymous and public_folder.resolve() == games.folder.resolve():
        raise InputError("--out must not hold the games, since they have the real names")

    # A plain report reads the games once, and so need not keep them in memory.
    records: Iterable[Record] = list(games.records()) if feedback or anonymous else games.records()
    summary, files = make_report(records, games.title, games.tally(), tr)
    written = [] if only_anonymous else write_files(files, folder)
    pseudonyms = make_pseudonyms(summary.standings, tr) if anonymous else {}
    if feedback:
        students = students_of(games, summary, tr)
        written += write_files({"grades.csv": grades_csv(summary, students)}, folder)
        pages = StudentPages(games.title, summary, pseudonyms, tr)
        pages.write(students, records, folder / "feedback")
        written.append(folder / "feedback")
    if anonymous:
        records = anonymous_records(records, pseudonyms)
        withdrawn = frozenset(filter(None, map(pseudonyms.get, games.plan.withdrawn)))
        plan = replace(games.plan, withdrawn=withdrawn)
        tally = Tally(anonymous_entrants(games.entrants, pseudonyms), games.sprt, plan)
        public, files = make_report(records, tr("Championship"), tally, tr)
        write_files(files, public_folder)
        written.append(public_folder)
        summary = replace(public, alike=[]) if only_anonymous else summary
    return summary, written
