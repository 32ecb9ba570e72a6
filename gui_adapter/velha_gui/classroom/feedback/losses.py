"""Why a student lost each game: the fault that forfeited it, or the move that lost it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from velha_gui.classroom.feedback.competitors import Competitor
from velha_gui.coach.judge import EFFORT, Judge
from velha_gui.coach.panel import judge_all
from velha_gui.coach.review import commentary
from velha_gui.coach.review.review import Review
from velha_gui.entrants.faults import fault_in
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.report.views import View

_LONGEST_DETAIL = 500

# So that a large class is not slow, its students share the losses that are studied, and those
# share the judge's effort.
_LOSSES_IN_ALL, _FEWEST_LOSSES, _MOST_LOSSES = 3000, 10, 100
_EFFORT_IN_ALL, _LEAST_EFFORT = 100_000_000, 250_000


class LostGame(NamedTuple):
    number: int
    opponent: str
    explanation: str
    ply: int | None = None
    """The ply of the move that lost, counted from 1, if there is one."""


def forfeits_of(
    student: Competitor, games: Iterable[View], tr: Language
) -> dict[tuple[str, str], list[LostGame]]:
    """By their cause and remedy."""
    forfeits = defaultdict(list)
    for view in games:
        if fault := fault_in(view.game, student.name):
            remedy = " ".join(map(tr, remedies(fault, student.is_console)))
            lost = LostGame(view.number, _opponent(student, view), view.detail[:_LONGEST_DETAIL])
            forfeits[tr(CAUSES[fault]), remedy].append(lost)
    return forfeits


def losses_of(
    students: Sequence[tuple[Competitor, list[View]]], tr: Language
) -> list[list[LostGame]]:
    """For each student, the first games in which the opponent made a line."""
    most = min(_MOST_LOSSES, max(_LOSSES_IN_ALL // (len(students) or 1), _FEWEST_LOSSES))
    lost = [
        [(student, view) for view in games if _is_outplayed(student, view)][:most]
        for student, games in students
    ]
    cases = [case for own in lost for case in own]
    effort = min(EFFORT, max(_EFFORT_IN_ALL // (len(cases) or 1), _LEAST_EFFORT))
    with closing(judge_all(partial(_loss, tr), cases, effort)) as losses:
        return [list(islice(losses, len(own))) for own in lost]


def _is_outplayed(student: Competitor, view: View) -> bool:
    return view.game.lost_by(student.name) == "line" and not fault_in(view.game, student.name)


def _opponent(student: Competitor, view: View) -> str:
    return next(name for name in view.game.players if name != student.name)


def _loss(tr: Language, judge: Judge, case: tuple[Competitor, View]) -> LostGame:
    student, view = case
    end = view.game.record.position()
    review = Review(GameState(end, opening=view.game.number("opening") or 0))
    review.find_the_loss(judge, end.turn)
    lost, words = (
        partial(LostGame, view.number, _opponent(student, view)),
        Wording(review.state, tr),
    )
    if not (mistake := review.decisive):
        first = next((each for each in review.judgements if each.mover is end.turn), None)
        if not first or first.best_score.outcome == "loss":
            return lost(tr("The opening was already lost."))
        return lost(commentary.closing_remark(words, review))
    text = tr(
        "Move {number}, {move}. {reason}",
        number=mistake.number,
        move=words.move(mistake.played.move),
        reason=review.reasons[mistake].text(words),
    )
    return lost(f"{text} {commentary.advice(words, mistake)}", mistake.ply + 1)
