"""All that `velha-referee report` writes: the report, the feedback, and the anonymous report."""

from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from itertools import chain
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from velha_gui.classroom.feedback.grades import grades_csv
from velha_gui.classroom.feedback.pages import StudentPages
from velha_gui.classroom.feedback.students import Student, students_of
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.report.files import make_report
from velha_gui.report.output_folder import OutputFolder
from velha_gui.report.pseudonyms import PSEUDONYMS, pseudonyms_of
from velha_gui.report.stored_games import NoGames, StoredGames
from velha_gui.report.views import anonymous_views, own_view, private_details, public_view
from velha_gui.results.played_game import COLORS
from velha_gui.results.similarity import MoveSimilarity
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Tally

_USUAL_FILES = ("report.html", "standings.csv", "games.pgn")
_OPTIONAL_PARTS = {
    "feedback": ("grades.csv", "grades.new*.csv", "feedback/*.html"),
    "anonymous": tuple(f"anonymous/{name}" for name in _USUAL_FILES),
}
_WITH_NAMES = ("games.jsonl", "grades.csv", "feedback", PSEUDONYMS)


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
            report = _ClassReport(games, None if is_published_whole else path, tr)
            summary = shown = report.summary
            files = report.named_files | report.feedback_files() if feedback else {}
            if anonymous:
                public, published = report.anonymous()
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


class _ClassReport:
    """An event's games as the teacher, each student and the public may see them."""

    def __init__(self, games: StoredGames, out: Path | None, tr: Language) -> None:
        """`out` is the folder of the report, unless all of it is to be published."""
        self._games, self._tr = games, tr
        self._named, self._details = [], []
        for record in games.records():
            self._named.append(public_view(record))
            self._details.append(private_details(record))
        self.summary, self.named_files = make_report(self._named, games.title, games.tally(), tr)
        entrants = [games.identity(row.name) for row in self.summary.standings]
        self._pseudonyms = pseudonyms_of(entrants, games.report_folder, out, tr)
        self._anonymous = anonymous_views(self._named, self._pseudonyms)

    def feedback_files(self) -> dict[str, bytes]:
        students = students_of(self._games, self.summary, self._tr)
        own = defaultdict(list)
        for named, anonymous, details in zip(
            self._named, self._anonymous, self._details, strict=True
        ):
            for color, name in zip(COLORS, named.game.players, strict=True):
                own[name].append(own_view(anonymous, color, name, details.get(color, "")))
        pages = StudentPages(self._games.title, self.summary, self._pseudonyms, self._tr)
        return self._grades(students) | _within("feedback", pages.make(students, own))

    def anonymous(self) -> tuple[Summary, dict[str, bytes]]:
        games, pseudonyms = self._games, self._pseudonyms
        names = sorted(pseudonyms.values())
        if games.sprt:  # its hypotheses are about the first entrant
            names = [pseudonyms[name] for name in games.entrants]
        withdrawn = (pseudonyms[row.name] for row in self.summary.standings if row.withdrawn)
        known = games.plan.restrictions.items()
        restrictions = {pseudonyms[name]: each for name, each in known if name in pseudonyms}
        plan = replace(games.plan, withdrawn=frozenset(withdrawn), restrictions=restrictions)
        if self.summary.complete:  # in another order, the games of an SPRT might not end it
            plan = replace(plan, games=len(self._anonymous))
        tally = Tally(names, games.sprt, plan)
        tally.similarity = MoveSimilarity(room=0)  # only the teacher is told who plays alike
        views = sorted(self._anonymous, key=attrgetter("number"))
        return make_report(views, self._tr("Championship"), tally, self._tr)

    def _grades(self, students: list[Student]) -> dict[str, bytes]:
        tr, warn = self._tr, self._games.warn
        if self.summary.complete is False:
            warn(tr("No grades are written, because the event is not complete. Resume it first."))
            return {}
        if others := ", ".join(each.name for each in students if not each.is_graded):
            warn(tr("These entrants have no id, and so no grade: {names}.", names=others))
        return {"grades.csv": grades_csv(self.summary, students, tr).encode(errors="replace")}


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
    """It changes whenever the grades would."""
    entrants = [games.identity(row.name).id for row in summary.standings]
    return sha256(ascii([summary.standings, summary.complete, entrants]).encode()).hexdigest()


def _within(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in files.items()}
