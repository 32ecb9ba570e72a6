"""A review in sentences. They never claim more than the engine has proved."""

from collections.abc import Iterator

from velha_gui.coach.review.explanations import Review, immediate_blunder
from velha_gui.coach.review.judging import Judgement, corrects, worst_mistakes
from velha_gui.coach.scores import chances_text, score_text, white_score_text
from velha_gui.game.wording import Wording


def summary(words: Wording, review: Review) -> Iterator[str]:
    """The worst few mistakes and then the losing move, each with its explanation."""
    for mistake in worst_mistakes(review.judgements, review.decisive):
        yield annotation(words, review, mistake)
        yield review.explanations[mistake].text(words)
    if remark := closing_remark(words, review):
        yield remark


def closing_remark(words: Wording, review: Review) -> str:
    """What the review could not find; "" if there is nothing to add."""
    tr, decisive = words.tr, review.decisive
    if not review.judgements:
        return tr("No move was played, so there is nothing to review.")
    if decisive and decisive.score.outcome == "loss" and not decisive.lost_the_game:
        return tr("It is not known whether the game was lost before that.")
    if words.state.winner and not decisive:
        return tr("The review finds no move that lost the game.")
    return "" if review.explanations else tr("The review finds no mistakes.")


def criticism(words: Wording, review: Review, mistake: Judgement) -> str:
    """Which move was the mistake, and how bad it was."""
    tr = words.tr
    if mistake is not review.decisive:
        message = tr("A mistake at move {number}: {side} played {move}.")
    elif mistake.lost_the_game:
        message = tr("Move {number} lost the game: {side} played {move}.")
    elif mistake.score.outcome == "loss":
        message = tr("Move {number} leads to a loss: {side} played {move}.")
    else:
        message = tr("Move {number} cost the most: {side} played {move}.")
    side, move = words.side(mistake.mover), words.move(mistake.move)
    return message.format(number=mistake.number, side=side, move=move)


def advice(words: Wording, mistake: Judgement, score: str = "") -> str:
    """The better move, with its winning chances unless `score` gives other words for them."""
    if mistake.alternative_score.outcome == "loss":
        message = words.tr("{move} loses too, but holds out longer.")
    elif mistake.alternative_score.outcome:
        message = words.tr("Better was {move}: {score}.")
    else:
        message = words.tr("{move} looks better: {score}.")
    score = score or chances_text(mistake.alternative_score, words.tr)
    return message.format(move=words.move(mistake.alternative or mistake.move), score=score)


def annotation(words: Wording, review: Review, mistake: Judgement) -> str:
    """The criticism and the advice, with the score from White's point of view."""
    score, tr = mistake.for_white(mistake.alternative_score), words.tr
    text = score_text(score, tr) if score.kind == "draw" else white_score_text(score, tr)
    return f"{criticism(words, review, mistake)} {advice(words, mistake, text)}"


def second_try(words: Wording, tried: Judgement, mistake: Judgement) -> list[str]:
    """What to say when the player tries another move in place of a mistake."""
    tr = words.tr
    if tried.move == mistake.move:
        message = tr("{move} is the move that was played.")
    elif not corrects(tried, mistake):
        message = tr("{move} is not good enough: {score}.")
    elif tried.score.outcome == "loss":
        message = tr("{move} loses too, but holds out longer.")
    else:
        message = tr("{move} is a good move: {score}.")
    verdict = message.format(move=words.move(tried.move), score=chances_text(tried.score, tr))
    blunder = immediate_blunder(words.state.position, tried.move)
    return [verdict, blunder.text(words)] if blunder else [verdict]
