"""The folder of feedback: a page for each student, with their own games to replay."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from velha_gui.classroom.feedback.grades import remarks
from velha_gui.classroom.feedback.losses import lost_games
from velha_gui.classroom.feedback.students import Student
from velha_gui.classroom.names import file_stem
from velha_gui.errors import Failure
from velha_gui.language import Language
from velha_gui.report.html_file import render
from velha_gui.report.page_data import PageData
from velha_gui.report.views import View
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.notes import conduct_notes
from velha_protocol import Engine, EngineError, Game
from velha_protocol.text import printable


class StudentPages(NamedTuple):
    title: str
    summary: Summary
    pseudonyms: Mapping[str, str]
    tr: Language

    def make(
        self, students: Sequence[Student], views: Mapping[str, list[View]]
    ) -> dict[str, bytes]:
        """Each page, by the name of its file. `views` has each entrant's own view of its games."""
        pages: dict[str, bytes] = {}
        try:
            with ExitStack() as stack:
                engine = cache(lambda: stack.enter_context(Engine.open()))
                for student in students:
                    own = [] if student.left_out else views.get(student.name, [])
                    stem = file_stem(f"{student.name} {student.id}", pages)
                    pages[stem] = self._page(student, sorted(own, key=attrgetter("number")), engine)
        except EngineError as error:
            raise Failure(printable(f"velha-engine could not study the games: {error}")) from None
        return {f"{stem}.html": page for stem, page in pages.items()}

    def _page(self, student: Student, games: list[View], engine: Callable[[], Engine]) -> bytes:
        data, firsts = PageData(self.tr), dict[int, View]()
        for view in games:
            is_first = firsts.setdefault(view.game.fingerprint(), view) is view
            data.add(view, duplicate=bool(view.game.points) and not is_first)
        forfeits, losses = lost_games(student, games, engine, self.tr)
        places = list(self._places(student)) if games else []
        row = places[0][0] if places else None
        return render(
            "classroom/feedback/page.html",
            self.tr,
            title=student.name,
            subtitle=" · ".join(filter(None, [self.title, student.id])),
            data=data.as_json(summarize(Tally())),  # without other students' results
            has_games=bool(games),
            student=student,
            pseudonym=self.pseudonyms.get(student.name),
            places=places,
            notes=list(self._notes(row)) if row else [],
            is_partial=self.summary.complete is False,
            forfeits=forfeits,
            losses=losses,
        )

    def _notes(self, row: Standing) -> Iterator[str]:
        tr = self.tr
        yield from remarks(row, tr)
        if row.adjusted_score is not None:
            yield tr(
                "The places follow the adjusted score, which is {score} for this program: "
                "its share of the points, corrected for the advantage of the first move.",
                score=f"{row.adjusted_score:.1%}",
            )
        yield from conduct_notes(row, tr)

    def _places(self, student: Student) -> Iterator[tuple[Standing, str, int]]:
        """Its standing, the board's name and the number of entrants; first for all the boards."""
        for board, rows in [("", self.summary.standings), *self.summary.by_board.items()]:
            for row in rows:
                if row.name == student.name and row.games:
                    yield row, board and game_name(Game.parse(board), self.tr), len(rows)
