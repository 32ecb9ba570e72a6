"""The folder of feedback: a page for each student, with their own games to replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from velha_gui.classroom.feedback.student import Student, file_stem
from velha_gui.classroom.feedback.view import ClassResults, feedback_for
from velha_gui.errors import Failure
from velha_gui.language import Language
from velha_gui.report.files import write_files
from velha_gui.report.html_file import Page, render
from velha_gui.report.page_data import PageData, game_numbers
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.summary import summarize
from velha_gui.results.tally import Tally
from velha_protocol import Engine, EngineError, Record
from velha_protocol.text import printable

_MARKER = b'<div id="feedback">'
"""It tells a page of ours from the teacher's own files."""


def write_pages(
    results: ClassResults,
    students: Sequence[Student],
    records: Iterable[Record],
    folder: Path,
    tr: Language,
) -> None:
    games = defaultdict(list)
    for game in map(PlayedGame, records):
        for name in game.players:
            games[name].append(game)
    stems: set[str] = set()
    written = []
    try:
        with Engine.open() as engine:
            for student in students:
                stem = file_stem(f"{student.name} {student.id}", stems)
                stems.add(stem)
                page = _page(results, student, games[student.name], engine, tr)
                written += write_files([(f"{stem}.html", page)], folder)
    except EngineError as error:
        raise Failure(printable(f"velha-engine could not study the games: {error}")) from None
    _remove_other_pages(folder, written)


def _page(
    results: ClassResults, student: Student, games: list[PlayedGame], engine: Engine, tr: Language
) -> str:
    numbers = game_numbers([game.number("id") for game in games])
    numbered = dict(sorted(zip(numbers, games, strict=True)))
    data, tally = PageData(), Tally()
    for game in numbered.values():
        data.add(game.record, duplicate=tally.add(game.record))
    subtitle = " · ".join(filter(None, [results.title, student.id]))
    no_standings = summarize(Tally())  # Other students' results stay out of the file.
    page = Page(student.name, subtitle, data.as_json(no_standings, tr), has_games=bool(games))
    feedback = feedback_for(student, numbered, results, engine, tr)
    return render("classroom/feedback/page.html", page, tr, feedback=feedback)


def _remove_other_pages(folder: Path, keep: Collection[Path]) -> None:
    """After a name or an id has been corrected, the page under the old one must not be mailed."""
    try:
        for path in set(folder.glob("*.html")).difference(keep):
            if _MARKER in path.read_bytes():
                path.unlink()
    except OSError as error:
        raise Failure(printable(f"cannot remove {error.filename}: {error.strerror}")) from None
