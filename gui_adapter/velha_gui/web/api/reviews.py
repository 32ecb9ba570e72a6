"""Calls that review a game, and judge a second try at one of its mistakes."""

from velha_gui.coach.analysis import open_coach
from velha_gui.coach.review import commentary, judging
from velha_gui.coach.review.explanations import Review
from velha_gui.coach.review.judging import Judgement, corrects
from velha_gui.coach.scores import chances
from velha_gui.game.library import SavedGame
from velha_gui.game.storage import find_saved
from velha_gui.game.wording import Wording
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Form, PositionForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Move, Score


class ReviewForm(PositionForm):
    """A game of the library, or else the one that leads to a position."""

    name: ShortText | None = None


class Mistake(Form):
    """A judgement from a review. The page sends it back, so that the server need not keep it."""

    move: ShortText
    score: ShortText
    alternative: ShortText
    alternative_score: ShortText


class SecondTry(PositionForm, kw_only=True):
    move: ShortText
    mistake: Mistake


def review(call: Call, form: ReviewForm) -> Json:
    """Reports the game, and then each move as it is judged: the last first."""
    if form.name is None:
        words = PageWording.of(form.position(), call.tr)
    else:
        words = PageWording(SavedGame.of(find_saved(form.name)).state(), call.tr)
    found, game = Review(), responses.game(words)
    call.report({"game": game})
    for judgement in found.fill(open_coach(call.lease), words.state):
        call.report({"judged": _judged(words, found, judgement)})
    judged = [_judged(words, found, judgement) for judgement in found.judgements]
    return {"game": game, "judged": judged, "remark": commentary.closing_remark(words, found)}


def _judged(words: Wording, found: Review, judgement: Judgement) -> Json:
    judged = {
        "ply": judgement.ply_in(words.state.position),
        "side": responses.side(judgement.mover),
        "before": chances(judgement.best_score),
        "after": chances(judgement.score),
        "sign": found.sign(judgement),
    }
    if not ((explanation := found.explanations.get(judgement)) and judgement.alternative):
        return judged
    mistake = {
        "criticism": commentary.criticism(words, found, judgement),
        "explanation": explanation.text(words),
        "advice": commentary.advice(words, judgement),
        "cell": explanation.cell,
        "line": explanation.line,
        "play": responses.pegs(explanation.play),
        "judgement": {
            "move": responses.peg(judgement.move),
            "score": str(judgement.score),
            "alternative": responses.peg(judgement.alternative),
            "alternative_score": str(judgement.alternative_score),
        },
    }
    return judged | {"mistake": mistake}


def retry(call: Call, form: SecondTry) -> Json:
    position, move, sent = form.position(), Move.parse(form.move), form.mistake
    position.landing(move)  # raises if the move is illegal
    mistake = Judgement(
        len(position.beads) // 2 + 1,
        position.turn,
        Move.parse(sent.move),
        Score.parse(sent.score),
        Move.parse(sent.alternative),
        Score.parse(sent.alternative_score),
    )
    tried = judging.retry(open_coach(call.lease), position, mistake, move)
    messages = commentary.second_try(PageWording.of(position, call.tr), tried, mistake)
    return {"isCorrect": corrects(tried, mistake), "words": messages}


CALLS = (review, retry)
