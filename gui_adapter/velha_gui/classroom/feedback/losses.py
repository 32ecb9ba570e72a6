"""The move that lost a game, found quickly enough for all the games of a class."""

from dataclasses import replace
from typing import NamedTuple

from velha_gui.coach.review.explanations import Explanation, explain
from velha_gui.coach.review.judging import Judgement
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Engine, Limit, Move, Score
from velha_protocol.rules import winning_moves

_TO_FIND = Limit(depth=2, nodes=20_000)
"""About as deep as a student's program searches, so that it could have found the better move."""
_TO_EXPLAIN = Limit(depth=3, nodes=100_000)
"""Deeper by one, because it starts one move earlier than the search that proved the loss."""
_TO_SOLVE, _FEW_CELLS = Limit(solve="exact", nodes=100_000), 24


class Loss(NamedTuple):
    ply: int
    """Counted from 1."""
    move: Move
    better: Move
    explanation: Explanation


def losing_move(engine: Engine, game: PlayedGame) -> Loss | None:
    """The last move at which the loser had another that `_TO_FIND` does not prove to lose.

    After it, the winner could force the win. The game must have ended with a line.
    """
    position = game.record.position()
    position.pop()
    while len(position.moves) > (game.number("opening") or 0):
        move = position.pop()
        others = tuple(other for other in position.legal_moves() if other != move)
        best = engine.play(position, replace(_TO_FIND, searchmoves=others)) if others else None
        if best and not (best.score and best.score.outcome == "loss"):
            better = next(iter(winning_moves(position, position.turn)), best.move)
            ply = len(position.moves)
            mistake = Judgement(ply // 2 + 1, position.turn, move, Score("loss"), better)
            limit = _TO_SOLVE if position.game.cells - ply <= _FEW_CELLS else _TO_EXPLAIN
            return Loss(ply + 1, move, better, explain(engine, position, mistake, limit))
        if position.moves:
            position.pop()
    return None
