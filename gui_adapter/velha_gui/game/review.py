"""What each move of a game was worth, and which move lost it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from velha_protocol import Color, Engine, Limit, Move, Position, Score

LIMIT = Limit(nodes=200_000, movetime=1000)

_CP_FOR_LOG_ODDS = 254  # the network's scale: a lead of so much wins e times as often as it loses
_MISTAKE = 0.3  # 15 points of the 100 between a lost game and a won one
_MISTAKES_TOLD = 3
_EVEN = Score("cp", 0)


@dataclass(frozen=True)
class Judgement:
    """One move beside the best of the others. Both scores are for the side that moved."""

    number: int
    """The turn, counted from 1 as in PGN."""
    mover: Color
    move: Move
    score: Score
    rival: Move | None = None
    rival_score: Score = _EVEN

    @property
    def best_score(self) -> Score:
        """What the position was worth before the move."""
        return max(self.score, self.rival_score) if self.rival else self.score

    @property
    def for_white(self) -> Score:
        return self.score if self.mover is Color.WHITE else -self.score

    @property
    def cost(self) -> float:
        """What the move gave away, from 0 (nothing) to 2 (a proved win for a proved loss)."""
        return prospects(self.best_score) - prospects(self.score)

    @property
    def is_mistake(self) -> bool:
        """Whether another move was clearly better."""
        return self.cost >= _MISTAKE


def prospects(score: Score) -> float:
    """The expected result, from -1 for a loss to 1 for a win. Only proofs reach the ends."""
    if score.outcome:
        return {"win": 1.0, "draw": 0.0, "loss": -1.0}[score.outcome]
    return 0.99 * math.tanh(score.value / _CP_FOR_LOG_ODDS / 2)


def judge(engine: Engine, end: Position, opening: int) -> Iterator[Judgement]:
    """Each move after the opening, the last first.

    Going backwards, a move's score is already known from the position after it, so one search
    of the other moves is enough, and a proof travels back as far as the play was forced.
    """
    position = end.copy()
    if end.is_over:
        after = Score("mate", 0) if end.winner else Score("draw")
    else:
        after = engine.play(end, LIMIT).score or _EVEN
    while len(position.moves) > opening:
        move = position.pop()
        number = len(position.beads) // 2 + 1
        judgement = Judgement(number, position.turn, move, _one_ply_earlier(after))
        if others := tuple(other for other in position.legal_moves() if other != move):
            best = engine.play(position, replace(LIMIT, searchmoves=others))
            judgement = replace(judgement, rival=best.move, rival_score=best.score or _EVEN)
        yield judgement
        after = judgement.best_score


def _one_ply_earlier(score: Score) -> Score:
    """The score for the side that has just moved, whose win is one own move further off."""
    if score.kind == "mate" and score.value <= 0:
        return Score("mate", 1 - score.value)
    return -score


def losing_move(judgements: Sequence[Judgement], loser: Color) -> Judgement | None:
    """The move that took the loser furthest below an even game, for good.

    A slip that the opponent let go lost nothing, and a missed win loses only the win.
    """
    fatal, worst = None, 0.0
    best_later = -1.0
    for judgement in reversed(judgements):
        if judgement.mover is loser:
            before = prospects(judgement.best_score)
            damage = min(before, 0) - max(prospects(judgement.score), best_later)
            if damage > worst:
                fatal, worst = judgement, damage
            best_later = max(best_later, before)
    return fatal


def worst_mistakes(judgements: Sequence[Judgement], fatal: Judgement | None) -> list[Judgement]:
    """The few that cost most, but for the move that lost, in the order of play."""
    mistakes = [each for each in judgements if each.is_mistake and each is not fatal]
    worst = sorted(mistakes, key=lambda mistake: mistake.cost)[-_MISTAKES_TOLD:]
    return sorted(worst, key=judgements.index)
