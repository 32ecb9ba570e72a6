"""The folder of feedback: a page for each student, with their own games to replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.feedback.losses import lost_games
from velha_gui.classroom.feedback.students import Student
from velha_gui.classroom.names import file_stem
from velha_gui.errors import Failure
from velha_gui.language import Language
from velha_gui.report.files import write_files
from velha_gui.report.html_file import render
from velha_gui.report.page_data import PageData, game_numbers
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.notes import conduct_notes
from velha_protocol import Engine, EngineError, Game, Record
from velha_protocol.text import printable

_MARKER = b'<div id="feedback">'
"""It tells a page of ours from the teacher's own files."""


class StudentPages(NamedTuple):
    title: str
    summary: Summary
    pseudonyms: Mapping[str, str]
    """Empty unless an anonymous report is published too."""
    tr: Language

    def write(self, students: Sequence[Student], records: Iterable[Record], folder: Path) -> None:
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
                    page = self._page(student, games[student.name], engine)
                    written += write_files({f"{stem}.html": page}, folder)
        except EngineError as error:
            raise Failure(printable(f"velha-engine could not study the games: {error}")) from None
        _remove_other_pages(folder, written)

    def _page(self, student: Student, games: list[PlayedGame], engine: Engine) -> str:
        numbers = game_numbers([game.number("id") for game in games])
        numbered = dict(sorted(zip(numbers, games, strict=True)))
        data, tally = PageData(), Tally()
        for game in numbered.values():
            data.add(game.record, duplicate=tally.add(game.record))
        forfeits, losses = lost_games(student, numbered, engine, self.tr)
        places = list(self._places(student))
        return render(
            "classroom/feedback/page.html",
            self.tr,
            title=student.name,
            subtitle=" · ".join(filter(None, [self.title, student.id])),
            data=data.as_json(summarize(Tally()), self.tr),  # without other students' results
            has_games=bool(games),
            student=student,
            pseudonym=self.pseudonyms.get(student.name),
            places=places,
            notes=list(conduct_notes(places[0][0], self.tr)) if places else [],
            forfeits=forfeits,
            losses=losses,
        )

    def _places(self, student: Student) -> Iterator[tuple[Standing, str, int]]:
        """Its standing, the board's name and the number of entrants; first for all the boards."""
        for board, rows in [("", self.summary.standings), *self.summary.by_board.items()]:
            for row in rows:
                if row.name == student.name and row.games:
                    yield row, board and game_name(Game.parse(board), self.tr), len(rows)


def _remove_other_pages(folder: Path, keep: Collection[Path]) -> None:
    """After a name or an id has been corrected, the page under the old one must not be mailed."""
    try:
        for path in set(folder.glob("*.html")).difference(keep):
            if _MARKER in path.read_bytes():
                path.unlink()
    except OSError as error:
        raise Failure(printable(f"cannot remove {error.filename}: {error.strerror}")) from None
