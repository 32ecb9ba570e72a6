"""`--analyse`: every peg's score or proved result, as the search deepens."""

from contextlib import ExitStack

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
from velha_gui.play.screen import Screen
from velha_gui.play.sitting import Program, Sitting
from velha_protocol import Engine, Info, Limit, Move, Position, Score

PIPED_LIMIT = Limit(movetime=5000)
"""The limit when none is given and nobody is there to press Ctrl-C."""

_PANEL_COLUMNS = 30
_MOVES_OF_A_LINE = 8


class Ranking:
    """The latest word on each move. It ends the search once every move is proved."""

    def __init__(self, position: Position, engine: Engine) -> None:
        self.progress = Progress()
        self._position = position
        self._engine = engine
        self._moves = set(position.legal_moves())
        self._lines: dict[Move, tuple[Score, Info]] = {}

    @property
    def is_proved(self) -> bool:
        """Whether the result of every move is known."""
        return sum(bool(score.outcome) for score, _info in self._lines.values()) == len(self._moves)

    def note(self, info: Info) -> None:
        """Take in a report."""
        self.progress.note(info)
        if info.score and info.pv and info.pv[0] in self._moves:
            # A new dictionary, since the screen's thread may be reading the old one.
            self._lines = {**self._lines, info.pv[0]: (info.score, info)}
            if self.is_proved:
                self._engine.stop()

    def best(self) -> Move | None:
        """The move at the top, once there is one."""
        return next((info.pv[0] for _score, info in self._ranked()), None)

    def rows(self, with_lines: bool = False) -> list[str]:
        """A row for each move, the best first; `with_lines` adds the play expected after it."""
        game, rows = self._position.game, []
        for score, info in self._ranked():
            line = [wording.move(game, m) for m in info.pv[:_MOVES_OF_A_LINE] if m in self._moves]
            row = f"{line[0]:<7} {wording.score(score):<14}"
            rows.append((f"{row} {' '.join(line[1:])}" if with_lines else row).rstrip())
        return rows

    def _ranked(self) -> list[tuple[Score, Info]]:
        in_reading_order = sorted(self._lines.values(), key=lambda line: line[1].pv[0][::-1])
        return sorted(in_reading_order, key=lambda line: line[0], reverse=True)


def analyse(
    stack: ExitStack, dialogue: Dialogue, sitting: Sitting, program: Program, limit: Limit | None
) -> None:
    """Show the position and rank its moves, until all are proved, Ctrl-C, or the limit."""
    position = sitting.position
    if position.is_over:
        dialogue.say("\n".join([plain.board(sitting), *wording.verdict(sitting)]))
        return
    engine = open_engine(stack, program, {"MultiPV": len(position.legal_moves()), "Book": "false"})
    ranking = Ranking(position, engine)
    heading = _("{side} to move. Scores are for the side that moves.")
    dialogue.say(heading.format(side=wording.side(sitting, position.turn)))
    if isinstance(dialogue, Screen):
        move = _on_screen(dialogue, sitting, engine, limit or Limit(infinite=True), ranking)
    else:
        move = _in_lines(dialogue, sitting, engine, limit or PIPED_LIMIT, ranking)
    best = _("Best move: {move}.").format(move=wording.move(position.game, ranking.best() or move))
    dialogue.say(best + " " + _("Every move is proved.") if ranking.is_proved else best)


def _in_lines(
    dialogue: Dialogue, sitting: Sitting, engine: Engine, limit: Limit, ranking: Ranking
) -> Move:
    """A line for each depth reached, and the whole ranking at the end."""
    dialogue.say(f"\n{plain.board(sitting)}\n")

    def report(info: Info) -> None:
        is_deeper = info.depth > ranking.progress.info.depth
        if is_deeper and ranking.best():
            dialogue.say(f"{ranking.progress}: {' '.join(ranking.rows()[0].split())}")
        ranking.note(info)

    move = search(engine, sitting.position, limit, report).move
    dialogue.say("\n".join([f"{ranking.progress}:", "", *ranking.rows(with_lines=True), ""]))
    return move


def _on_screen(
    screen: Screen, sitting: Sitting, engine: Engine, limit: Limit, ranking: Ranking
) -> Move:
    """The ranking beside the pegs if there is room, and else under the board."""
    position, theme, console = sitting.position, screen.theme, screen.console
    columns = console.width - _PANEL_COLUMNS
    pegs = layout.pegs_within(Scene.of(position), theme, columns, screen.board_rows)
    is_beside = pegs is not None and len(position.legal_moves()) <= pegs.height
    if not is_beside:
        console.print(screen.board(sitting, Scene.of(position), rows_below=console.height // 3))
    searching = True

    def picture() -> RenderableType:
        status = f"{ranking.progress}. " + (_("Ctrl-C to stop.") if searching else "")
        scene = Scene.of(position, hint=ranking.best())
        if is_beside and (pegs := layout.pegs_within(scene, theme, columns, screen.board_rows)):
            panel = Canvas(_PANEL_COLUMNS, len(position.legal_moves()), theme.backdrop)
            for row, text in enumerate(ranking.rows()):
                panel.write(row, 4, text)
            return Group(layout.beside(pegs, panel, theme).text(), status)
        return Group(Columns(ranking.rows(), column_first=True, padding=(0, 5)), status)

    with Live(console=console, get_renderable=picture, vertical_overflow="crop"):
        move = search(engine, position, limit, ranking.note).move
        searching = False
    return move
