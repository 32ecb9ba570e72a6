"""Families of features: those that differ only in where they lie on their level.

Training keeps a row of weights for each family, and adds each feature's own row to it. So what is
learned about one line serves every line like it, which matters most on a large board.
"""

import torch
from torch import Tensor

from velha_engine.kernel.board.geometry import Geometry
from velha_engine.kernel.board.wide_board import Board
from velha_engine.kernel.eval.features import Features
from velha_protocol import Game


class FamilyRows:
    """The first layer's rows, as the two parts that training changes."""

    def __init__(self, rows: Tensor, families: Tensor) -> None:
        self._rows, self._families = rows.detach(), families
        sizes = families.bincount()[:, None]
        self.shared = (
            torch.zeros(len(sizes), rows.shape[1]).index_add(0, families, self._rows) / sizes
        )
        self.own = self._rows - self.shared[families]
        self.own.grad, self.shared.grad = torch.zeros_like(self.own), torch.zeros_like(self.shared)

    def share_gradients(self) -> None:
        """A family's gradient is the sum of its features'."""
        assert self.shared.grad is not None and self.own.grad is not None
        self.shared.grad.index_add_(0, self._families, self.own.grad)

    def update_rows(self) -> None:
        torch.add(self.own, self.shared[self._families], out=self._rows)


def feature_families(game: Game) -> Tensor:
    """The number of each feature's family. A peg's feature is alone in its own."""
    geometry = Geometry(game.width, game.length, game.height, game.k)
    features = Features(Board(geometry))  # type: ignore[arg-type]
    names: list[tuple[object, ...]] = [("peg", each) for each in range(features.first_bead)]
    for cell in range(game.cells):
        names += [("bead", geometry.level_of[cell], colour) for colour in range(2)]
    for line in range(geometry.lines):
        levels = [geometry.level_of[geometry.line_cell(line, place)] for place in (0, game.k - 1)]
        is_upright = geometry.line_stride[line] == geometry.pegs
        for colour in range(2):
            for pattern in range(features.patterns):
                beads = pattern if features.counts_only else pattern.bit_count()
                names.append(("line", *levels, is_upright, colour, beads))
    numbers: dict[object, int] = {}
    return torch.tensor([numbers.setdefault(name, len(numbers)) for name in names])
