"""A page for each student: the result, the forfeits, the check's findings and the lost games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from velha_gui.authoring.check.explanations import Note
from velha_gui.classroom.feedback.losses import losing_move
from velha_gui.classroom.feedback.student import Student, file_stem
from velha_gui.entrants.faults import fault_in, without_adapter_exit
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.report import html_file
from velha_gui.report.page_data import PageData
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Tally
from velha_gui.results.text.cells import format_points
from velha_gui.results.text.headline import game_count, game_name
from velha_gui.results.text.notes import conduct_notes
from velha_protocol import Engine, Game, Record
from velha_protocol.text import printable

MOST_LOSSES = 100
"""For one student."""

_OPENING_TAG = '<div id="feedback">'
_Numbered = list[tuple[int, PlayedGame]]


class Feedback:
    """`pseudonyms` are told to each student, if a report with them is published."""

    def __init__(
        self, summary: Summary, pseudonyms: Mapping[str, str], engine: Engine, tr: Language
    ) -> None:
        self._summary, self._pseudonyms, self._engine, self._tr = summary, pseudonyms, engine, tr

    def pages(
        self, students: Sequence[Student], records: Iterable[Record], title: str
    ) -> Iterator[tuple[str, str]]:
        """Each file's name and text."""
        games = defaultdict(list)
        for game in map(PlayedGame, records):
            for name in game.players:
                games[name].append(game)
        taken: set[str] = set()
        for student in students:
            taken.add(stem := file_stem(f"{student.name} {student.id}", taken))
            yield f"{stem}.html", self._page(student, games[student.name], title)

    def _page(self, student: Student, games: list[PlayedGame], title: str) -> str:
        tr, data, tally = self._tr, PageData(), Tally()
        numbered = _numbered(games)
        for _, game in numbered:
            data.add(game.record, tally.add(game.record))
        cards = {
            tr("Result"): self._result(student),
            tr("What the check found"): map(_note, student.findings),
            tr("Forfeits"): self._forfeits(student, numbered),
            tr("The moves that lost"): self._losses(student.name, numbered),
        }
        texts = {heading: "".join(parts) for heading, parts in cards.items()}
        sections = (
            f'<section class="card">{_tag("h2", heading)}{text}</section>\n'
            for heading, text in texts.items()
            if text
        )
        markup = f"{_OPENING_TAG}\n{''.join(sections)}</div>"
        headline = " · ".join(filter(None, [title, student.id]))
        return html_file.render(student.name, headline, summarize(Tally()), data, tr, markup)

    def _result(self, student: Student) -> Iterator[str]:
        tr, summary = self._tr, self._summary
        row = _row_of(student.name, summary.standings)
        if not row:
            yield _tag("p", tr("Your program did not play.") + f" {student.left_out}")
            return
        yield _tag("p", self._place(row, summary.standings))
        for board, rows in summary.by_board.items():
            if own := _row_of(student.name, rows):
                name = game_name(Game.parse(board), tr)
                yield _tag("p", f"{name}. {self._place(own, rows)}")
        yield from (_tag("p", remark) for remark in conduct_notes(row, tr))
        if pseudonym := self._pseudonyms.get(student.name):
            yield _tag("p", tr("In the published report you are {name}.", name=pseudonym))

    def _place(self, row: Standing, rows: Sequence[Standing]) -> str:
        tr = self._tr
        outcomes = tr("won {wins}, drew {draws}, lost {losses}")
        return tr(
            "Place {rank} of {count}. Points: {points} from {games} ({outcomes}).",
            rank=row.rank,
            count=len(rows),
            points=format_points(row.points),
            games=game_count(row.games, tr),
            outcomes=outcomes.format(wins=row.wins, draws=row.draws, losses=row.losses),
        )

    def _forfeits(self, student: Student, games: _Numbered) -> Iterator[str]:
        """Those with the same remedy are told together."""
        groups = defaultdict(list)
        for number, game in games:
            if fault := fault_in(game, student.name):
                detail = without_adapter_exit(game.text("detail") or "")
                item = self._link(student.name, number, game) + _tag("pre", detail[:500])
                groups[CAUSES[fault], *remedies(fault, student.is_console)].append(item)
        for (cause, *advice), items in groups.items():
            yield f'<h3 class="cause">{escape(self._tr(cause))}</h3>'
            yield _tag("p", " ".join([self._tr("To mend it") + ":", *map(self._tr, advice)]))
            yield _list(items)

    def _losses(self, name: str, games: _Numbered) -> Iterator[str]:
        lost = [
            (number, game)
            for number, game in games
            if game.points.get(name) == 0 and game.record.reason == "line"
        ]
        if lost:
            yield _tag("p", self._tr("After each of these moves, the opponent could force a win."))
            yield _list(self._loss(name, *each) for each in lost[:MOST_LOSSES])

    def _loss(self, name: str, number: int, game: PlayedGame) -> str:
        tr, loss = self._tr, losing_move(self._engine, game)
        if not loss:
            return f"{self._link(name, number, game)} " + escape(
                tr("The opening was already lost.")
            )
        words = Wording.of(game.record.position(), tr)
        said = tr(
            "Move {number}, {move}. {reason}",
            number=(loss.ply + 1) // 2,
            move=words.move(loss.move),
            reason=loss.reason.text(words),
        )
        if loss.reason.move != loss.better or loss.reason.play[:1] == (loss.move,):
            said += " " + tr("{better} looks better.", better=words.move(loss.better))
        return f"{self._link(name, number, game, f'&move={loss.ply}')}<br>{escape(said)}"

    def _link(self, name: str, number: int, game: PlayedGame, more: str = "") -> str:
        other = next(each for each in game.players if each != name)
        text = self._tr("Game {number}, against {name}", number=number, name=printable(other))
        return f'<a href="#game-{number}{escape(more)}">{escape(text)}</a>'


def is_feedback(page: bytes) -> bool:
    return _OPENING_TAG.encode() in page


def _numbered(games: list[PlayedGame]) -> _Numbered:
    """As the page numbers them: by the referee's numbers, unless some lack one of their own."""
    ids = [game.number("id") or 0 for game in games]
    if len({number for number in ids if number > 0}) < len(games):
        return list(enumerate(games, 1))
    return sorted(zip(ids, games, strict=True), key=lambda pair: pair[0])


def _row_of(name: str, rows: Sequence[Standing]) -> Standing | None:
    return next((row for row in rows if row.name == name and row.games), None)


def _note(note: Note) -> str:
    return _tag("p", note.text) + _tag("pre", note.evidence)


def _list(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>\n" for item in items) + "</ul>"


def _tag(name: str, text: str) -> str:
    """The one way in which a text gets into the page. An empty one leaves no element."""
    lines = "\n".join(printable(line, 2000) for line in text.splitlines())
    return f"<{name}>{escape(lines)}</{name}>" if lines else ""
