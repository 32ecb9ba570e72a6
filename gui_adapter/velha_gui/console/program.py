"""One game with a console program: the answers at the start, and then move for move."""

import math
import time
from collections.abc import Sequence
from functools import partial

from velha_gui.console.conversation import Conversation, Listener
from velha_gui.console.dialect import Dialect
from velha_gui.console.output import Output
from velha_protocol import Color, Game, Move
from velha_protocol.server import StopSignal

# Seconds of idleness.
IDLE_AFTER_THE_SAME_PEG = 0.5  # it may only have repeated our move, and be pausing for effect
IDLE_WITHOUT_A_MOVE = 1.0

STARTUP = 5.0  # a slower start goes on in the time of the first move
GRACE_AFTER_STOP = 0.5  # a program cannot be hurried, but it may be about to move
_SHOWING_SECONDS = 0.1  # so that a referee has the dialogue of a program that it kills
_TWO_STARTS = ((Color.WHITE, 0), (Color.BLACK, 1))


class Stopped(Exception):
    """We were told to stop waiting for the program."""


class ProgramRun:
    """One run of the program, which is one game."""

    def __init__(
        self, command: Sequence[str], dialect: Dialect, game: Game, show: Listener
    ) -> None:
        self._talk = Conversation(command, dialect.reply_to, show)
        self._dialect, self._game = dialect, game
        self._answered = 0
        self._stopped_at = self._shown_at = math.inf

    def start(self) -> None:
        """Answer what needs no colour or depth, so that a program which cannot start is known."""
        one, other = (self._dialect.answers(self._game, *terms) for terms in _TWO_STARTS)
        deadline = time.monotonic() + STARTUP
        try:
            self._await_question(StopSignal(), deadline)
            while self._answered < len(one) - 1 and one[self._answered] == other[self._answered]:
                self._answer(one[self._answered])
                self._await_question(StopSignal(), deadline)
        except Stopped:
            return

    def answer_start(self, own: Color, depth: int, stop: StopSignal) -> None:
        for line in self._dialect.answers(self._game, own, depth)[self._answered :]:
            self._await_question(stop)
            self._answer(line)
        if own is Color.BLACK and (self._dialect.says or self._dialect.draws):
            self._await_question(stop)
            if self._dialect.named_moves(self._talk.output, self._game, []):
                raise self._talk.error("has made the first move, though it plays Black")

    def move_after(self, played: Sequence[Move], stop: StopSignal) -> Move:
        """Tell it the last move, and return the one that it names, legal or not."""
        for line in self._dialect.lines_for(self._game, played) if played else ():
            self._await_question(stop)
            self._talk.type(line)
        talk = self._talk
        while True:
            self._wait_for_prompt(stop)
            exited, reading = talk.has_exited, talk.terminal.is_reading()
            idle = talk.terminal.idle_seconds()
            moves = self._dialect.named_moves(talk.output, self._game, played)
            if len(moves) > 1:
                doubt = f"could mean {moves[-2]} or {moves[-1]}"
                raise talk.error(doubt, "ambiguous-move", self._naming(moves))
            if moves and (exited or reading or self._is_sure(moves[0] in played[-1:], idle)):
                talk.show()
                return moves[0]
            if exited:
                raise talk.exit_error()
            if reading and idle > IDLE_WITHOUT_A_MOVE:
                raise talk.error("asks for input, but has named no move", "no-move")

    def close(self) -> None:
        self._talk.close()

    def _answer(self, line: str) -> None:
        self._talk.type(line)
        self._answered += 1

    def _await_question(self, stop: StopSignal, deadline: float = math.inf) -> None:
        self._wait_for_prompt(stop, deadline)
        if self._talk.has_exited:
            raise self._talk.exit_error()

    def _wait_for_prompt(self, stop: StopSignal, deadline: float = math.inf) -> None:
        self._shown_at = time.monotonic()
        self._talk.wait_for_prompt(partial(self._meanwhile, stop, deadline))

    def _meanwhile(self, stop: StopSignal, deadline: float) -> None:
        now = time.monotonic()
        self._stopped_at = min(self._stopped_at, now) if stop.is_set() else math.inf
        if now > min(deadline, self._stopped_at + GRACE_AFTER_STOP):
            raise Stopped
        if now > self._shown_at + _SHOWING_SECONDS and not self._talk.terminal.has_overflowed:
            self._shown_at = now
            self._talk.show()

    def _is_sure(self, is_same_peg: bool, idle: float) -> bool:
        """Whether to take the move of a program that is idle but is not known to be reading."""
        return not is_same_peg or (not self._talk.seen_reading and idle > IDLE_AFTER_THE_SAME_PEG)

    def _naming(self, moves: list[Move]) -> str:
        """The lines of this turn's output that name the last two of these moves."""
        return "\n".join(
            line
            for line in self._talk.output.whole.splitlines()
            if {*moves[-2:]} & {*self._dialect.named_moves(Output(line), self._game, [])}
        )
