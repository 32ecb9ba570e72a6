"""An engine's score as a player reads it: as winning chances, or in words."""

import math

from velha_gui.language import Language
from velha_protocol import Score

EVEN = Score("cp", 0)
_CP_FOR_LOG_ODDS = 254  # the network's scale: with this lead, a side wins e games for each loss


def expected_result(score: Score) -> float:
    """From -1 for a loss to 1 for a win. Only a proved result gives exactly -1 or 1."""
    if score.outcome:
        return {"win": 1.0, "draw": 0.0, "loss": -1.0}[score.outcome]
    return 0.99 * math.tanh(score.value / _CP_FOR_LOG_ODDS / 2)


def score_of_move(after: Score) -> Score:
    """What a move is worth, from the score of the position that it leaves to the other side."""
    return Score("mate", 1 - after.value) if after.kind == "mate" and after.value < 0 else -after


def chances(score: Score) -> int:
    """The expected points in percent. Only a proved result gives 0 or 100."""
    percent = round(50 + 50 * expected_result(score))
    return percent if score.outcome else min(max(percent, 1), 99)


def score_text(score: Score, tr: Language) -> str:
    """For the side that moves: `wins in 3`, `draws` or `+25`."""
    if score.kind == "mate":
        message = tr("wins in {moves}") if score.value > 0 else tr("loses in {moves}")
        return message.format(moves=abs(score.value))
    proofs = {"win": tr("wins"), "loss": tr("loses"), "draw": tr("draws")}
    return proofs.get(score.kind, f"{score.value:+d}")


def chances_text(score: Score, tr: Language) -> str:
    """Like `score_text`, but an estimate is given as a percentage."""
    return score_text(score, tr) if score.outcome else f"{chances(score)}%"


def white_score_text(score: Score, tr: Language) -> str:
    """For a score from White's point of view: `+win`, `-win`, `draw` or `+25`."""
    proofs = {"win": "+" + tr("win"), "loss": "-" + tr("win"), "draw": tr("draw")}
    return proofs[score.outcome] if score.outcome else f"{score.value:+d}"
