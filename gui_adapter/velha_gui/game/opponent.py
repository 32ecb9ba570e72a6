"""An engine at work: as the opponent, or as the coach who gives hints and reviews."""

import math
from dataclasses import replace
from time import monotonic

from velha_gui.game.engines import Loan, UnfitEngine
from velha_gui.game.state import OUR_ENGINE, Machine
from velha_gui.language import Language
from velha_protocol import Color, Engine, Info, Limit, PlayResult, Position


class Search:
    """While `run` waits, another thread or a signal handler may read `info` and call `hurry`."""

    def __init__(self, engine: Engine, position: Position, limit: Limit) -> None:
        self._engine, self._position, self._limit = engine, position, limit
        self._started = monotonic()
        self._ended: float | None = None
        self._hurried = False
        self.info = Info()

    @property
    def seconds(self) -> float:
        return (self._ended or monotonic()) - self._started

    def progress(self, tr: Language) -> str:
        nodes = f"{self.info.nodes:_}".replace("_", " ")
        message = tr("depth {depth}, {nodes} positions, {seconds:.0f} s")
        return message.format(depth=self.info.depth, nodes=nodes, seconds=self.seconds)

    def run(self) -> PlayResult:
        """Search for as long as it takes."""
        with self._engine.analyse(self._position, self._limit, timeout=math.inf) as analysis:
            if self._hurried:  # before there was a search to stop
                analysis.stop()
            for info in analysis:
                self.note(info)
            self._ended = monotonic()
            return analysis.wait()

    def hurry(self) -> None:
        """Ask for the move now."""
        self._hurried = True
        self._engine.stop()

    def note(self, info: Info) -> None:
        """Take in a report. One without a depth, such as a remark, tells nothing."""
        if info.plies:
            self.info = info


def open_coach(loan: Loan) -> Engine:
    """Our own engine at full strength, whoever the opponent is."""
    return loan.open(OUR_ENGINE, {"Book": "false"})


class Opponent:
    """A running engine that plays one side, from this position on."""

    def __init__(self, loan: Loan, machine: Machine, position: Position, seed: int | None) -> None:
        seeded = {} if seed is None else {"Seed": seed}
        self.engine = loan.open(machine.program, {**machine.strength.options, **seeded})
        if position.beads and not self.engine.takes_openings:
            raise UnfitEngine("it can only play from the empty board")
        self.engine.new_game(position.game)
        self.limit = machine.strength.limit

    def charge_clock(self, color: Color, milliseconds: int) -> None:
        """The clock only paces the computer: nobody loses on time."""
        left, increment = self.limit.clock(color)
        if left is not None:
            left = max(0, left - milliseconds) + increment
            self.limit = replace(self.limit, wtime=left, btime=left)
