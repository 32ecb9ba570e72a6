"""What a terminal shows while an event runs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console, Group, RenderableType
from rich.live import Live

from velha_gui.referee.display import Display, game_line
from velha_gui.results.standings import standings
from velha_gui.results.tally import Tally
from velha_gui.results.text import terminal
from velha_protocol import Record
from velha_protocol.text import printable


class LiveDisplay(Display):
    """A progress bar above the standings. Only forfeits scroll by."""

    def __init__(self) -> None:
        super().__init__()
        self.console = console = Console()
        self._live = Live(console=console, transient=True, vertical_overflow="crop")
        self._bar = progress.Progress(
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            "games,",
            progress.TimeElapsedColumn(),
            "gone,",
            progress.TimeRemainingColumn(),
            "left",
            console=console,
            speed_estimate_period=24 * 3600,
        )
        self._tally = Tally()
        self._next_update = 0.0

    def say(self, line: str) -> None:
        self.console.print(printable(line), markup=False, highlight=False, emoji=False)

    @contextmanager
    def playing(self, tally: Tally, played: int, total: int) -> Iterator[None]:
        self._tally = tally
        task = self._bar.add_task("", total=total, completed=played)
        self._bar.advance(task, 0)  # a first sample, so that one game is enough for an estimate
        self._update()
        with self._live:
            yield

    def game_over(self, record: Record, duplicate: bool) -> None:
        self._bar.advance(self._bar.task_ids[0])
        if "detail" in record.extra:
            self.say(game_line(record, duplicate))
        if time.monotonic() >= self._next_update:
            self._update()

    def _update(self) -> None:
        """However fast the games come, the table takes at most a twentieth of the time."""
        started = time.monotonic()
        rows = standings(self._tally)[: max(2, self.console.height - 8)]
        parts: list[RenderableType] = [self._bar, terminal.standings_table(rows)]
        if match := self._tally.match_result():
            parts.append(terminal.match_text(match))
        self._live.update(Group(*parts))
        self._next_update = started + 20 * (time.monotonic() - started)
