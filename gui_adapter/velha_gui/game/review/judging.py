"""What each move of a game was worth, and which move lost it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from velha_protocol import Color, Engine, Limit, Move, PlayResult, Position, Score

LIMIT = Limit(nodes=200_000, movetime=1000)
PROOF_LIMIT = Limit(nodes=1_000_000, movetime=2000)

_CP_FOR_LOG_ODDS = 254  # the network's scale: a lead of so much wins e times as often as it loses
_MISTAKE = 0.3  # 15 points of the 100 between a lost game and a won one
_SOLVER_TRIES = 3
_MISTAKES_TOLD = 3
_EVEN = Score("cp", 0)


@dataclass(frozen=True)
class Judgement:
    """One move beside the best of the others. The scores are for the side that moved."""

    number: int
    """The turn, counted from 1 as in PGN."""
    mover: Color
    move: Move
    score: Score
    rival: Move | None = None
    rival_score: Score = _EVEN

    @property
    def beads(self) -> int:
        """How many were on the board before this move."""
        return 2 * (self.number - 1) + (self.mover is Color.BLACK)

    def position_in(self, game: Position) -> Position:
        """The position before this move, from any later one of its game."""
        position = game.copy()
        while len(position.beads) > self.beads:
            position.pop()
        return position

    @property
    def best_score(self) -> Score:
        """What the position was worth before the move."""
        scores = [self.score, self.rival_score] if self.rival else [self.score]
        is_open = any(score.outcome is None for score in scores)  # then a draw is only the least
        return _EVEN if is_open and max(scores).kind == "draw" else max(scores)

    @property
    def lost_the_game(self) -> bool:
        """Whether it is proved that this move loses, and that another would not have."""
        return self.score.outcome == "loss" and self.rival_score.outcome in ("win", "draw")

    def for_white(self, score: Score | None = None) -> Score:
        """Its score, or another of the mover's, as White sees it."""
        return (score or self.score) if self.mover is Color.WHITE else -(score or self.score)

    @property
    def cost(self) -> float:
        """What the move gave away, from 0 (nothing) to 2 (a proved win for a proved loss)."""
        return prospects(self.best_score) - prospects(self.score)

    @property
    def is_mistake(self) -> bool:
        """Whether another move was clearly better."""
        return self.cost >= _MISTAKE


def chances(score: Score) -> int:
    """The expected points out of 100. Only proofs reach the ends."""
    percent = round(50 + 50 * prospects(score))
    return percent if score.outcome else min(max(percent, 1), 99)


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
    position, unsolved = end.copy(), 0

    def best_of(moves: tuple[Move, ...]) -> PlayResult:
        """A proof, until the positions have grown too open for one; else an estimate."""
        nonlocal unsolved
        if unsolved < _SOLVER_TRIES:
            answer = engine.solve(position, replace(PROOF_LIMIT, searchmoves=moves), exact=False)
            unsolved = 0 if answer.score and answer.score.outcome else unsolved + 1
            if not unsolved:
                return answer
        return engine.play(position, replace(LIMIT, searchmoves=moves))

    ending = Score("loss" if end.winner else "draw")
    after = ending if end.is_over else best_of(()).score or _EVEN
    while len(position.moves) > opening:
        move = position.pop()
        judgement = Judgement(len(position.beads) // 2 + 1, position.turn, move, -after)
        if others := tuple(other for other in position.legal_moves() if other != move):
            best = best_of(others)
            judgement = replace(judgement, rival=best.move, rival_score=best.score or _EVEN)
        yield judgement
        after = judgement.best_score


def retry(engine: Engine, position: Position, mistake: Judgement, move: Move) -> Judgement:
    """Another move in place of a mistake, beside the same better move."""
    if move == mistake.move:
        return mistake
    if move == mistake.rival:
        return replace(mistake, move=move, score=mistake.rival_score)
    score = engine.solve(position, replace(PROOF_LIMIT, searchmoves=(move,)), exact=False).score
    if not (score and score.outcome):
        score = engine.play(position, replace(LIMIT, searchmoves=(move,))).score
    return replace(mistake, move=move, score=score or _EVEN)


def is_mended(tried: Judgement, mistake: Judgement) -> bool:
    """Whether a second try is no mistake itself, and saves most of what the first gave away."""
    return not tried.is_mistake and tried.cost < mistake.cost / 2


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
