"""The rules of a board, in a few sentences and a picture of each kind of line."""

from typing import NamedTuple

from velha_gui.game.wording import Wording
from velha_gui.language import N_, Language
from velha_protocol import Color, Game
from velha_protocol.rules import Cell, Line, lines_through

# By the number of ways that a line moves across the board, and whether it rises.
_KINDS = {
    (1, False): N_("Along a row"),
    (0, True): N_("Up a peg"),
    (2, False): N_("Along a diagonal"),
    (1, True): N_("Up a staircase"),
    (2, True): N_("Through the middle"),
}


class Picture(NamedTuple):
    title: str
    line: Line

    @property
    def beads(self) -> dict[Cell, Color]:
        """White's line, on the black beads that hold it up."""
        under = ((x, y, level) for x, y, top in self.line for level in range(1, top))
        return dict.fromkeys(under, Color.BLACK) | dict.fromkeys(self.line, Color.WHITE)


def rules_text(words: Wording) -> list[str]:
    game, tr = words.state.position.game, words.tr
    draw = tr("If the board fills up before that, the game is a draw.")
    if words.is_classic:
        turns = tr("The players take turns to mark a free cell, one with X and one with 0.")
        return [turns, tr("Three of your own marks in a straight line win.") + f" {draw}"]
    if game.height == 1:
        move = tr("A move puts one bead of your colour on a free cell.")
    else:
        move = tr("A move drops one bead of your colour on a peg, where it falls as far as it can.")
        move += " " + tr("A peg holds {height} beads.", height=game.height)
    win = tr(
        "You win with {k} beads of your own colour, side by side in a straight line.", k=game.k
    )
    turns = tr("White and Black take turns, and White starts.")
    return [f"{turns} {move}", f"{win} {draw}"]


def pictures(game: Game, tr: Language) -> list[Picture]:
    """One for each kind of line that fits on the board. They begin at the front right corner.

    From there, a line that rises looks steep on the page.
    """
    found: dict[tuple[int, bool], Line] = {}
    for line in lines_through(game, (game.width, game.length, 1)):
        (x, y, level), (far_x, far_y, far_level) = line[0], line[-1]
        kind = (x != far_x) + (y != far_y), level != far_level
        if kind not in found or y == far_y:  # the front row is the easiest to see
            found[kind] = line
    return [Picture(tr(title), found[kind]) for kind, title in _KINDS.items() if kind in found]
