"""Why a student lost each game: the fault that forfeited it, or the move that lost it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from velha_gui.classroom.feedback.competitors import Competitor
from velha_gui.coach.review.explanations import explain
from velha_gui.coach.review.judging import Judgement
from velha_gui.entrants.faults import fault_in
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.report.views import View
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Engine, Limit, Move, Position, Score
from velha_protocol.rules import winning_moves

MAX_LOSSES = 100
_LONGEST_DETAIL = 500
_TO_FIND = Limit(depth=2, nodes=20_000)
"""About as deep as a student's program searches, so that it could have found the better move."""
_TO_EXPLAIN = Limit(depth=3, nodes=100_000)
"""Deeper by one, because it starts one move earlier than the search that proved the loss."""
_TO_SOLVE, _FEW_CELLS = Limit(solve="exact", nodes=100_000), 24


class LostGame(NamedTuple):
    number: int
    opponent: str
    explanation: str
    ply: int | None = None
    """The ply of the move that lost, counted from 1, if there is one."""


def lost_games(
    student: Competitor, games: Iterable[View], engine: Callable[[], Engine], tr: Language
) -> tuple[dict[tuple[str, str], list[LostGame]], list[LostGame]]:
    """The forfeits, by their cause and remedy; and the games in which the opponent made a line."""
    forfeits = defaultdict(list)
    losses: list[LostGame] = []
    for view in games:
        game, number = view.game, view.number
        opponent = next(name for name in game.players if name != student.name)
        if fault := fault_in(game, student.name):
            remedy = " ".join(map(tr, remedies(fault, student.is_console)))
            lost = LostGame(number, opponent, view.detail[:_LONGEST_DETAIL])
            forfeits[tr(CAUSES[fault]), remedy].append(lost)
        elif game.lost_by(student.name) == "line" and len(losses) < MAX_LOSSES:
            losses.append(LostGame(number, opponent, *_losing_move(engine(), game, tr)))
    return forfeits, losses


def _losing_move(engine: Engine, game: PlayedGame, tr: Language) -> tuple[str, int | None]:
    """The explanation and the ply of the move after which the winner could force the win.

    It is the loser's last move that had an alternative which `_TO_FIND` cannot prove to lose.
    """
    position = game.record.position()
    position.pop()
    while len(position.moves) > (game.number("opening") or 0):
        move = position.pop()
        others = tuple(other for other in position.legal_moves() if other != move)
        best = engine.play(position, replace(_TO_FIND, searchmoves=others)) if others else None
        if best and not (best.score and best.score.outcome == "loss"):
            better = next(iter(winning_moves(position, position.turn)), best.move)
            return _explanation(engine, position, move, better, tr), len(position.moves) + 1
        if position.moves:
            position.pop()
    return tr("The opening was already lost."), None


def _explanation(engine: Engine, position: Position, move: Move, better: Move, tr: Language) -> str:
    ply, words = len(position.moves), Wording.of(position, tr)
    mistake = Judgement(ply // 2 + 1, position.turn, move, Score("loss"), better)
    limit = _TO_SOLVE if position.game.cells - ply <= _FEW_CELLS else _TO_EXPLAIN
    why = explain(engine, position, mistake, limit)
    text = tr("Move {number}, {move}. {reason}")
    text = text.format(number=mistake.number, move=words.move(move), reason=why.text(words))
    # Suggest the better move, unless the explanation has already done so.
    if why.move != better or why.play[:1] == (move,):
        text += " " + tr("{better} looks better.", better=words.move(better))
    return text
