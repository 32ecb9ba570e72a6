"""`--analyse`: every peg's score or proved result, as the search deepens."""

from contextlib import ExitStack

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.live import Live

from velha_gui.game.analysis import Study
from velha_gui.game.setup import Wishes, find_game
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_gui.game.wording import Wording
from velha_gui.play import plain
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.drawing import layout
from velha_gui.play.drawing.canvas import Canvas
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.process import hurried_by_ctrl_c
from velha_gui.play.screen import Screen
from velha_protocol import Color, Limit, Move

PIPED_LIMIT = Limit(movetime=5000)
"""The limit when none is given and nobody is there to press Ctrl-C."""

_PANEL_COLUMNS = 30


def analyse(stack: ExitStack, dialogue: Dialogue, wishes: Wishes) -> None:
    """Show the position and rank its moves, until all are proved, Ctrl-C, or the limit."""
    tr, origin = dialogue.tr, find_game(wishes, dialogue.tr)
    for news in origin.news:
        dialogue.say(news)
    position = origin.state.position
    words = Wording(GameState(position, dict.fromkeys(Color)), tr)
    if position.is_over:
        dialogue.say("\n".join([plain.board(words), *words.verdict()]))
        return
    usual_limit = Limit(infinite=True) if isinstance(dialogue, Screen) else PIPED_LIMIT
    limit = wishes.strengths[0].limit if wishes.strengths else usual_limit
    study = Study(stack, position, (*wishes.programs, OUR_ENGINE)[0], limit)
    heading = tr("{side} to move. Scores are for the side that moves.")
    dialogue.say(heading.format(side=words.side(position.turn)))
    with hurried_by_ctrl_c(study):
        if isinstance(dialogue, Screen):
            move = _on_screen(dialogue, words, study)
        else:
            move = _in_plain_text(dialogue, words, study)
    best = tr("Best move: {move}.", move=words.move(study.ranking.best() or move))
    dialogue.say(best + " " + tr("Every move is proved.") if study.ranking.is_proved else best)


def _rows(words: Wording, study: Study, with_play: bool = False) -> list[str]:
    """A row for each move, the best first; `with_play` adds the play expected after it."""
    rows = []
    for score, moves in study.ranking.ranked():
        move, *replies = map(words.move, moves if with_play else moves[:1])
        rows.append(f"{move:<7} {words.score(score):<14} {' '.join(replies)}".rstrip())
    return rows


def _in_plain_text(dialogue: Dialogue, words: Wording, study: Study) -> Move:
    """A row for each depth reached, and the whole ranking at the end."""
    dialogue.say(f"\n{plain.board(words)}\n")

    def tell_best() -> None:
        dialogue.say(f"{words.progress(study)}: {' '.join(_rows(words, study)[0].split())}")

    study.on_deeper = tell_best
    move = study.run().move
    if rows := _rows(words, study, with_play=True):
        dialogue.say("\n".join([f"{words.progress(study)}:", "", *rows, ""]))
    return move


def _on_screen(screen: Screen, words: Wording, study: Study) -> Move:
    """The ranking beside the pegs if there is room, and else under the board."""
    position, theme, console = words.state.position, screen.theme, screen.console
    columns = console.width - _PANEL_COLUMNS
    pegs = layout.pegs_within(Scene.of(position), theme, columns, screen.board_rows)
    is_beside = pegs is not None and len(position.legal_moves()) <= pegs.height
    if not is_beside:
        console.print(screen.board(words, Scene.of(position), rows_below=console.height // 3))
    searching = True

    def picture() -> RenderableType:
        status = f"{words.progress(study)}. " + (words.tr("Ctrl-C to stop.") if searching else "")
        rows, scene = _rows(words, study), Scene.of(position, hint=study.ranking.best())
        if is_beside and (pegs := layout.pegs_within(scene, theme, columns, screen.board_rows)):
            panel = Canvas(_PANEL_COLUMNS, len(position.legal_moves()), theme.backdrop)
            for row, text in enumerate(rows):
                panel.write(row, 4, text)
            return Group(layout.beside(pegs, panel, theme).text(), status)
        return Group(status, Columns(rows, column_first=True, padding=(0, 5)))

    with Live(console=console, get_renderable=picture, vertical_overflow="crop"):
        move = study.run().move
        searching = False
    return move
