"""Calls that review a game, and judge a second try at one of its mistakes."""

from velha_gui.coach.review import commentary, judging
from velha_gui.coach.review.explanations import Review
from velha_gui.coach.review.judging import Judgement, is_mended
from velha_gui.coach.scores import chances
from velha_gui.game.library import Entry
from velha_gui.game.opponent import open_coach
from velha_gui.game.storage import find_saved
from velha_gui.game.wording import Wording
from velha_gui.web import forms
from velha_gui.web.calls import Call, Json
from velha_gui.web.forms import Form, PageWording, Place, Word
from velha_protocol import Color, Move, Score


class Subject(Place):
    """A game of the library, or else the one that leads to a position."""

    name: Word | None = None


class Verdict(Form):
    """What a review found of a mistake. The page hands it back, so the server need not keep it."""

    move: Word
    score: Word
    rival: Word
    rival_score: Word


class SecondTry(Place):
    move: Word
    mistake: Verdict


def review(call: Call, asked: Subject) -> Json:
    """Reports the game, and then each move as it is judged: the last first."""
    if asked.name is None:
        words = PageWording.of(asked.position(), call.tr)
    else:
        words = PageWording(Entry.of(find_saved(asked.name)).state(), call.tr)
    state, found = words.state, Review()
    game = forms.facts(words) | {
        "players": [words.player(color) for color in Color],
        "people": list(map(forms.side, state.people)),
        "opening": state.opening,
    }
    call.report({"game": game})
    for judgement in found.fill(open_coach(call.loan), state):
        call.report({"judged": _judged(words, found, judgement)})
    judged = [_judged(words, found, judgement) for judgement in found.judgements]
    return {"game": game, "judged": judged, "remark": commentary.closing_remark(words, found)}


def _judged(words: Wording, found: Review, judgement: Judgement) -> Json:
    end = words.state.position
    judged = {
        "ply": judgement.beads - len(end.beads) + len(end.moves),
        "side": forms.side(judgement.mover),
        "before": chances(judgement.best_score),
        "after": chances(judgement.score),
        "sign": found.sign(judgement),
    }
    if not ((reason := found.explanations.get(judgement)) and judgement.rival):
        return judged
    verdict = Verdict(
        move=forms.peg(judgement.move),
        score=str(judgement.score),
        rival=forms.peg(judgement.rival),
        rival_score=str(judgement.rival_score),
    )
    mistake = {
        "blame": commentary.criticism(words, found, judgement),
        "reason": reason.text(words),
        "advice": commentary.advice(words, judgement),
        "cell": reason.cell,
        "line": reason.line,
        "play": forms.pegs(reason.play),
        "verdict": verdict.model_dump(),
    }
    return judged | {"mistake": mistake}


def retry(call: Call, asked: SecondTry) -> Json:
    position, move, was = asked.position(), Move.parse(asked.move), asked.mistake
    position.landing(move)
    mistake = Judgement(
        len(position.beads) // 2 + 1,
        position.turn,
        Move.parse(was.move),
        Score.parse(was.score),
        Move.parse(was.rival),
        Score.parse(was.rival_score),
    )
    tried = judging.retry(open_coach(call.loan), position, mistake, move)
    said = commentary.second_try(PageWording.of(position, call.tr), tried, mistake)
    return {"mended": is_mended(tried, mistake), "words": said}


CALLS = (review, retry)
