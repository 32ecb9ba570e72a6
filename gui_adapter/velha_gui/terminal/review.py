"""The review after a game: the score move by move, the move that lost, and what was better."""

from collections.abc import Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Console
from rich.live import Live

from velha_gui.coach.review import commentary
from velha_gui.coach.review.explanations import Review
from velha_gui.coach.review.judging import Judgement
from velha_gui.coach.scores import expected_result, white_score_text
from velha_gui.game.session import Session
from velha_gui.game.wording import Wording
from velha_gui.terminal.drawing.theme import Theme
from velha_protocol import Color


def show(console: Console, theme: Theme, session: Session) -> Review:
    """Have the coach go through the game, and print what it found."""
    state, words, tr, review = session.state, session.words, session.words.tr, Review()
    judgements = review.judgements

    def progress() -> str:
        total = len(state.position.moves) - state.opening
        return tr("Reviewing: {done} of {total} moves", done=len(judgements), total=total)

    with Live(console=console, get_renderable=progress, transient=True):
        list(review.fill(session.coach, state))
    if not judgements:
        console.print(commentary.closing_remark(words, review))
        return review
    first, second = map(words.side, Color)
    legend = tr("The score after each move: + favours {first}, - favours {second}.")
    console.print("\n" + legend.format(first=first, second=second))
    turns = (list(turn) for _number, turn in groupby(judgements, lambda move: move.number))
    rows = [_turn(words, turn, review) for turn in turns]
    console.print(Columns(rows, column_first=True, padding=(0, 3)))
    heights = ((expected_result(judgement.for_white()) + 1) / 2 for judgement in judgements)
    console.print("".join(theme.bars[round(height * (len(theme.bars) - 1))] for height in heights))
    for lesson in commentary.summary(words, review):
        console.print(lesson)
    return review


def _turn(words: Wording, turn: Sequence[Judgement], review: Review) -> str:
    """A row of the score sheet: White's move and Black's."""
    entries = dict.fromkeys(Color, "")
    for judgement in turn:
        sign = review.sign(judgement)
        brief = white_score_text(judgement.for_white(), words.tr)
        entries[judgement.mover] = f"{words.move(judgement.move) + sign:<7}{brief:>6}"
    return f"{turn[0].number:>2}. {entries[Color.WHITE]:<13}  {entries[Color.BLACK]}"
