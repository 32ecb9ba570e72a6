"""The two kinds of job, and what comes of each. An outcome is for the side to move."""

from typing import NamedTuple

WON, DRAWN, LOST = 1, 0, -1


class Estimate(NamedTuple):
    score: int
    """The score of a shallow search. It guides the work, and proves nothing."""
    safe_moves: int
    """How many there are. This is exact: with none, the mover has lost."""


NO_ESTIMATE = Estimate(0, 1)


class Expand(NamedTuple):
    """List the safe moves and estimate each, in about `nodes`."""

    fen: str
    nodes: int
    score: int
    worth: float
    """The nodes that it deserves if `score` proves right. A more one-sided position gets fewer."""
    trial: "Solve | None"
    """A brief job to do first, since the solver's table may hold a proof that serves here."""


class Expanded(NamedTuple):
    fen: str
    nodes: int
    pegs: list[int]
    estimates: list[Estimate]
    """Of the position after each of `pegs`."""


class Solve(NamedTuple):
    """Can the mover reach `goal`? Give up after this many nodes."""

    fen: str
    nodes: int
    goal: int


class Solved(NamedTuple):
    fen: str
    nodes: int
    goal: int
    outcome: int | None
    """A lower bound, by playing `peg`, if it reaches `goal`; else an upper bound. None: gave up."""
    peg: int


Job = Expand | Solve
Result = Expanded | Solved
