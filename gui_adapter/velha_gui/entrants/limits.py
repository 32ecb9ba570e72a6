"""What an entrant may spend on a move, and how long the referee waits for it."""

import re
from functools import cached_property
from typing import Self

from msgspec import Struct, structs

from velha_protocol import Limit
from velha_protocol.text import quoted

_NOISE_MS = 5
_SECONDS = r"(\d{1,6}(?:\.\d*)?|\.\d+)"
_TIME_CONTROL = re.compile(rf"{_SECONDS}(?:\s*\+\s*{_SECONDS})?")


class TimeControl(Struct, frozen=True):
    """A clock: milliseconds for the game, and more for each move made."""

    base: int
    increment: int

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _TIME_CONTROL.fullmatch(text.strip())
        if not match or float(match[1]) < 0.001:
            raise ValueError(
                f"{quoted(text)} is not a clock: give the seconds for the game, above 0, "
                "and those added for each move, as in 10+0.1"
            )
        return cls(round(float(match[1]) * 1000), round(float(match[2] or 0) * 1000))

    def __str__(self) -> str:
        return f"{self.base / 1000:.10g}+{self.increment / 1000:.10g}"


class Limits(Struct, frozen=True, dict=True):
    """One entrant's limits. As in `go`, the first that is reached ends the search."""

    depth: int | None = None
    nodes: int | None = None
    movetime: int | None = None
    tc: TimeControl | None = None

    @cached_property  # making it again each time would add 30% to the cost of a move
    def without_clock(self) -> Limit:
        return Limit(depth=self.depth, nodes=self.nodes, movetime=self.movetime)

    def __str__(self) -> str:
        given = structs.asdict(self)
        return ", ".join(f"{name} {value}" for name, value in given.items() if value is not None)


class Timeouts(Struct, frozen=True):
    """How long the referee waits. These are the same for every entrant."""

    margin: int
    """Milliseconds by which a timed move may be late, because the machine has delays too."""
    move_cap: float
    """Seconds for a move that has only a depth or node limit."""
    startup: float
    """Seconds to start, and to get ready for each game. No clock runs meanwhile."""


class Clocks:
    """Both sides' time in one game. Side 0 is White, and 1 is Black.

    The margin can let a clock go below zero. The clock then stays negative, so that an engine
    cannot use the margin as extra time on every move.
    """

    def __init__(self, white: Limits, black: Limits, timeouts: Timeouts) -> None:
        self._limits = (white, black)
        self._timeouts = timeouts
        self.late_moves = [0, 0]
        """For each side, the moves that took over 5% and `_NOISE_MS` more than was allowed."""
        self._left = [float(own.tc.base) if own.tc else 0.0 for own in self._limits]

    def limit(self, side: int) -> Limit:
        """The limit to send with `go`. If only one side has a clock, it stands for both."""
        own = self._limits[side]
        if own.tc is None:
            return own.without_clock
        wtime, winc = self._time_and_increment(0) or self._time_and_increment(1) or (0, 0)
        btime, binc = self._time_and_increment(1) or (wtime, winc)
        return Limit(own.depth, None, own.movetime, own.nodes, wtime, btime, winc, binc)

    def timeout(self, side: int) -> float:
        """The seconds after which the side to move has lost on time."""
        allowed = self._allowed(side)
        if allowed is None:
            return self._timeouts.move_cap
        return max(0, allowed + self._timeouts.margin) / 1000

    def explain_timeout(self, side: int) -> str:
        allowed = self._allowed(side)
        if allowed is None:
            return f"past the cap of {self._timeouts.move_cap:g} s a move"
        return f"past its {allowed:.0f} ms and the margin of {self._timeouts.margin} ms"

    def charge(self, side: int, milliseconds: float) -> None:
        if milliseconds > _NOISE_MS and (allowed := self._allowed(side)) is not None:
            self.late_moves[side] += milliseconds > 1.05 * allowed + _NOISE_MS
        if tc := self._limits[side].tc:
            self._left[side] += tc.increment - milliseconds

    def _time_and_increment(self, side: int) -> tuple[int, int] | None:
        tc = self._limits[side].tc
        return (max(1, int(self._left[side])), tc.increment) if tc else None

    def _allowed(self, side: int) -> float | None:
        own = self._limits[side]
        if own.tc is None:
            return own.movetime
        return self._left[side] if own.movetime is None else min(own.movetime, self._left[side])
