"""Calls about one position: what it is, its threats, a hint, and its analysis."""

from time import monotonic

from velha_gui.coach.analysis import LONG_LOOK, Study
from velha_gui.coach.scores import chances_text
from velha_gui.game import announcements
from velha_gui.game.session import Session
from velha_gui.language import Refusal
from velha_gui.web import forms
from velha_gui.web.calls import Call, Json
from velha_gui.web.forms import Form, LongText, PageWording, Place, Word
from velha_protocol import Color, Game, Position
from velha_protocol.records import pasted_position
from velha_protocol.rules import winning_cells

_REPORT_SECONDS = 0.15
_MOST_MIRROR_IMAGES = 8  # more equal estimates than that only mean that the search sees little


class Typed(Form):
    text: LongText
    game: Word


def position(call: Call, asked: Place) -> Json:
    return forms.facts(PageWording.of(asked.position(), call.tr))


def typed(call: Call, asked: Typed) -> Json:
    """Moves, a fen or PGN, for the board that is on show unless the text names another."""
    return forms.facts(PageWording.of(pasted_position(asked.text, Game.parse(asked.game)), call.tr))


def threats(call: Call, asked: Place) -> Json:
    now = _open_position(asked)
    cells = [(cell, color) for color in Color for cell in winning_cells(now, color)]
    return {
        "marks": [{"kind": "threat", "cell": cell, "side": forms.side(c)} for cell, c in cells],
        "words": announcements.threats(PageWording.of(now, call.tr)),
    }


def hint(call: Call, asked: Place) -> Json:
    words = PageWording.of(asked.position(), call.tr)
    answer = Session(call.loan, words.state, call.tr).hint_search().run()
    said = call.tr("Hint: {move}", move=words.move(answer.move))
    return {
        "move": forms.peg(answer.move),
        "words": f"{said} · {chances_text(answer.score, words.tr)}" if answer.score else said,
    }


def analyse(call: Call, asked: Place) -> Json:
    """Reports every move's score as the search deepens, until all are proved."""
    words = PageWording.of(_open_position(asked), call.tr)
    study = Study(call.loan, words.state.position, call.site.wishes.program, LONG_LOOK)
    reported = 0.0

    def ranking() -> Json:
        ranked = study.ranking.ranked()
        best = [each for each in ranked if each.score == ranked[0].score]
        if best and not best[0].score.outcome:
            del best[_MOST_MIRROR_IMAGES:]
        moves = [
            {"play": forms.pegs(play), "isBest": rank < len(best), **forms.outlook(words, score)}
            for rank, (score, play) in enumerate(ranked)
        ]
        is_proved = study.ranking.is_proved
        status = call.tr("Every move is proved.") if is_proved else study.progress(words.tr)
        return {"moves": moves, "status": status}

    def report() -> None:
        """The first depths flash by; each later one may be the last for a long while."""
        nonlocal reported
        if monotonic() - reported > _REPORT_SECONDS or study.seconds > _REPORT_SECONDS:
            call.report(ranking())
            reported = monotonic()

    study.on_ranked = report
    study.run()
    return ranking()


def _open_position(asked: Place) -> Position:
    if (now := asked.position()).is_over:
        raise Refusal("The game is over.")
    return now


CALLS = (position, typed, threats, hint, analyse)
