"""What a search is given and what it reports. Times are whole milliseconds, as in the protocol."""

from dataclasses import dataclass
from functools import cached_property, total_ordering
from typing import Literal

from velha_protocol._notation import Color, Move, format_moves
from velha_protocol._text import check_range, quoted, whole_number

MAX_PLIES = 1_000_000
MAX_MILLISECONDS = 10**12
MAX_NODES = 10**18

NUMERIC_LIMITS = {
    "depth": (0, MAX_PLIES),
    "plies": (1, MAX_PLIES),
    "movetime": (0, MAX_MILLISECONDS),
    "nodes": (0, MAX_NODES),
    "wtime": (0, MAX_MILLISECONDS),
    "btime": (0, MAX_MILLISECONDS),
    "winc": (0, MAX_MILLISECONDS),
    "binc": (0, MAX_MILLISECONDS),
}


@dataclass(frozen=True)
class Limit:
    """When a search ends: at the first limit reached. `str` gives the words after `go`."""

    depth: int | None = None
    """The opponent's replies to look at: an exhaustive search of 2 × depth + 1 plies."""
    plies: int | None = None
    movetime: int | None = None
    nodes: int | None = None
    wtime: int | None = None
    btime: int | None = None
    winc: int | None = None
    binc: int | None = None
    infinite: bool = False
    solve: Literal["exact", "outcome"] | None = None
    """Prove the position: its exact distance to the end, or only who wins."""
    searchmoves: tuple[Move, ...] = ()
    """The moves to choose from; all of them if empty."""

    def __post_init__(self) -> None:
        for name, (lowest, highest) in NUMERIC_LIMITS.items():
            if (value := getattr(self, name)) is not None:
                check_range(name, value, lowest, highest)
        if self.solve not in (None, "exact", "outcome"):
            raise ValueError(f"solve must be 'exact' or 'outcome', not {self.solve!r}")
        if self.searchmoves != ():
            object.__setattr__(self, "searchmoves", tuple(Move(*m) for m in self.searchmoves))

    @property
    def max_plies(self) -> int | None:
        """The tighter of `depth` and `plies`, in plies."""
        bounds = (self.plies, None if self.depth is None else 2 * self.depth + 1)
        return min((bound for bound in bounds if bound is not None), default=None)

    def clock(self, color: Color) -> tuple[int | None, int]:
        """A side's time left, if it has a clock, and its increment."""
        if color is Color.WHITE:
            return self.wtime, self.winc or 0
        return self.btime, self.binc or 0

    def __str__(self) -> str:
        return self._words

    @cached_property
    def _words(self) -> str:
        words = [f"{name} {n}" for name in NUMERIC_LIMITS if (n := getattr(self, name)) is not None]
        if self.infinite:
            words.append("infinite")
        if self.solve:
            words.append("solve outcome" if self.solve == "outcome" else "solve")
        if self.searchmoves:
            words.append(f"searchmoves {format_moves(self.searchmoves)}")
        return " ".join(words)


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
                return cls("cp" if kind == "cp" else "mate", whole_number(number, kind))
            case ["win"]:
                return cls("win")
            case ["loss"]:
                return cls("loss")
            case ["draw"]:
                return cls("draw")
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
    """The line of play that the engine expects, its own move first."""
    multipv: int | None = None
    """The rank of this line, from 1, when the engine reports several."""

    @property
    def depth(self) -> int:
        """The opponent's replies that `plies` covers."""
        return max(0, (self.plies - 1) // 2)

    @property
    def nps(self) -> int:
        """Nodes a second."""
        return self.nodes * 1000 // max(1, self.time)
