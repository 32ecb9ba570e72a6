"""A position with the cells that a picture should point out."""

from dataclasses import dataclass, field

from velha_gui.terminal.drawing.canvas import Canvas
from velha_gui.terminal.drawing.theme import Glyph, Mark, Theme
from velha_protocol import Color, Move, Position
from velha_protocol.rules import Cell, winning_cells


@dataclass
class Scene:
    position: Position
    marks: dict[Cell, Mark] = field(default_factory=dict)
    ghosts: dict[Cell, list[Color]] = field(default_factory=dict)
    """Empty cells where a bead is previewed, with its colour. Both sides may threaten one cell."""

    @classmethod
    def of(cls, position: Position, hint: Move | None = None) -> "Scene":
        """A scene that marks the last move, the winning line and a hint."""
        scene = cls(position.copy(), dict.fromkeys(position.winning_line or (), Mark.LINE))
        if position.moves:
            last = position.moves[-1]
            scene.marks.setdefault((last.x, last.y, len(position.peg(last))), Mark.LAST_MOVE)
        if hint:
            scene.marks[position.landing(hint)] = Mark.HINT
        return scene

    def with_threats(self) -> "Scene":
        ghosts: dict[Cell, list[Color]] = {}
        for color in Color:
            for cell in winning_cells(self.position, color):
                ghosts.setdefault(cell, []).append(color)
        return Scene(self.position, dict.fromkeys(ghosts, Mark.THREAT) | self.marks, ghosts)

    def with_picked(self, peg: Move | None) -> "Scene":
        """The same, with the mover's bead shown where it would land on a picked peg."""
        if peg is None or peg not in self.position.legal_moves():
            return self
        cell = self.position.landing(peg)
        marks, ghosts = self.marks | {cell: Mark.PICKED}, self.ghosts | {cell: [self.position.turn]}
        return Scene(self.position, marks, ghosts)

    def point_at(self, threat: Cell) -> None:
        if threat not in self.position.beads:
            self.marks[threat] = Mark.THREAT

    @property
    def levels_in_use(self) -> set[int]:
        return {level for _, _, level in (*self.position.beads, *self.marks)}

    @property
    def focus(self) -> int:
        """The level that matters most: a picked peg's, the hint's, or else the last move's."""
        wanted = (Mark.PICKED, Mark.HINT)
        pointed = [cell[2] for each in wanted for cell, mark in self.marks.items() if mark is each]
        last_move = [len(self.position.peg(move)) for move in self.position.moves[-1:]]
        return [*pointed, *last_move, 1][0]

    def paint(
        self, canvas: Canvas, row: int, centre: int, cell: Cell, theme: Theme, on_peg: bool = False
    ) -> None:
        """Draw one cell around the column `centre`, with its mark on either side."""
        glyph = self._glyph(cell, theme, on_peg)
        left = centre - len(glyph.text) // 2
        canvas.write(row, left, *glyph)
        canvas.register_cell(row, centre, cell)
        if mark := self.marks.get(cell):
            before, after, style = mark.value
            if background := theme.highlights.get(mark):
                canvas.fill(row, left - 1, len(glyph.text) + 2, background)
                style = ""
            canvas.write(row, left - 1, before, style)
            canvas.write(row, left + len(glyph.text), after, style)

    def _glyph(self, cell: Cell, theme: Theme, on_peg: bool) -> Glyph:
        if color := self.position.beads.get(cell):
            return (theme.discs if on_peg else theme.beads)[color]
        if sides := self.ghosts.get(cell):
            return theme.beads[sides[0]] if len(sides) == 1 else Glyph("!")
        return theme.peg if on_peg else theme.empty
