"""What the tuner prints."""

import shlex
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from velha_gui.authoring.spsa.state import State

REPORTS = 20
REPORT_SECONDS = 30


class Progress:
    """Says a line after each twentieth of the games, or sooner if they are slow."""

    def __init__(self, state: State, say: Callable[[str], None]) -> None:
        self._say = say
        self._first = self._last = state.played
        self._started = self._said = monotonic()

    def show(self, state: State) -> None:
        now = monotonic()
        if state.played - self._last < state.games / REPORTS and now - self._said < REPORT_SECONDS:
            return
        self._last, self._said = state.played, now
        each = (now - self._started) / (state.played - self._first)
        left = timedelta(seconds=round(each * (state.games - state.played)))
        values = " ".join(f"{name}={value:.1f}" for name, value in state.values.items())
        self._say(f"{state.played:,} of {state.games:,} games, {left} left: {values}")


def table(state: State) -> str:
    rows = [("option", "min", "max", "step", "start", "now")]
    for each in state.variables:
        numbers = each.min, each.max, round(each.step, 2), round(each.start)
        lowest, highest, step, start = map(str, numbers)
        rows.append((each.name, lowest, highest, step, start, f"{state.values[each.name]:.1f}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    )


def as_options(state: State) -> str:
    """Ready to paste into a command line."""
    words = (shlex.quote(f"{name}={value}") for name, value in state.options.items())
    return " ".join(f"--option {word}" for word in words)
