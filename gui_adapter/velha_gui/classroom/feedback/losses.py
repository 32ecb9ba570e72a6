"""The move that lost a game, found quickly enough for all the games of a class."""

from dataclasses import replace
from typing import NamedTuple

from velha_gui.coach.review.explanations import Explanation, explain
from velha_gui.coach.review.judging import Judgement
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Engine, Limit, Move, Score
from velha_protocol.rules import winning_moves

LIMIT = Limit(depth=2, nodes=20_000)
"""About as far as a student's own search looks. More would blame a move beyond its sight."""
_TO_EXPLAIN = Limit(depth=3, nodes=100_000)
"""A reply deeper, to see from the losing move what `LIMIT` saw from the next."""
_TO_THE_END, _FEW_CELLS = Limit(solve="exact", nodes=100_000), 24


class Loss(NamedTuple):
    ply: int
    """Counted from 1."""
    move: Move
    better: Move
    reason: Explanation


def losing_move(engine: Engine, game: PlayedGame) -> Loss | None:
    """The loser's last move that had an alternative not seen to lose. The game ended by a line.

    Every later alternative is proved to lose, so after this move the winner could force its win.
    """
    position = game.record.position()
    position.pop()
    while len(position.moves) > (game.number("opening") or 0):
        move = position.pop()
        others = tuple(other for other in position.legal_moves() if other != move)
        best = engine.play(position, replace(LIMIT, searchmoves=others)) if others else None
        if best and not (best.score and best.score.outcome == "loss"):
            better = next(iter(winning_moves(position, position.turn)), best.move)
            ply = len(position.moves)
            mistake = Judgement(ply // 2 + 1, position.turn, move, Score("loss"), better)
            limit = _TO_THE_END if position.game.cells - ply <= _FEW_CELLS else _TO_EXPLAIN
            return Loss(ply + 1, move, better, explain(engine, position, mistake, limit))
        if position.moves:
            position.pop()
    return None
