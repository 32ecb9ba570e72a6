"""`--analyse` in plain text: every peg's score or proved result, as the search deepens."""

from velha_gui.coach.analysis import Study
from velha_gui.coach.scores import score_text
from velha_gui.game import announcements
from velha_gui.game.engines import Loan
from velha_gui.game.state import EngineCommand
from velha_gui.game.wording import Wording
from velha_gui.terminal import plain
from velha_gui.terminal.plain import Plain
from velha_gui.terminal.process import hurried_by_ctrl_c
from velha_protocol import Limit, Move, Position

PIPED_LIMIT = Limit(movetime=5000)
"""The limit when none is given and nobody is there to press Ctrl-C."""


def analyse(
    dialogue: Plain, loan: Loan, position: Position, program: EngineCommand, limit: Limit
) -> None:
    """A row for each depth reached, and the whole ranking at the end."""
    words = Wording.of(position, dialogue.tr)
    if position.is_over:
        dialogue.say("\n".join([plain.board(words), *announcements.result(words)]))
        return
    study = Study(loan, position, program, limit)
    heading = dialogue.tr("{side} to move. Scores are for the side that moves.")
    dialogue.say(heading.format(side=words.side(position.turn)))
    dialogue.say(f"\n{plain.board(words)}\n")

    def tell_best() -> None:
        dialogue.say(
            f"{study.progress(words.tr)}: {' '.join(ranking_rows(words, study)[0].split())}"
        )

    study.on_deeper = tell_best
    with hurried_by_ctrl_c(study):
        move = study.run().move
    if rows := ranking_rows(words, study, with_play=True):
        dialogue.say("\n".join([f"{study.progress(words.tr)}:", "", *rows, ""]))
    dialogue.say(best_move(words, study, move))


def ranking_rows(words: Wording, study: Study, with_play: bool = False) -> list[str]:
    """A row for each move, the best first; `with_play` adds the play expected after it."""
    rows = []
    for score, moves in study.ranking.ranked():
        move, *replies = map(words.move, moves if with_play else moves[:1])
        rows.append(f"{move:<7} {score_text(score, words.tr):<14} {' '.join(replies)}".rstrip())
    return rows


def best_move(words: Wording, study: Study, answer: Move) -> str:
    best = words.tr("Best move: {move}.", move=words.move(study.ranking.best() or answer))
    return f"{best} {words.tr('Every move is proved.')}" if study.ranking.is_proved else best
