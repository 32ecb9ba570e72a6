"""An analysis as lines of text: every move's score or proved result."""

from velha_gui.coach.analysis import AnalysisSearch
from velha_gui.coach.scores import score_text
from velha_gui.game.wording import Wording
from velha_protocol import Move


def heading(words: Wording) -> str:
    side = words.side(words.state.position.turn)
    return words.tr("{side} to move. Scores are for the side that moves.", side=side)


def rows(words: Wording, search: AnalysisSearch, with_replies: bool = False) -> list[str]:
    """A row for each move, the best first."""
    lines = []
    for score, moves in search.ranking.ranked():
        move, *replies = map(words.move, moves if with_replies else moves[:1])
        worth = f"{score_text(score, words.tr)} {search.ranking.source(moves[0], words.tr)}"
        lines.append(f"{move:<7} {worth:<14} {' '.join(replies)}".rstrip())
    return lines


def conclusion(words: Wording, search: AnalysisSearch, engine_move: Move) -> str:
    best = words.tr("Best move: {move}.", move=words.move(search.ranking.best() or engine_move))
    return f"{best} {search.status(words.tr)}" if search.ranking.is_proved else best
