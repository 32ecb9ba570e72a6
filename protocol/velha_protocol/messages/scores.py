"""What a search reports: the score of a position, and its progress."""

from dataclasses import dataclass
from functools import total_ordering
from typing import Literal

from velha_protocol.rules import Move
from velha_protocol.text import quoted, whole_number


@total_ordering
@dataclass(frozen=True, slots=True)
class Score:
    """A position's worth to the side to move. Better scores compare greater.

    `Score("cp", 12)` is an estimate. `Score("mate", 3)` wins in three own moves and
    `Score("mate", -3)` loses; these, `Score("win")`, `Score("loss")` and `Score("draw")`
    are proofs.
    """

    kind: Literal["cp", "mate", "win", "loss", "draw"]
    value: int = 0

    @classmethod
    def parse(cls, text: str) -> "Score":
        """Read a score as `str` writes it."""
        match text.lower().split():
            case [("cp" | "mate") as kind, number]:
                return cls(kind, whole_number(number, kind))
            case [("win" | "loss" | "draw") as outcome]:
                return cls(outcome)
        raise ValueError(f"{quoted(text)} is not a score")

    @property
    def outcome(self) -> Literal["win", "loss", "draw"] | None:
        """What has been proved, or None for an estimate."""
        if self.kind == "mate":
            return "win" if self.value > 0 else "loss"
        return None if self.kind == "cp" else self.kind

    def __neg__(self) -> "Score":
        """The same position, as the other side sees it."""
        if self.kind in ("win", "loss"):
            return Score("loss" if self.kind == "win" else "win")
        return Score(self.kind, -self.value)

    def __lt__(self, other: "Score") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[int, int, bool]:
        if self.kind == "mate":  # the faster win is better, and the slower loss
            return (2 if self.value > 0 else -2), -self.value, True
        return {"win": 1, "loss": -1}.get(self.kind, 0), self.value, self.kind != "cp"

    def __str__(self) -> str:
        return f"{self.kind} {self.value}" if self.kind in ("cp", "mate") else self.kind


@dataclass(frozen=True, slots=True)
class Info:
    """One report of a search in progress. What an engine leaves out keeps its default."""

    plies: int = 0
    score: Score | None = None
    nodes: int = 0
    time: int = 0
    pv: tuple[Move, ...] = ()
    """The play that the engine expects, its own move first."""
    multipv: int | None = None
    """The rank of this move, from 1, when the engine reports several."""

    @property
    def depth(self) -> int:
        """The opponent's replies that `plies` covers."""
        return max(0, (self.plies - 1) // 2)

    @property
    def nps(self) -> int:
        """Nodes a second."""
        return self.nodes * 1000 // max(1, self.time)
