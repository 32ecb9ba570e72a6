"""A review as a printed score sheet: the score after each move, a graph, and the mistakes."""

from collections.abc import Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Console
from rich.live import Live

from velha_gui.coach.judge import Judge
from velha_gui.coach.practice.mistakes import keep_mistakes
from velha_gui.coach.review import commentary
from velha_gui.coach.review.judgement import Judgement
from velha_gui.coach.review.review import Review
from velha_gui.coach.scores import expected_result, white_score_text
from velha_gui.game.wording import Wording
from velha_gui.terminal.drawing.theme import Theme
from velha_protocol import Color


def review_game(console: Console, theme: Theme, words: Wording, judge: Judge) -> Review:
    """Have the judge go through the game, and print what it found."""
    state, tr, review = words.state, words.tr, Review(words.state)
    judgements = review.judgements

    def progress() -> str:
        total = len(state.position.moves) - state.opening
        return tr("Reviewing: {done} of {total} moves", done=len(judgements), total=total)

    with Live(console=console, get_renderable=progress, transient=True):
        list(review.fill(judge))
    keep_mistakes(review)
    if not judgements:
        console.print(commentary.closing_remark(words, review))
        return review
    first, second = map(words.side, Color)
    legend = tr("The score after each move: + favours {first}, - favours {second}.")
    console.print("\n" + legend.format(first=first, second=second))
    turns = (list(turn) for _number, turn in groupby(judgements, lambda move: move.number))
    rows = [_row(words, turn, review) for turn in turns]
    console.print(Columns(rows, column_first=True, padding=(0, 3)))
    heights = ((expected_result(each.for_white(each.played.score)) + 1) / 2 for each in judgements)
    console.print("".join(theme.bars[round(height * (len(theme.bars) - 1))] for height in heights))
    for line in commentary.summary(words, review):
        console.print(line)
    return review


def _row(words: Wording, turn: Sequence[Judgement], review: Review) -> str:
    """A row of the score sheet: White's move and Black's."""
    entries = dict.fromkeys(Color, "")
    for judgement in turn:
        sign = review.sign(judgement)
        score = white_score_text(judgement.for_white(judgement.played.score), words.tr)
        entries[judgement.mover] = f"{words.move(judgement.played.move) + sign:<7}{score:>6}"
    return f"{turn[0].number:>2}. {entries[Color.WHITE]:<13}  {entries[Color.BLACK]}"
