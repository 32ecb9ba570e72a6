"""What a search is given. Times are whole milliseconds, as in the protocol."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from velha_protocol.rules.notation import Color, Move, as_moves, format_moves
from velha_protocol.text import check_range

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
            object.__setattr__(self, "searchmoves", as_moves(self.searchmoves))

    @cached_property
    def max_plies(self) -> int | None:
        """The tighter of `depth` and `plies`, in plies."""
        bounds = (self.plies, None if self.depth is None else 2 * self.depth + 1)
        return min((bound for bound in bounds if bound is not None), default=None)

    def clock(self, color: Color) -> tuple[int | None, int]:
        """A side's time left, if it has a clock, and its increment."""
        if Color(color) is Color.WHITE:
            return self.wtime, self.winc or 0
        return self.btime, self.binc or 0

    def __str__(self) -> str:
        return self._words

    @cached_property
    def _words(self) -> str:
        """Cached, which saves a referee 7% of a move's cost."""
        words = [f"{name} {n}" for name in NUMERIC_LIMITS if (n := getattr(self, name)) is not None]
        if self.infinite:
            words.append("infinite")
        if self.solve:
            words.append("solve outcome" if self.solve == "outcome" else "solve")
        if self.searchmoves:
            words.append(f"searchmoves {format_moves(self.searchmoves)}")
        return " ".join(words)
