"""What one student's page says, as plain data for `page.html`, in the student's language."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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
from velha_gui.results.text.headline import game_count, game_name
from velha_gui.results.text.notes import conduct_notes
from velha_protocol import Engine, Game

MOST_LOSSES = 100
_LONGEST_ACCOUNT = 500


class ClassResults(NamedTuple):
    title: str
    summary: Summary
    pseudonyms: Mapping[str, str]
    """Empty unless an anonymous report is published too."""


class Advice(NamedTuple):
    cause: str
    remedy: str


class LostGame(NamedTuple):
    number: int
    opponent: str
    explanation: str
    ply: int | None = None
    """That of the move that lost, counted from 1, if there is one."""


@dataclass(frozen=True)
class Feedback:
    student: Student
    result: list[str]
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
        elif _lost_to_a_line(game, student) and len(losses) < MOST_LOSSES:
            losses.append(LostGame(number, opponent, *_explain_loss(game, engine, tr)))
    return Feedback(student, list(_result(student, results, tr)), forfeits, losses)


def _lost_to_a_line(game: PlayedGame, student: Student) -> bool:
    return game.record.reason == "line" and game.points.get(student.name) == 0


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
        reason=loss.reason.text(words),
    )
    names_better_move = loss.reason.move == loss.better and loss.reason.play[:1] != (loss.move,)
    if not names_better_move:
        text += " " + tr("{better} looks better.", better=words.move(loss.better))
    return text, loss.ply


def _result(student: Student, results: ClassResults, tr: Language) -> Iterator[str]:
    standings = results.summary.standings
    row = _row_of(student, standings)
    if not row:
        yield tr("Your program did not play.") + " " + student.left_out
        return
    yield _place(row, len(standings), tr)
    for board, rows in results.summary.by_board.items():
        if on_board := _row_of(student, rows):
            yield f"{game_name(Game.parse(board), tr)}. {_place(on_board, len(rows), tr)}"
    yield from conduct_notes(row, tr)
    if pseudonym := results.pseudonyms.get(student.name):
        yield tr("In the published report you are {name}.", name=pseudonym)


def _row_of(student: Student, rows: Sequence[Standing]) -> Standing | None:
    return next((row for row in rows if row.name == student.name and row.games), None)


def _place(row: Standing, entrants: int, tr: Language) -> str:
    outcomes = tr("won {wins}, drew {draws}, lost {losses}")
    return tr(
        "Place {rank} of {count}. Points: {points} from {games} ({outcomes}).",
        rank=row.rank,
        count=entrants,
        points=format_points(row.points),
        games=game_count(row.games, tr),
        outcomes=outcomes.format(wins=row.wins, draws=row.draws, losses=row.losses),
    )
