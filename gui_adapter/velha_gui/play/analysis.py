"""`--analyse`: every peg's score or proved result, as the search deepens."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.live import Live

from velha_gui.play import plain, wording
from velha_gui.play.computer import Progress, open_engine, search
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.drawing import layout
from velha_gui.play.drawing.canvas import Canvas
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.language import _
from velha_gui.play.ranking import Ranking
from velha_gui.play.screen import Screen
from velha_gui.play.sitting import OUR_ENGINE, Program, Sitting
from velha_protocol import Info, Limit, Move, Position

PIPED_LIMIT = Limit(movetime=5000)
"""The limit when none is given and nobody is there to press Ctrl-C."""

_PANEL_COLUMNS = 30


class _Study:
    """A search of every move, which ends early once all are proved."""

    def __init__(
        self, stack: ExitStack, position: Position, program: Program, limit: Limit
    ) -> None:
        self.ranking = Ranking(position)
        if program == OUR_ENGINE:  # another engine need not know `searchmoves`
            limit = replace(limit, searchmoves=self.ranking.distinct_moves())
        lines = len(limit.searchmoves or position.legal_moves())
        self._engine = open_engine(stack, program, {"MultiPV": lines, "Book": "false"})
        self._position, self._limit = position, limit
        self.progress = Progress()

    def run(self, depth_done: Callable[[], None] = lambda: None) -> Move:
        """Search, and return the best move. `depth_done` is called as each new depth begins."""

        def note(info: Info) -> None:
            if info.depth > self.progress.info.depth and self.ranking.best():
                depth_done()
            self.progress.note(info)
            self.ranking.note(info)
            if self.ranking.is_proved:
                self._engine.stop()

        answer = search(self._engine, self._position, self._limit, note)
        return self.ranking.best() or answer.move


def analyse(
    stack: ExitStack, dialogue: Dialogue, sitting: Sitting, program: Program, limit: Limit | None
) -> None:
    """Show the position and rank its moves, until all are proved, Ctrl-C, or the limit."""
    position = sitting.position
    if position.is_over:
        dialogue.say("\n".join([plain.board(sitting), *wording.verdict(sitting)]))
        return
    usual_limit = Limit(infinite=True) if isinstance(dialogue, Screen) else PIPED_LIMIT
    study = _Study(stack, position, program, limit or usual_limit)
    heading = _("{side} to move. Scores are for the side that moves.")
    dialogue.say(heading.format(side=wording.side(sitting, position.turn)))
    if isinstance(dialogue, Screen):
        move = _on_screen(dialogue, sitting, study)
    else:
        move = _in_lines(dialogue, sitting, study)
    best = _("Best move: {move}.").format(move=wording.move(position.game, move))
    dialogue.say(best + " " + _("Every move is proved.") if study.ranking.is_proved else best)


def _in_lines(dialogue: Dialogue, sitting: Sitting, study: _Study) -> Move:
    """A line for each depth reached, and the whole ranking at the end."""
    dialogue.say(f"\n{plain.board(sitting)}\n")

    def tell_best() -> None:
        dialogue.say(f"{study.progress}: {' '.join(study.ranking.rows()[0].split())}")

    move = study.run(tell_best)
    if rows := study.ranking.rows(with_lines=True):
        dialogue.say("\n".join([f"{study.progress}:", "", *rows, ""]))
    return move


def _on_screen(screen: Screen, sitting: Sitting, study: _Study) -> Move:
    """The ranking beside the pegs if there is room, and else under the board."""
    position, theme, console = sitting.position, screen.theme, screen.console
    columns = console.width - _PANEL_COLUMNS
    pegs = layout.pegs_within(Scene.of(position), theme, columns, screen.board_rows)
    is_beside = pegs is not None and len(position.legal_moves()) <= pegs.height
    if not is_beside:
        console.print(screen.board(sitting, Scene.of(position), rows_below=console.height // 3))
    searching = True

    def picture() -> RenderableType:
        status = f"{study.progress}. " + (_("Ctrl-C to stop.") if searching else "")
        rows, scene = study.ranking.rows(), Scene.of(position, hint=study.ranking.best())
        if is_beside and (pegs := layout.pegs_within(scene, theme, columns, screen.board_rows)):
            panel = Canvas(_PANEL_COLUMNS, len(position.legal_moves()), theme.backdrop)
            for row, text in enumerate(rows):
                panel.write(row, 4, text)
            return Group(layout.beside(pegs, panel, theme).text(), status)
        return Group(status, Columns(rows, column_first=True, padding=(0, 5)))

    with Live(console=console, get_renderable=picture, vertical_overflow="crop"):
        move = study.run()
        searching = False
    return move
