"""Calls that review a game, and judge a second try at one of its mistakes."""

from velha_gui.coach.judge import Choice
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.mistakes import SecondTry, keep_mistakes
from velha_gui.coach.review import commentary
from velha_gui.coach.review.judgement import Judgement
from velha_gui.coach.review.review import Review
from velha_gui.coach.scores import chances
from velha_gui.game.library import SavedGame
from velha_gui.game.storage import find_saved
from velha_gui.game.wording import Wording
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Form, PositionForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Move, Score
from velha_protocol.rules import rewound


class ReviewForm(PositionForm):
    """A game of the library, or else the one that leads to a position."""

    name: ShortText | None = None


class ChoiceForm(Form):
    move: ShortText
    score: ShortText

    def choice(self) -> Choice:
        return Choice(Move.parse(self.move), Score.parse(self.score))


class RetryForm(PositionForm, kw_only=True):
    """The page sends the review's two moves back, so that the server need not keep them."""

    move: ShortText
    played: ChoiceForm
    better: ChoiceForm


def review(call: Call, form: ReviewForm) -> Json:
    """Reports the game, and then each move as it is judged: the last first."""
    if form.name is None:
        words = PageWording.of(form.position(), call.tr)
    else:
        words = PageWording(SavedGame.of(find_saved(form.name)).state(), call.tr)
    found, game = Review(words.state), responses.game(words)
    call.report({"game": game})
    for judgement in found.fill(call.judge()):
        call.report({"judged": _judged(words, found, judgement)})
    keep_mistakes(found)
    judged = [_judged(words, found, judgement) for judgement in found.judgements]
    return {"game": game, "judged": judged, "remark": commentary.closing_remark(words, found)}


def _judged(words: Wording, found: Review, judgement: Judgement) -> Json:
    judged = {
        "ply": judgement.ply,
        "side": responses.side(judgement.mover),
        "before": chances(judgement.best_score),
        "after": chances(judgement.played.score),
        "sign": found.sign(judgement),
    }
    if not (reason := found.reasons.get(judgement)):
        return judged
    advice = commentary.advice(words, judgement)
    mistake = {
        "criticism": commentary.criticism(words, found, judgement),
        "explanation": reason.text(words),
        "advice": " ".join([advice, *commentary.lost_already(words, found, judgement)]),
        "reason": responses.reason(reason, rewound(words.state.position, judgement.ply)),
        "played": _choice(judgement.played),
        "better": _choice(judgement.better),
    }
    return judged | {"mistake": mistake}


def _choice(choice: Choice) -> Json:
    return {"move": responses.peg(choice.move), "score": str(choice.score)}


def retry(call: Call, form: RetryForm) -> Json:
    position = form.position()
    mistake = SecondTry(position, form.played.choice(), form.better.choice())
    attempt = Attempt(mistake, call.judge(), PageWording.of(position, call.tr))
    return responses.answer(attempt, Move.parse(form.move))


CALLS = (review, retry)
