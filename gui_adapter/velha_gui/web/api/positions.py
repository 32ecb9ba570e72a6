"""Calls about one position: what it is, its threats, a hint, and its analysis."""

from time import monotonic

from velha_gui.coach.analysis import ANALYSIS_LIMIT, AnalysisSearch, Variation
from velha_gui.coach.counting import threats_and_count
from velha_gui.coach.review.commentary import hint_text
from velha_gui.coach.scores import chances, chances_text
from velha_gui.coach.threats import Threat, all_threats
from velha_gui.game.retrograde import with_moves
from velha_gui.language import Language
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Form, LongText, PositionForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Game, Position
from velha_protocol.records import pasted_position
from velha_protocol.rules import Cell

_REPORT_SECONDS = 0.15
_MAX_MIRROR_IMAGES = 8  # if more moves have the same estimate, the search is just too shallow


class Pasted(Form):
    text: LongText
    game: ShortText


def position(call: Call, form: PositionForm) -> Json:
    return responses.position(PageWording.of(form.position(), call.tr))


def pasted(call: Call, form: Pasted) -> Json:
    """Read moves, a fen or PGN. They are for `form.game`, unless the text names another board."""
    found = pasted_position(form.text, Game.parse(form.game))
    with_moves(found)  # refuses a board that no game reaches
    return responses.position(PageWording.of(found, call.tr))


def threats(call: Call, form: PositionForm) -> Json:
    words = _unfinished(call, form)
    now = words.state.position
    marks: dict[Cell, Json] = {}
    for threat in all_threats(now):
        mark = _threat_mark(threat, now)
        if marks.setdefault(threat.cell, mark) != mark:
            marks[threat.cell] = {"kind": "threat", "cell": threat.cell, "text": "!!"}
    return {"marks": list(marks.values()), "words": threats_and_count(words)}


def _threat_mark(threat: Threat, now: Position) -> Json:
    """A floating threat shows its level, since that decides what it is worth."""
    mark = {"kind": "threat", "cell": threat.cell, "side": responses.side(threat.side)}
    return mark | {"text": str(threat.level)} if threat.floats_in(now) else mark


def hint(call: Call, form: PositionForm) -> Json:
    words = _unfinished(call, form)
    best = call.judge().hint(words.state.position)
    text = hint_text(words, best, chances_text(best.score, call.tr))
    return {"move": responses.peg(best.move), "words": text}


def analyse(call: Call, form: PositionForm) -> Json:
    """Reports every move's score as the search deepens, until all are proved."""
    now = _unfinished(call, form).state.position
    search = AnalysisSearch(call.lease, now, call.server.options.program, ANALYSIS_LIMIT)
    reported_at = 0.0

    def ranking() -> Json:
        ranked = search.ranking.ranked()
        best = [each for each in ranked if each.score == ranked[0].score]
        if best and not best[0].score.outcome:
            del best[_MAX_MIRROR_IMAGES:]
        moves = [
            _ranked_move(each, rank < len(best), call.tr)
            | {"source": search.ranking.source(each.moves[0], call.tr)}
            for rank, each in enumerate(ranked)
        ]
        return {"moves": moves, "status": search.status(call.tr)}

    def report() -> None:
        """Skip some of the first depths, which come very fast. Report every later one."""
        nonlocal reported_at
        if monotonic() - reported_at > _REPORT_SECONDS or search.seconds > _REPORT_SECONDS:
            call.report(ranking())
            reported_at = monotonic()

    search.on_ranked = report
    search.run()
    return ranking()


def _ranked_move(variation: Variation, is_best: bool, tr: Language) -> Json:
    score = variation.score
    return {
        "play": responses.pegs(variation.moves),
        "isBest": is_best,
        "chances": chances(score),
        "outcome": score.outcome,
        "moves": abs(score.value) if score.kind == "mate" else None,
        "words": chances_text(score, tr),
    }


def _unfinished(call: Call, form: PositionForm) -> PageWording:
    words = PageWording.of(form.position(), call.tr)
    words.state.require_unfinished()
    return words


CALLS = (position, pasted, threats, hint, analyse)
