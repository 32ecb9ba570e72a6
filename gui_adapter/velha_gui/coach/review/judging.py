"""What each move of a game was worth, and which move lost it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from velha_gui.coach.scores import EVEN, expected_result
from velha_protocol import Color, Engine, Limit, Move, PlayResult, Position, Score
from velha_protocol.rules import winning_moves

LIMIT = Limit(nodes=200_000, movetime=1000)
PROOF_LIMIT = Limit(nodes=1_000_000, movetime=2000)

_MISTAKE = 0.3  # 15 points of the 100 between a lost game and a won one
_SHORT_RUN = 3  # the winner's moves, in a loss that a player should have seen coming
_SOLVER_TRIES = 3
_MISTAKES_TOLD = 3
_WIN_AT_ONCE = Score("mate", 1)


@dataclass(frozen=True)
class Judgement:
    """One move beside the best of the others. The scores are for the side that moved."""

    number: int
    """The turn, counted from 1 as in PGN."""
    mover: Color
    move: Move
    score: Score
    rival: Move | None = None
    rival_score: Score = EVEN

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
        return EVEN if is_open and max(scores).kind == "draw" else max(scores)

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
        return expected_result(self.best_score) - expected_result(self.score)

    @property
    def is_oversight(self) -> bool:
        """Whether it misses a win at once, or walks into a loss, however little that costs."""
        if self.rival_score == _WIN_AT_ONCE:
            return self.score != _WIN_AT_ONCE
        if not self.rival or self.score.outcome != "loss":
            return False
        own, other = _moves_to_lose(self.score), _moves_to_lose(self.rival_score)
        return self.rival_score.outcome != "loss" or (own <= _SHORT_RUN and other >= 2 * own)

    @property
    def is_mistake(self) -> bool:
        """Whether another move was clearly better."""
        return self.cost >= _MISTAKE or self.is_oversight


def _moves_to_lose(score: Score) -> float:
    return -score.value if score.kind == "mate" else math.inf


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
    after = ending if end.is_over else best_of(()).score or EVEN
    while len(position.moves) > opening:
        move = position.pop()
        judgement = Judgement(len(position.beads) // 2 + 1, position.turn, move, _before(after))
        if others := tuple(other for other in position.legal_moves() if other != move):
            best = best_of(others)
            judgement = replace(judgement, rival=best.move, rival_score=best.score or EVEN)
            judgement = _with_distances(engine, position, judgement, others)
        yield judgement
        after = judgement.best_score


def _before(after: Score) -> Score:
    """What a move is worth, from the score of the position that it leaves to the other side."""
    return Score("mate", 1 - after.value) if after.kind == "mate" and after.value < 0 else -after


def _with_distances(
    engine: Engine, position: Position, judgement: Judgement, others: tuple[Move, ...]
) -> Judgement:
    """The solver takes any win or loss for as good as another. A player does not."""
    if wins := winning_moves(position, position.turn):
        if judgement.move in wins:
            return replace(judgement, score=_WIN_AT_ONCE)
        return replace(judgement, rival=wins[0], rival_score=_WIN_AT_ONCE)
    if judgement.best_score.outcome != "loss":
        return judgement
    _, score = _slowest_loss(engine, position, (judgement.move,))
    if _moves_to_lose(score) > _SHORT_RUN:
        return replace(judgement, score=score)
    rival, rival_score = _slowest_loss(engine, position, others)
    return replace(judgement, score=score, rival=rival, rival_score=rival_score)


def _slowest_loss(
    engine: Engine, position: Position, moves: tuple[Move, ...]
) -> tuple[Move, Score]:
    """Of moves that are all proved to lose. Only a loss that is near gets its distance."""
    answer = engine.play(position, replace(LIMIT, depth=2 * _SHORT_RUN, searchmoves=moves))
    return answer.move, answer.score if answer.score and answer.score.outcome else Score("loss")


def retry(engine: Engine, position: Position, mistake: Judgement, move: Move) -> Judgement:
    """Another move in place of a mistake, beside the same better move."""
    if move == mistake.move:
        return mistake
    if move == mistake.rival:
        return replace(mistake, move=move, score=mistake.rival_score)
    if move in winning_moves(position, position.turn):
        return replace(mistake, move=move, score=_WIN_AT_ONCE)
    score = engine.solve(position, replace(PROOF_LIMIT, searchmoves=(move,)), exact=False).score
    if not (score and score.outcome):
        score = engine.play(position, replace(LIMIT, searchmoves=(move,))).score
    elif score.outcome == mistake.rival_score.outcome == "loss":
        _, score = _slowest_loss(engine, position, (move,))
    return replace(mistake, move=move, score=score or EVEN)


def is_mended(tried: Judgement, mistake: Judgement) -> bool:
    """Whether a second try is no mistake itself, and saves most of what the first gave away."""
    given_away = max(mistake.cost, _MISTAKE) if mistake.is_oversight else mistake.cost
    return not tried.is_mistake and tried.cost < given_away / 2


def losing_move(judgements: Sequence[Judgement], loser: Color) -> Judgement | None:
    """The move that took the loser furthest below an even game, for good.

    A slip that the opponent let go lost nothing, and a missed win loses only the win.
    """
    fatal, worst = None, 0.0
    best_later = -1.0
    for judgement in reversed(judgements):
        if judgement.mover is loser:
            before = expected_result(judgement.best_score)
            damage = min(before, 0) - max(expected_result(judgement.score), best_later)
            if damage > worst:
                fatal, worst = judgement, damage
            best_later = max(best_later, before)
    return fatal


def worst_mistakes(judgements: Sequence[Judgement], fatal: Judgement | None) -> list[Judgement]:
    """The few that cost most and the last oversight, in the order of play. Never `fatal`."""
    mistakes = [each for each in judgements if each.is_mistake and each is not fatal]
    worst = sorted(mistakes, key=lambda mistake: mistake.cost)[-_MISTAKES_TOLD:]
    oversights = [mistake for mistake in mistakes if mistake.is_oversight]
    return sorted({*worst, *oversights[-1:]}, key=judgements.index)
