"""What one student's page says, as plain data for `page.html`, in the student's language."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from velha_gui.classroom.feedback.losses import losing_move
from velha_gui.classroom.feedback.student import Student
from velha_gui.entrants.faults import fault_in, without_adapter_exit
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.text.cells import format_points
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.notes import conduct_notes
from velha_protocol import Engine, Game

MAX_LOSSES = 100
_LONGEST_ACCOUNT = 500


class ClassResults(NamedTuple):
    title: str
    summary: Summary
    pseudonyms: Mapping[str, str]
    """Empty unless an anonymous report is published too."""


class Place(NamedTuple):
    board: str
    """Empty for all boards together."""
    standing: Standing
    points: str
    entrants: int


class Advice(NamedTuple):
    cause: str
    remedy: str


class LostGame(NamedTuple):
    number: int
    opponent: str
    explanation: str
    ply: int | None = None
    """That of the move that lost, counted from 1, if there is one."""


class Feedback(NamedTuple):
    student: Student
    pseudonym: str | None
    places: list[Place]
    """Empty if the program did not play."""
    notes: list[str]
    forfeits: dict[Advice, list[LostGame]]
    losses: list[LostGame]
    """The games in which the opponent made a line."""


def feedback_for(
    student: Student,
    games: Mapping[int, PlayedGame],
    results: ClassResults,
    engine: Engine,
    tr: Language,
) -> Feedback:
    """`games` are the student's own, by their numbers on the page."""
    forfeits = defaultdict(list)
    losses: list[LostGame] = []
    for number, game in games.items():
        opponent = next(name for name in game.players if name != student.name)
        if fault := fault_in(game, student.name):
            remedy = " ".join(map(tr, remedies(fault, student.is_console)))
            account = without_adapter_exit(game.text("detail") or "")[:_LONGEST_ACCOUNT]
            forfeits[Advice(tr(CAUSES[fault]), remedy)].append(LostGame(number, opponent, account))
        elif game.lost_by(student.name) == "line" and len(losses) < MAX_LOSSES:
            losses.append(LostGame(number, opponent, *_explain_loss(game, engine, tr)))
    places = list(_places(student, results.summary, tr))
    notes = list(conduct_notes(places[0].standing, tr)) if places else []
    return Feedback(student, results.pseudonyms.get(student.name), places, notes, forfeits, losses)


def _explain_loss(game: PlayedGame, engine: Engine, tr: Language) -> tuple[str, int | None]:
    """The explanation, and the ply of the move that lost."""
    loss = losing_move(engine, game)
    if not loss:
        return tr("The opening was already lost."), None
    words = Wording.of(game.record.position(), tr)
    text = tr(
        "Move {number}, {move}. {reason}",
        number=(loss.ply + 1) // 2,
        move=words.move(loss.move),
        reason=loss.explanation.text(words),
    )
    # Suggest the better move, unless the explanation has already done so.
    if loss.explanation.move != loss.better or loss.explanation.play[:1] == (loss.move,):
        text += " " + tr("{better} looks better.", better=words.move(loss.better))
    return text, loss.ply


def _places(student: Student, summary: Summary, tr: Language) -> Iterator[Place]:
    for board, rows in [("", summary.standings), *summary.by_board.items()]:
        name = board and game_name(Game.parse(board), tr)
        for row in rows:
            if row.name == student.name and row.games:
                yield Place(name, row, format_points(row.points), len(rows))
