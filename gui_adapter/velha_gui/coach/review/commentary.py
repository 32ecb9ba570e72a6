"""A review in sentences. They never claim more than the engine has proved."""

from collections.abc import Iterator

from velha_gui.coach.judge import Choice
from velha_gui.coach.review.judgement import Judgement, worst_mistakes
from velha_gui.coach.review.review import Review
from velha_gui.coach.scores import chances_text, score_text, white_score_text
from velha_gui.game.wording import Wording


def summary(words: Wording, review: Review) -> Iterator[str]:
    """The worst few mistakes and then the losing move, each with its reason."""
    for mistake in worst_mistakes(review.judgements, review.decisive):
        yield annotation(words, review, mistake)
        yield " ".join([review.reasons[mistake].text(words), *lost_already(words, review, mistake)])
    if remark := closing_remark(words, review):
        yield remark


def closing_remark(words: Wording, review: Review) -> str:
    """What the review could not find; "" if there is nothing to add."""
    tr, decisive = words.tr, review.decisive
    if not review.judgements:
        return tr("No move was played, so there is nothing to review.")
    if decisive and decisive.played.score.outcome == "loss" and not decisive.lost_the_game:
        return tr("It is not known whether the game was lost before that.")
    if words.state.winner and not decisive:
        return tr("The review finds no move that lost the game.")
    return "" if review.reasons else tr("The review finds no mistakes.")


def criticism(words: Wording, review: Review, mistake: Judgement) -> str:
    """Which move was the mistake, and how bad it was."""
    tr = words.tr
    if mistake not in review.reasons:
        message = tr("The review found no mistake at move {number}: {side} played {move}.")
    elif mistake is not review.decisive:
        message = tr("A mistake at move {number}: {side} played {move}.")
    elif mistake.lost_the_game:
        message = tr("Move {number} lost the game: {side} played {move}.")
    elif mistake.played.score.outcome == "loss":
        message = tr("Move {number} leads to a loss: {side} played {move}.")
    else:
        message = tr("Move {number} cost the most: {side} played {move}.")
    side, move = words.side(mistake.mover), words.move(mistake.played.move)
    return message.format(number=mistake.number, side=side, move=move)


def advice(words: Wording, mistake: Judgement, score: str = "") -> str:
    """The better move, with its winning chances unless `score` gives other words for them."""
    better = mistake.better
    if better.score.outcome == "loss":
        message = words.tr("Every move loses here, but {move} holds out longer.")
    elif better.score.outcome:
        message = words.tr("Better was {move}: {score}.")
    else:
        message = words.tr("{move} looks better: {score}.")
    score = score or chances_text(better.score, words.tr)
    return message.format(move=words.move(better.move), score=score)


def hint_text(words: Wording, hint: Choice, score: str) -> str:
    """`score` is the hint's score in words."""
    move = words.move(hint.move)
    if hint.score.outcome == "loss":
        return words.tr("Every move loses here. Try {move}.", move=move)
    return words.tr("Hint: {move}", move=move) + f", {score}"


def annotation(words: Wording, review: Review, mistake: Judgement) -> str:
    """The criticism and the advice, with the score from White's point of view."""
    score, tr = mistake.for_white(mistake.better.score), words.tr
    text = score_text(score, tr) if score.kind == "draw" else white_score_text(score, tr)
    return f"{criticism(words, review, mistake)} {advice(words, mistake, text)}"


def second_try(words: Wording, tried: Judgement, mistake: Judgement) -> str:
    """What to say when the player tries another move in place of a mistake."""
    tr, (move, score) = words.tr, tried.played
    if move == mistake.played.move:
        message = tr("{move} is the move that was played.")
    elif score.outcome == "loss" and tried.corrects(mistake):
        message = tr("{move} loses too, but holds out longer.")
    elif score.outcome == "loss":
        is_first_loss = mistake.played.score.outcome != "loss"
        message = tr("{move} loses.") if is_first_loss else tr("{move} loses too.")
    elif tried.corrects(mistake):
        message = tr("{move} is a good move: {score}.")
    else:
        message = tr("{move} is not good enough: {score}.")
    return message.format(move=words.move(move), score=chances_text(score, tr))


def lost_already(words: Wording, review: Review, judgement: Judgement) -> list[str]:
    """If every move loses, that is said, with the earlier move to look at."""
    tr, decisive = words.tr, review.decisive
    if judgement.best_score.outcome != "loss":
        return []
    if not (decisive and decisive.mover is judgement.mover and decisive.ply < judgement.ply):
        return [tr("The game was lost already.")]
    return [tr("The game was lost already: look at move {number}.", number=decisive.number)]
