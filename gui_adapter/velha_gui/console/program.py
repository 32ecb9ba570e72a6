"""One game with a console program: the answers at the start, and then move for move."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from velha_gui.console.conversation import Conversation, Listener
from velha_gui.console.dialect import Dialect
from velha_gui.console.output import Output
from velha_gui.console.terminal import KEPT_KB
from velha_protocol import Color, Game, Move
from velha_protocol.server import StopSignal

# How many idle seconds we wait, after it has named the peg that we played, or named no move.
IDLE_AFTER_THE_SAME_PEG = 0.5  # it may only have repeated our move, with its own still to come
IDLE_WITHOUT_A_MOVE = 1.0

STARTUP = 5.0  # seconds; if it starts more slowly, the rest counts as time for its first move
GRACE_AFTER_STOP = 0.5  # a program cannot be hurried, but it may be about to move
_MAX_LOTS = 20
_SHOWING_SECONDS = 0.1  # output is passed on this often, in case the referee kills us


class Stopped(Exception):
    """We were told to stop waiting for the program."""


class WrongLot(Exception):
    """The program has chosen the other colour."""


class ProgramRun(Conversation):
    """A conversation in a known dialect, which lasts for one game."""

    def __init__(
        self,
        command: Sequence[str],
        dialect: Dialect,
        game: Game,
        show: Listener,
        folder: Path | None = None,
        *,
        is_watched: bool = False,
    ) -> None:
        """`command` must already end with the dialect's arguments."""
        is_watched |= bool(dialect.picture)
        super().__init__(command, dialect.reply_to, show, folder, is_watched=is_watched)
        self._dialect, self._game = dialect, game
        self._answered = 0
        self._stopped_at = self._shown_at = math.inf

    def start(self) -> None:
        """Give the answers that need no colour or depth, to learn early if it cannot start."""
        one = self._dialect.answers(self._game, Color.WHITE, depth=0)
        other = self._dialect.answers(self._game, Color.BLACK, depth=1)
        deadline = time.monotonic() + STARTUP
        try:
            self._await_question(StopSignal(), deadline)
            for line, other_line in zip(one[:-1], other[:-1], strict=False):
                if line != other_line:
                    break
                self._answer(line)
                self._await_question(StopSignal(), deadline)
        except Stopped:
            return

    def answer_start(self, own: Color, depth: int, stop: StopSignal) -> None:
        for line in self._dialect.answers(self._game, own, depth)[self._answered :]:
            self._await_question(stop)
            self._answer(line)
        dialect = self._dialect
        if (
            dialect.lot
            or dialect.picture
            or (own is Color.BLACK and (dialect.says or dialect.draws))
        ):
            self._await_question(stop)
            if bool(dialect.named_moves(self.output, self._game, [])) != (own is Color.WHITE):
                raise WrongLot

    def answer(self, line: str, stop: StopSignal) -> Output:
        """Type any text, and return what it prints before it asks again or exits."""
        self._await_question(stop)
        self.type(line)
        self.wait(stop)
        return self.output

    def move_after(
        self, played: Sequence[Move], stop: StopSignal, lines: Sequence[str] = ()
    ) -> Move:
        """Tell it the last move, in these `lines` if any. Return its own move, legal or not."""
        for line in lines or (self._dialect.lines_for(self._game, played) if played else ()):
            self._await_question(stop)
            self.type(line)
        while True:
            self.wait(stop)
            exited, reading = self.has_exited, self.terminal.is_reading()
            idle = self.terminal.idle_seconds()
            output, picture = self.output, self._dialect.picture_of(self._game)
            moves = self._dialect.named_moves(output, self._game, played)
            if len(moves) > 1:
                doubt = f"could mean {moves[-2]} or {moves[-1]}"
                raise self.error(doubt, "ambiguous-move", self._lines_naming(moves))
            if moves and (
                exited or reading or picture or self._trusts_move(moves[0] in played[-1:], idle)
            ):
                self.show()
                return moves[0]
            if not moves and picture and picture.contradicts(output.rows, self._game, played):
                raise self.error("draws a board that no legal move leads to", "wrong-drawing")
            if (exited or reading) and not moves and self.terminal.is_cut:
                limit = f"the first and the last {KEPT_KB} KB of its turn, which is the limit"
                raise self.error(f"names no move in {limit}", "no-move")
            if exited:
                raise self.exit_error()
            if reading and idle > IDLE_WITHOUT_A_MOVE:
                raise self.error("asks for input, but has named no move", "no-move")

    def _answer(self, line: str) -> None:
        self.type(line)
        self._answered += 1

    def _await_question(self, stop: StopSignal, deadline: float = math.inf) -> None:
        self.wait(stop, deadline)
        if self.has_exited:
            raise self.exit_error()

    def wait(self, stop: StopSignal, deadline: float = math.inf) -> None:
        """Until it asks something, or exits."""
        self._shown_at = time.monotonic()
        self.wait_for_prompt(partial(self._on_poll, stop, deadline))

    def _on_poll(self, stop: StopSignal, deadline: float) -> None:
        now = time.monotonic()
        self._stopped_at = min(self._stopped_at, now) if stop.is_set() else math.inf
        if now > min(deadline, self._stopped_at + GRACE_AFTER_STOP):
            raise Stopped
        if now > self._shown_at + _SHOWING_SECONDS and not self.terminal.has_overflowed:
            self._shown_at = now
            self.show()

    def _trusts_move(self, is_same_peg: bool, idle: float) -> bool:
        """Whether to accept the move of a program that is idle, but may still print more."""
        return not is_same_peg or (not self.seen_reading and idle > IDLE_AFTER_THE_SAME_PEG)

    def _lines_naming(self, moves: list[Move]) -> str:
        """The lines of this turn's output that name the last two of these moves."""
        return "\n".join(
            line
            for line in self.output.whole.splitlines()
            if {*moves[-2:]} & {*self._dialect.said_moves(Output(line), self._game, [])}
        )


def begin(
    start: Callable[[list[str]], ProgramRun],
    dialect: Dialect,
    game: Game,
    own: Color,
    depth: int,
    stop: StopSignal,
) -> ProgramRun:
    """A run that has had its answers, and plays this colour. `start` is given the arguments.

    A program with a picture may draw lots too, though all its trials fell the same way.
    """
    for lot in range(_MAX_LOTS if dialect.lot or dialect.picture else 1):
        if lot > 1:  # many programs take their random numbers from the clock's seconds
            time.sleep(1 - time.time() % 1)
        program = start(dialect.arguments_for(game, own, depth))
        with suppress(WrongLot):
            program.answer_start(own, depth, stop)
            return program
    if own is Color.WHITE:
        raise program.error("does not make the first move, though it plays White", "no-move")
    raise program.error("has made the first move, though it plays Black")
