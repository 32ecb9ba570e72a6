"""What each move of a game was worth, and which move lost it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from velha_gui.coach.scores import EVEN, expected_result
from velha_protocol import Color, Engine, Limit, Move, PlayResult, Position, Score
from velha_protocol.rules import rewound, winning_moves

LIMIT = Limit(nodes=200_000, movetime=1000)
PROOF_LIMIT = Limit(nodes=1_000_000, movetime=2000)

_MISTAKE_COST = 0.3  # the same as 15 percentage points of winning chances
_SHORT_LOSS = 3  # a player should see a loss that is only this many moves away
_SOLVER_TRIES = 3
_MISTAKES_SHOWN = 3
_WIN_AT_ONCE = Score("mate", 1)


@dataclass(frozen=True)
class Judgement:
    """A move compared with the best alternative. The scores are for the side that moved."""

    number: int
    """The turn, counted from 1 as in PGN."""
    mover: Color
    move: Move
    score: Score
    alternative: Move | None = None
    alternative_score: Score = EVEN

    def ply_in(self, game: Position) -> int:
        """Its index in the moves of a later position, which may have started from a fen."""
        beads_before = 2 * (self.number - 1) + (self.mover is Color.BLACK)
        return beads_before - len(game.beads) + len(game.moves)

    def position_in(self, game: Position) -> Position:
        """The position before this move."""
        return rewound(game, self.ply_in(game))

    @property
    def best_score(self) -> Score:
        """What the position was worth before the move."""
        scores = [self.score, self.alternative_score] if self.alternative else [self.score]
        is_unproved = any(score.outcome is None for score in scores)  # a draw is a lower bound
        return EVEN if is_unproved and max(scores).kind == "draw" else max(scores)

    @property
    def lost_the_game(self) -> bool:
        """Whether it is proved that this move loses, and that another would not have."""
        return self.score.outcome == "loss" and self.alternative_score.outcome in ("win", "draw")

    def for_white(self, score: Score | None = None) -> Score:
        """`score`, or by default the move's own, turned to White's point of view."""
        return (score or self.score) if self.mover is Color.WHITE else -(score or self.score)

    @property
    def cost(self) -> float:
        """What the move gave away, from 0 (nothing) to 2 (a proved win for a proved loss)."""
        return expected_result(self.best_score) - expected_result(self.score)

    @property
    def is_oversight(self) -> bool:
        """Whether it misses a win in one, or allows an avoidable or a much quicker loss."""
        if self.alternative_score == _WIN_AT_ONCE:
            return self.score != _WIN_AT_ONCE
        if not self.alternative or self.score.outcome != "loss":
            return False
        own, other = _moves_to_lose(self.score), _moves_to_lose(self.alternative_score)
        return self.alternative_score.outcome != "loss" or (own <= _SHORT_LOSS and other >= 2 * own)

    @property
    def is_mistake(self) -> bool:
        """Whether another move was clearly better."""
        return self.cost >= _MISTAKE_COST or self.is_oversight


def _moves_to_lose(score: Score) -> float:
    return -score.value if score.kind == "mate" else math.inf


def judge(engine: Engine, end: Position, opening: int) -> Iterator[Judgement]:
    """Judge each move after the opening, from the last to the first.

    Going backwards, a move's score is already known from the position after it, so one search
    of the other moves is enough, and a proof travels back as far as the play was forced.
    """
    position, unsolved = end.copy(), 0

    def best_of(moves: tuple[Move, ...]) -> PlayResult:
        """Try for a proof first. After a few failures in a row, only estimate."""
        nonlocal unsolved
        if unsolved < _SOLVER_TRIES:
            result = engine.solve(position, replace(PROOF_LIMIT, searchmoves=moves), exact=False)
            unsolved = 0 if result.score and result.score.outcome else unsolved + 1
            if not unsolved:
                return result
        return engine.play(position, replace(LIMIT, searchmoves=moves))

    ending = Score("loss" if end.winner else "draw")
    after = ending if end.is_over else best_of(()).score or EVEN
    while len(position.moves) > opening:
        move = position.pop()
        number = len(position.beads) // 2 + 1
        judgement = Judgement(number, position.turn, move, _score_of_move(after))
        if others := tuple(other for other in position.legal_moves() if other != move):
            best = best_of(others)
            best_score = best.score or EVEN
            judgement = replace(judgement, alternative=best.move, alternative_score=best_score)
            judgement = _with_distances(engine, position, judgement, others)
        yield judgement
        after = judgement.best_score


def _score_of_move(after: Score) -> Score:
    """What a move is worth, from the score of the position that it leaves to the other side."""
    return Score("mate", 1 - after.value) if after.kind == "mate" and after.value < 0 else -after


def _with_distances(
    engine: Engine, position: Position, judgement: Judgement, others: tuple[Move, ...]
) -> Judgement:
    """Add the distance to a near win or loss, which the solver ignores but a player needs."""
    if wins := winning_moves(position, position.turn):
        if judgement.move in wins:
            return replace(judgement, score=_WIN_AT_ONCE)
        return replace(judgement, alternative=wins[0], alternative_score=_WIN_AT_ONCE)
    if judgement.best_score.outcome != "loss":
        return judgement
    _, score = _slowest_loss(engine, position, (judgement.move,))
    if _moves_to_lose(score) > _SHORT_LOSS:
        return replace(judgement, score=score)
    best, best_score = _slowest_loss(engine, position, others)
    return replace(judgement, score=score, alternative=best, alternative_score=best_score)


def _slowest_loss(
    engine: Engine, position: Position, moves: tuple[Move, ...]
) -> tuple[Move, Score]:
    """The longest defence among moves that all lose. Only a near loss gets its distance."""
    result = engine.play(position, replace(LIMIT, depth=2 * _SHORT_LOSS, searchmoves=moves))
    return result.move, result.score if result.score and result.score.outcome else Score("loss")


def retry(engine: Engine, position: Position, mistake: Judgement, move: Move) -> Judgement:
    """Judge `move` in place of a mistake, against the same alternative."""
    if move == mistake.move:
        return mistake
    if move == mistake.alternative:
        return replace(mistake, move=move, score=mistake.alternative_score)
    if move in winning_moves(position, position.turn):
        return replace(mistake, move=move, score=_WIN_AT_ONCE)
    score = engine.solve(position, replace(PROOF_LIMIT, searchmoves=(move,)), exact=False).score
    if not (score and score.outcome):
        score = engine.play(position, replace(LIMIT, searchmoves=(move,))).score
    elif score.outcome == mistake.alternative_score.outcome == "loss":
        _, score = _slowest_loss(engine, position, (move,))
    return replace(mistake, move=move, score=score or EVEN)


def corrects(tried: Judgement, mistake: Judgement) -> bool:
    """Whether a second try is no mistake itself, and saves most of what the first gave away."""
    given_away = max(mistake.cost, _MISTAKE_COST) if mistake.is_oversight else mistake.cost
    return not tried.is_mistake and tried.cost < given_away / 2


def losing_move(judgements: Sequence[Judgement], loser: Color) -> Judgement | None:
    """The move that took the loser furthest below an even game, without a later recovery.

    A mistake that the opponent did not punish does not count, and neither does a missed win.
    """
    decisive, worst = None, 0.0
    best_later = -1.0
    for judgement in reversed(judgements):
        if judgement.mover is loser:
            before = expected_result(judgement.best_score)
            damage = min(before, 0) - max(expected_result(judgement.score), best_later)
            if damage > worst:
                decisive, worst = judgement, damage
            best_later = max(best_later, before)
    return decisive


def worst_mistakes(judgements: Sequence[Judgement], decisive: Judgement | None) -> list[Judgement]:
    """The few costliest mistakes and the last oversight, in order; then `decisive`."""
    mistakes = [each for each in judgements if each.is_mistake and each is not decisive]
    worst = sorted(mistakes, key=lambda mistake: mistake.cost)[-_MISTAKES_SHOWN:]
    oversights = [mistake for mistake in mistakes if mistake.is_oversight]
    shown = sorted({*worst, *oversights[-1:]}, key=judgements.index)
    return [*shown, decisive] if decisive else shown
