"""Putting the moves of a game to the judge."""

from collections.abc import Iterator
from dataclasses import replace

from velha_gui.coach.judge import Choice, Judge
from velha_gui.coach.review.judgement import SHORT, Judgement, moves_to_lose
from velha_gui.coach.scores import score_of_move
from velha_protocol import Move, Position, Score


def judge_game(judge: Judge, end: Position, opening: int) -> Iterator[Judgement]:
    """Judge each move after the opening, from the last to the first.

    Going backwards, a move's score is already known from the position after it. So only the other
    moves need a search, and a proof travels back as far as the play was forced.
    """
    position, score = end.copy(), Score("loss" if end.winner else "draw")
    judge.begin(end)
    if not end.is_over:
        moves = end.legal_moves()
        score = (judge.solve(end, moves) or judge.estimate(end, moves)).score
    while len(position.moves) > opening:
        move = position.pop()
        played = judge.known(position, move) or Choice(move, score_of_move(score))
        judgement = _compared(judge, position, played)
        if judgement.is_mistake:
            judgement = confirmed(judge, position, judgement)
        yield judgement
        score = judgement.best_score


def confirmed(judge: Judge, position: Position, judgement: Judgement) -> Judgement:
    """The same after the solver has seen both moves. It may then be no mistake."""

    def is_wanted(alternative: Choice) -> bool:
        return replace(judgement, alternative=alternative).is_mistake or not judgement.is_mistake

    played, alternative = judgement.played, judgement.alternative
    if alternative and not alternative.score.outcome:
        alternative = judge.advise(position, _others(position, played.move), is_wanted)
    if alternative and is_wanted(alternative):
        played = judge.examine(position, played, for_a_win=True)
    return _with_distances(
        judge, position, replace(judgement, played=played, alternative=alternative)
    )


def second_try(judge: Judge, position: Position, mistake: Judgement, move: Move) -> Judgement:
    """Judge `move` in place of a mistake, against the same alternative."""
    for known in mistake.played, mistake.alternative:
        if known and known.move == move and (known.score.outcome or mistake.is_mistake):
            return replace(mistake, played=known)
    tried = judge.try_out(position, move)
    return replace(mistake, played=_with_distance(judge, position, tried, 2 * SHORT))


def _compared(judge: Judge, position: Position, played: Choice) -> Judgement:
    """The solver tries the other moves only if it has proved this one."""
    judgement = Judgement.of(position, played)
    if played.score.outcome == "win" or not (others := _others(position, played.move)):
        return judgement
    proved = judge.solve(position, others) if played.score.outcome else None
    judgement = replace(judgement, alternative=proved or judge.estimate(position, others))
    return _with_distances(judge, position, judgement)


def _with_distances(judge: Judge, position: Position, judgement: Judgement) -> Judgement:
    """Add the distance to a near loss, which the solver ignores but a player needs."""
    played, alternative = (
        _with_distance(judge, position, judgement.played, SHORT),
        judgement.alternative,
    )
    if alternative and alternative.score.outcome == "loss" and moves_to_lose(played.score) <= SHORT:
        slowest = judge.within(position, _others(position, played.move), 2 * SHORT)
        alternative = slowest if slowest.score.outcome else slowest._replace(score=Score("loss"))
    return replace(judgement, played=played, alternative=alternative)


def _with_distance(judge: Judge, position: Position, choice: Choice, depth: int) -> Choice:
    if choice.score.outcome != "loss":
        return choice
    near = judge.within(position, [choice.move], depth)
    return near if near.score.outcome else choice._replace(score=Score("loss"))


def _others(position: Position, move: Move) -> list[Move]:
    return [other for other in position.legal_moves() if other != move]
