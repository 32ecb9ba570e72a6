"""All that `velha-referee report` writes: the report, the feedback, and the anonymous report."""

from collections.abc import Mapping
from hashlib import sha256
from itertools import chain
from pathlib import Path

from velha_gui.classroom.feedback.championship import Championship
from velha_gui.classroom.feedback.pages import FOLDER, Reader, student_pages
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.report.files import make_report
from velha_gui.report.output_folder import OutputFolder
from velha_gui.report.pseudonyms import PSEUDONYMS
from velha_gui.report.stored_games import NoGames, StoredGames
from velha_gui.report.views import public_view
from velha_gui.results.summary import Summary

_USUAL_FILES = ("report.html", "standings.csv", "games.pgn")
_OPTIONAL_PARTS = {
    "feedback": (f"{FOLDER}/*.html", "grades.csv"),  # Velha 0.1 wrote the second
    "anonymous": tuple(f"anonymous/{name}" for name in _USUAL_FILES),
}
_WITH_NAMES = ("games.jsonl", "grades.csv", FOLDER, PSEUDONYMS)


def write_reports(
    games: StoredGames, out: Path | None, tr: Language, *, feedback: bool, anonymous: bool
) -> tuple[Summary, list[Path]]:
    """Returns the results to print, and the files and folders that were written.

    Every file is made before the first is written, so an error leaves the earlier report whole.
    """
    is_published_whole = bool(out and anonymous and not feedback)
    path = out or games.report_folder
    if is_published_whole:
        _require_no_names(path, games)
    folder = OutputFolder(path, games.report_folder / "replaced", games.warn, tr)
    try:
        if feedback or anonymous:
            event = Championship(games, None if is_published_whole else path, tr)
            summary = shown = event.summary
            files = event.named_files | _feedback(event, tr) if feedback else {}
            if anonymous:
                public, published = event.anonymous()
                files |= published if is_published_whole else _within("anonymous", published)
                shown = summary if feedback else public
        else:  # one game at a time, so that they need not be kept in memory
            views = map(public_view, games.records())
            summary, files = make_report(views, games.title, games.tally(), tr)
            shown = summary
    except NoGames:
        if games.heading and not out and folder.ledger.digests:  # all its games are to be replayed
            folder.update({}, [*_USUAL_FILES, *chain(*_OPTIONAL_PARTS.values())])
        raise
    asked = {"feedback": feedback, "anonymous": anonymous}
    outdated = [] if is_published_whole else _outdated(folder, _digest(summary, games), asked)
    written = (
        each if each.parent == path else each.parent for each in folder.update(files, outdated)
    )
    return shown, list(dict.fromkeys(written))


def _feedback(event: Championship, tr: Language) -> dict[str, bytes]:
    readers = [Reader(each.student.name, each.student.id, played=each) for each in event.parts()]
    return {page.path: page.html for page in student_pages(readers, event.title, tr)}


def _require_no_names(out: Path, games: StoredGames) -> None:
    """The folder of an anonymous report is published whole."""
    if out.resolve() in (games.folder.resolve(), games.report_folder.resolve()):
        raise InputError("--out must not hold the games, since they have the real names")
    for name in _WITH_NAMES:
        if (out / name).exists():
            raise InputError(f"--out must not hold {name}, since that has the real names")


def _outdated(folder: OutputFolder, results: str, asked: Mapping[str, bool]) -> list[str]:
    """The files of each part that is made again, or that was made from other results."""
    made_from, patterns = folder.ledger.made_from, list[str]()
    for part, files in _OPTIONAL_PARTS.items():
        if asked[part] or made_from.get(part) != results:
            patterns += files
        if asked[part]:
            made_from[part] = results
    return patterns


def _digest(summary: Summary, games: StoredGames) -> str:
    """It changes whenever the students' pages would."""
    entrants = [games.identity(row.name).id for row in summary.standings]
    return sha256(ascii([summary.standings, summary.complete, entrants]).encode()).hexdigest()


def _within(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in files.items()}
