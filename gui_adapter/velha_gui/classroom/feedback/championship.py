"""An event's games as the teacher, each student and the public may see them."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from velha_gui.classroom.feedback.competitors import Competitor, competitors_of
from velha_gui.classroom.feedback.losses import LostGame, forfeits_of, losses_of
from velha_gui.language import Language
from velha_gui.report.files import make_report
from velha_gui.report.pseudonyms import pseudonyms_of
from velha_gui.report.stored_games import StoredGames
from velha_gui.report.views import View, anonymous_views, own_view, private_details, public_view
from velha_gui.results.played_game import COLORS
from velha_gui.results.similarity import MoveSimilarity
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Tally
from velha_gui.results.text.cells import format_points
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.notes import ONLY_COLOR, conduct_notes
from velha_protocol import Game


class Played(NamedTuple):
    """All that one student is told of an event."""

    student: Competitor
    pseudonym: str
    games: list[View]
    places: list[tuple[Standing, str, int]]
    """Its standing, the board's name and the number of entrants; first for all the boards."""
    notes: list[str]
    forfeits: dict[tuple[str, str], list[LostGame]]
    losses: list[LostGame]
    is_partial: bool


class Championship:
    def __init__(self, games: StoredGames, out: Path | None, tr: Language) -> None:
        """`out` is the folder of the report, unless all of it is to be published."""
        self._games, self._tr, self.title = games, tr, games.title
        self._named, self._details = [], []
        for record in games.records():
            self._named.append(public_view(record))
            self._details.append(private_details(record))
        self.summary, self.named_files = make_report(self._named, games.title, games.tally(), tr)
        entrants = [games.identity(row.name) for row in self.summary.standings]
        self._pseudonyms = pseudonyms_of(entrants, games.report_folder, out, tr)
        self._anonymous = anonymous_views(self._named, self._pseudonyms)

    def parts(self) -> list[Played]:
        """One for each student, also for those whose programs were left out."""
        own = defaultdict(list)
        for named, anonymous, details in zip(
            self._named, self._anonymous, self._details, strict=True
        ):
            for color, name in zip(COLORS, named.game.players, strict=True):
                own[name].append(own_view(anonymous, color, name, details.get(color, "")))
        students = [
            (each, [] if each.left_out else sorted(own[each.name], key=attrgetter("number")))
            for each in competitors_of(self._games, self.summary, self._tr)
        ]
        losses = losses_of(students, self._tr)
        return [self._part(*each, lost) for each, lost in zip(students, losses, strict=True)]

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

    def _part(self, student: Competitor, games: list[View], losses: list[LostGame]) -> Played:
        places = list(self._places(student)) if games else []
        return Played(
            student,
            self._pseudonyms.get(student.name, ""),
            games,
            places,
            list(_notes(places[0][0], self._tr)) if places else [],
            forfeits_of(student, games, self._tr),
            losses,
            is_partial=self.summary.complete is False,
        )

    def _places(self, student: Competitor) -> Iterator[tuple[Standing, str, int]]:
        for board, rows in [("", self.summary.standings), *self.summary.by_board.items()]:
            for row in rows:
                if row.name == student.name and row.games:
                    yield row, board and game_name(Game.parse(board), self._tr), len(rows)


def _notes(row: Standing, tr: Language) -> Iterator[str]:
    """Why a student's points are not simply those of a full set of games."""
    if row.withdrawn:
        yield tr("It was withdrawn.")
    if row.bye_points:
        points = format_points(row.bye_points)
        yield tr("The points include {points} for a bye (a round with no opponent).", points=points)
    if row.never_moved:
        yield tr("It never made a legal move, so it has no points.")
    if row.only_color:
        yield tr(ONLY_COLOR[row.only_color])
    if row.skips_boards:
        yield tr("It does not play every board.")
    if row.adjusted_score is not None:
        yield tr(
            "The places follow the adjusted score, which is {score} for this program: "
            "its share of the points, corrected for the advantage of the first move.",
            score=f"{row.adjusted_score:.1%}",
        )
    yield from conduct_notes(row, tr)
