"""An engine as a player, or as the coach who gives hints and reviews."""

import math
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from time import monotonic

from velha_gui.play import wording
from velha_gui.play.language import _
from velha_gui.play.sitting import OUR_ENGINE, Machine, Program, Sitting
from velha_protocol import Color, Engine, EngineError, Info, Limit, PlayResult, Position


class Progress:
    """The latest news of a search, for whatever displays it meanwhile."""

    def __init__(self) -> None:
        self.info = Info()
        self._started = monotonic()

    @property
    def seconds(self) -> float:
        """The time since the search began."""
        return monotonic() - self._started

    def note(self, info: Info) -> None:
        """Take in a report. One without a depth, such as a remark, tells nothing."""
        if info.plies:
            self.info = info

    def __str__(self) -> str:
        return wording.effort(self.info, self.seconds)


def open_engine(stack: ExitStack, program: Program, options: Mapping[str, str | int]) -> Engine:
    """Start an engine and set those of `options` that it has, since it may be anybody's."""
    engine = stack.enter_context(Engine.open(program.command, protocol=program.protocol))
    declared = {name.lower() for name in engine.options}
    if options.get("Strategy", "search") != "search" and "strategy" not in declared:
        raise EngineError(_("it has no Strategy option, so choose a depth for it"))
    engine.configure({name: value for name, value in options.items() if name.lower() in declared})
    return engine


def open_coach(stack: ExitStack) -> Engine:
    """Our own engine at full strength, whoever the opponent is."""
    return open_engine(stack, OUR_ENGINE, {"Book": "false"})


def search(
    engine: Engine,
    position: Position,
    limit: Limit,
    report: Callable[[Info], None],
    *,
    can_hurry: bool = True,
) -> PlayResult:
    """Search for as long as it takes. With `can_hurry`, Ctrl-C asks for the move now."""
    hurried = False

    def hurry() -> None:
        nonlocal hurried
        hurried = True
        engine.stop()

    with (
        _first_interrupt_calls(hurry) if can_hurry else nullcontext(),
        engine.analyse(position, limit, timeout=math.inf) as analysis,
    ):
        if hurried:  # before there was a search to stop
            analysis.stop()
        for info in analysis:
            report(info)
        return analysis.wait()


@contextmanager
def _first_interrupt_calls(action: Callable[[], None]) -> Iterator[None]:
    """A second Ctrl-C still interrupts, for an engine that does not listen."""

    def handle(*_signal: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        action()

    usual = signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class Computer:
    """A running engine that plays one side."""

    def __init__(self, stack: ExitStack, machine: Machine, seed: int | None) -> None:
        options: dict[str, str | int] = dict(machine.strength.options)
        if seed is not None:
            options["Seed"] = seed
        self.engine = open_engine(stack, machine.program, options)
        self._limit = machine.strength.limit

    def move(self, sitting: Sitting, progress: Progress) -> None:
        """Think and play. For somebody who only watches, Ctrl-C means leaving."""
        position, can_hurry = sitting.position, bool(sitting.people)
        answer = search(self.engine, position, self._limit, progress.note, can_hurry=can_hurry)
        self._charge_clock(position.turn, round(answer.elapsed))
        sitting.play(answer.move, answer.score)

    def _charge_clock(self, color: Color, milliseconds: int) -> None:
        left, increment = self._limit.clock(color)
        if left is not None:  # the clock only paces the computer: nobody loses on time
            left = max(0, left - milliseconds) + increment
            self._limit = replace(self._limit, wtime=left, btime=left)


def seat_computers(stack: ExitStack, sitting: Sitting, seed: int | None) -> dict[Color, Computer]:
    """Start the engine of each side that has one, and enter its name in the game."""
    computers: dict[Color, Computer] = {}
    for color, machine in sitting.seats.items():
        if machine is None:
            continue
        own_seed = None if seed is None else seed + len(computers)
        computers[color] = computer = Computer(stack, machine, own_seed)
        if sitting.position.beads and not computer.engine.takes_openings:
            raise EngineError(_("it can only play from the empty board"))
        computer.engine.new_game(sitting.position.game)
        name = computer.engine.name or machine.program.command
        sitting.names[color] = f"{name} ({wording.strength(machine.strength)})"
    return computers
