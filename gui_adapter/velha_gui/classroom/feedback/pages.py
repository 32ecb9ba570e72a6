"""A page for each student: the mark and its evidence, then the championship, then the games.

A page is made from one `Reader` alone, so it cannot show anything of another student.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from velha_gui.classroom.feedback.championship import Played
from velha_gui.classroom.marking.marks import Evidence, Student
from velha_gui.classroom.names import file_stem
from velha_gui.language import Language
from velha_gui.report.html_file import render
from velha_gui.report.page_data import PageData
from velha_gui.report.views import View, public_view
from velha_gui.results.summary import summarize
from velha_gui.results.tally import Tally
from velha_protocol import Position, Record
from velha_protocol.text import printable

FOLDER = "feedback"


class Reader(NamedTuple):
    name: str
    id: str
    marked: Student | None = None
    played: Played | None = None


class Page(NamedTuple):
    stem: str
    html: bytes

    @property
    def path(self) -> str:
        return f"{FOLDER}/{self.stem}.html"


def student_pages(readers: Iterable[Reader], title: str, tr: Language) -> Iterator[Page]:
    stems: set[str] = set()
    for reader in readers:
        stems.add(stem := file_stem(f"{reader.name} {reader.id}", stems))
        yield Page(stem, _page(reader, title, tr))


def _page(reader: Reader, title: str, tr: Language) -> bytes:
    data, firsts = PageData(tr), dict[int, View]()
    games = reader.played.games if reader.played else []
    for view in games:
        is_first = firsts.setdefault(view.game.fingerprint(), view) is view
        data.add(view, duplicate=bool(view.game.points) and not is_first)
    # The event's games keep the numbers that they have in the anonymous report.
    last, numbers = max((view.number for view in games), default=0), dict[tuple[str, int], int]()
    for key, result in reader.marked.requirements.items() if reader.marked else ():
        for at, evidence in enumerate(result.evidence):
            if evidence.game and evidence.moves:
                numbers[key, at] = last = last + 1
                about = printable(tr.say(evidence.text))
                data.add(_view(evidence, reader.name, last, tr), duplicate=False, about=about)
    return render(
        "classroom/feedback/page.html",
        tr,
        title=reader.name,
        subtitle=" · ".join(filter(None, [title, reader.id])),
        data=data.as_json(summarize(Tally())),  # without other students' results
        has_games=bool(games or numbers),
        is_partial=bool(reader.played and reader.played.is_partial and not reader.marked),
        marked=reader.marked,
        played=reader.played and reader.played._replace(games=[]),  # they are in `data`
        numbers=numbers,
    )


def _view(evidence: Evidence, name: str, number: int, tr: Language) -> View:
    players = [name, tr("Velha (marking)")]
    white, black = reversed(players) if evidence.color == "black" else players
    record = Record.from_position(Position(evidence.game, evidence.moves), white, black)
    return public_view(replace(record, extra={"id": number}))
