"""What a board is drawn with. Marks differ in shape, so that none depends on colour."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from velha_gui.language import N_, Language
from velha_protocol import Color


class Mark(enum.Enum):
    """Why a cell stands out: the characters on its left and right, and their colour."""

    LAST_MOVE = ("[", "]", "bold bright_red")
    LINE = ("*", "*", "bold bright_green")
    HINT = (">", "<", "bold bright_cyan")
    THREAT = ("!", "!", "bold bright_magenta")
    PICKED = ("(", ")", "bold bright_yellow")


class Glyph(NamedTuple):
    """Some characters and their style."""

    text: str
    style: str = ""


@dataclass(frozen=True)
class Theme:
    """The characters and colours of everything on a board."""

    beads: Mapping[Color, Glyph]
    """A bead in a grid or in a sentence: one character."""
    discs: Mapping[Color, Glyph]
    """A bead on its peg: one character or three."""
    empty: Glyph
    peg: Glyph
    left_edge: Glyph
    right_edge: Glyph
    front_edge: Glyph
    bars: str
    """The bars of a graph, from the lowest to the highest."""
    peg_label: str = "dim"
    backdrop: str = ""
    wood: str = ""
    highlights: Mapping[Mark, str] = field(default_factory=dict)
    """The background of a marked cell."""
    level_title: str = N_("level {level}")

    def translated(self, tr: Language) -> "Theme":
        return replace(self, level_title=tr(self.level_title))


_LETTERS = {Color.WHITE: Glyph("O", "bold"), Color.BLACK: Glyph("X", "bold bright_blue")}
ASCII = Theme(
    beads=_LETTERS,
    discs=_LETTERS,
    empty=Glyph(".", "dim"),
    peg=Glyph("|", "dim"),
    left_edge=Glyph("/", "dim"),
    right_edge=Glyph("/", "dim"),
    front_edge=Glyph("-", "dim"),
    bars="_.,-~=*#",
)

_CIRCLES = {Color.WHITE: Glyph("○", "bold"), Color.BLACK: Glyph("●", "bright_blue")}
UNICODE = Theme(
    beads=_CIRCLES,
    discs=_CIRCLES,
    empty=Glyph("·", "dim"),
    peg=Glyph("│", "dim"),
    left_edge=Glyph("\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}", "dim"),
    right_edge=Glyph("\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}", "dim"),
    front_edge=Glyph("‾", "dim"),
    bars="▁▂▃▄▅▆▇█",
)

# The board brings its own background, so that white and black beads both show on it, whether
# the terminal is dark or light.
_WHITE, _BLACK, _WOOD, _DARK_WOOD = "color(231)", "color(16)", "color(137)", "color(94)"
PAINTED = replace(
    UNICODE,
    beads={Color.WHITE: Glyph("○", f"bold {_WHITE}"), Color.BLACK: Glyph("●", _BLACK)},
    discs={Color.WHITE: Glyph("▆▆▆", _WHITE), Color.BLACK: Glyph("▆▆▆", _BLACK)},
    empty=Glyph("·", _DARK_WOOD),
    peg=Glyph("│", "color(187)"),
    left_edge=Glyph("▟", _WOOD),
    right_edge=Glyph("▛", _WOOD),
    front_edge=Glyph("▀", _DARK_WOOD),
    peg_label="color(52)",
    backdrop="color(255) on color(23)",
    wood=f"on {_WOOD}",
    highlights={
        Mark.LAST_MOVE: "on color(166)",
        Mark.LINE: "on color(34)",
        Mark.HINT: "on color(32)",
        Mark.THREAT: "on color(162)",
        Mark.PICKED: "on color(99)",
    },
)
