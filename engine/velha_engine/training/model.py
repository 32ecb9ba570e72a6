"""The network of `kernel/eval/network.py` in floating point, where it can be trained."""

import torch
from torch import Tensor, nn

from velha_engine.kernel.native.constants import HIDDEN, NEURONS, PHASES
from velha_engine.training.dataset import Minibatch

ROW_LIMIT = 1.5
WEIGHT_LIMIT = 3.9
"""The largest weights, in the first layer and after it, that keep the kernel's sums in range."""


class Model(nn.Module):
    """All but the first layer. That is a sum of `rows`, which `trainer.py` computes."""

    def __init__(self, features: int, cells: int) -> None:
        super().__init__()
        self.rows = nn.Parameter(0.02 * torch.randn(features, NEURONS))
        self.bias = nn.Parameter(torch.full((NEURONS,), 0.25))
        self.hidden_weights = nn.Parameter(0.15 * torch.randn(2, HIDDEN, NEURONS))
        self.move_weights = nn.Parameter(0.02 * torch.randn(2, cells, NEURONS))
        self.hidden_biases = nn.Parameter(torch.full((2, 1, HIDDEN), 0.3))
        self.move_biases = nn.Parameter(torch.zeros(2, 1, cells))
        signs = torch.tensor([0.3, -0.3]).repeat(2, PHASES, HIDDEN // 2)
        self.score_weights = nn.Parameter(signs)
        self.score_biases = nn.Parameter(torch.zeros(2, 1, PHASES))

    def forward(self, sums: Tensor, minibatch: Minibatch) -> tuple[Tensor, Tensor]:
        """The log-odds of winning, and of each safe move being the best."""
        outputs = nn.functional.hardtanh(sums + self.bias, 0, 1)
        outputs = outputs * outputs
        hidden = torch.baddbmm(self.hidden_biases, outputs, self.hidden_weights.mT).relu()
        scores = torch.baddbmm(self.score_biases, hidden, self.score_weights.mT)
        moves = torch.baddbmm(self.move_biases, outputs, self.move_weights.mT)
        moves = moves.gather(2, minibatch.cells.clamp(min=0)).masked_fill(minibatch.cells < 0, -30)
        return scores.gather(2, (minibatch.phases * PHASES).long()).squeeze(2), moves

    @torch.no_grad()
    def clip(self) -> None:
        self.rows.clamp_(-ROW_LIMIT, ROW_LIMIT)
        for weights in (self.hidden_weights, self.move_weights):
            weights.clamp_(-WEIGHT_LIMIT, WEIGHT_LIMIT)

    @torch.no_grad()
    def quantised(self) -> bytes:
        """The weights as the kernel reads them."""
        numbers = torch.cat([(weights * scale).flatten() for weights, scale in self._scales()])
        return numbers.round().clamp(-32767, 32767).short().numpy().tobytes()

    @torch.no_grad()
    def load_quantised(self, stored: memoryview) -> None:
        """Take the weights of a network for this board."""
        numbers = torch.tensor(stored.cast("h"))
        parts = torch.split(numbers, [weights.numel() for weights, _ in self._scales()])
        for (weights, scale), part in zip(self._scales(), parts, strict=True):
            weights.copy_(part.view_as(weights) / scale)

    def _scales(self) -> list[tuple[Tensor, float]]:
        """The weights in the kernel's order, with the factors that its shifts undo."""
        hidden_scale = 255**2 / 16 * 512 / 2**11
        return [
            (self.rows, 255),
            (self.bias, 255),
            (self.hidden_weights, 512),
            (self.move_weights, 512),
            (self.hidden_biases, hidden_scale),
            (self.move_biases, hidden_scale / 4),
            (self.score_weights, 512),
            (self.score_biases, hidden_scale / 2),
        ]
