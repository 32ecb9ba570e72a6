"""A console program in a trial game. We read its screen ourselves, with no adapter between."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from velha_gui import machine
from velha_gui.classroom.marking.playing.clock import Clock
from velha_gui.classroom.marking.playing.seat import Seat
from velha_gui.classroom.marking.playing.speech import pattern_of, words_in
from velha_gui.classroom.marking.playing.trial_game import Breakdown, End, TrialGame
from velha_gui.console import SANDBOX_FAILED
from velha_gui.console.conversation import ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.setups.answer import Answer
from velha_gui.console.output import NOISE, Output
from velha_gui.console.picture import beads_after
from velha_gui.console.program import ProgramRun, Stopped, begin
from velha_gui.entrants.blame import NotToBlame
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.faults import Fault
from velha_protocol import EngineStartError, Move, Position
from velha_protocol.client import describe_exit, resolve_command
from velha_protocol.rules import IllegalMoveError, after
from velha_protocol.server import StopSignal

_SPINNING_SECONDS = 2.0
"""With no move to find, a program that uses this much CPU time, and more than any of its moves
has needed, is in an endless loop."""
_SECONDS_FOR_A_LOT = 0.5
"""On average. Some starts wait for a new second of the clock."""
_SIGNALS = range(129, 160)
"""The exit status of a program that a signal has ended, as a shell or the sandbox reports it."""


class _Deadline(StopSignal):
    def __init__(self, has_passed: Callable[[], bool]) -> None:
        super().__init__()
        self._has_passed = has_passed

    def is_set(self) -> bool:
        return self._has_passed()


class ConsoleSeat(Seat):
    _run: ProgramRun

    def __init__(self, entrant: Entrant, dialect: Dialect, move_cap: float) -> None:
        self.dialect, self._entrant, self._move_cap = dialect, entrant, move_cap
        self._runs: list[ProgramRun] = []
        self._cpu_seconds = self._slowest = self._pause = 0.0
        self._may_restart = True
        self.has_drawn_lots = False
        """Whether it has ever taken the other colour than we wanted."""
        self._move_lines: set[object] = set()
        """The patterns of the lines in which it has named a move."""

    @property
    def cpu_seconds(self) -> float:
        return self._cpu_seconds + sum(run.terminal.cpu_seconds for run in self._runs)

    def with_answers(self, lines: Sequence[str]) -> "ConsoleSeat":
        """A seat for trying other answers at the start. A game in the wrong colour breaks down."""
        start = tuple(Answer.exactly(line).line for line in lines)
        dialect = replace(self.dialect, start=start, start_as_white=(), lot=True)
        seat = ConsoleSeat(self._entrant, dialect, self._move_cap)
        seat._may_restart = False
        return seat

    def begin(self, game: TrialGame) -> None:
        board, color, depth = game.terms

        def start(arguments: list[str]) -> ProgramRun:
            if self._runs:
                if not self._may_restart:
                    raise Breakdown(Fault.NO_MOVE, "it takes the other colour")
                self.has_drawn_lots = True
                self.idle_seconds += _SECONDS_FOR_A_LOT
            self.leave()
            game.dialogue.clear()
            folder = self._entrant.folder
            command = [*resolve_command(self._entrant.launch(), folder), *arguments]
            listener = game.dialogue.append
            self._run = ProgramRun(command, self.dialect, board, listener, folder, is_watched=True)
            self._runs.append(self._run)
            return self._run

        with self._breakdowns(game):
            stop = self._deadline(2 * self._move_cap)
            run = begin(start, self.dialect, board, color, depth, stop)
            run.wait(stop)
            run.show()
            run.terminal.count_cpu(relist=True)
        game.start = list(game.dialogue)

    def move(self, game: TrialGame) -> tuple[Move, Output]:
        position, run = game.position, self._run
        lines = game.typed.get(len(position.moves) - 1, [])
        with self._breakdowns(game):
            for line in lines[:-1]:
                game.lines_typed += 1
                run.answer(line, self._short_deadline())
                self._require_no_move(game)
            game.lines_typed += bool(lines)
            cpu_before = run.terminal.cpu_seconds
            move = self._read_move(game, lines[-1:])
            run.terminal.count_cpu()
            position.landing(move)
        if not after(position, move).is_over:
            self._slowest = max(self._slowest, run.terminal.cpu_seconds - cpu_before)
        self._move_lines.update(
            pattern_of(line)
            for line in run.output.whole.splitlines()
            if move in self.dialect.said_moves(Output(line), position.game, [])
        )
        return move, run.output

    def end(self, game: TrialGame) -> End:
        position, run = game.position, self._run
        try:
            with self._breakdowns(game):
                if position.turn is game.terms.color:
                    lines = game.typed.get(len(position.moves) - 1)
                    for line in lines or self.dialect.lines_for(position.game, position.moves):
                        run.answer(line, self._short_deadline())
                else:
                    run.wait(self._short_deadline())
        except Breakdown as breakdown:
            if breakdown.has_stopped:  # before our move, so it ended the game too soon
                position.pop()
                raise
            return End("fails", run.output, breakdown.detail, breakdown.fault is Fault.TIME)
        if not run.has_exited:
            return End("waits", run.output)
        if self._has_left():
            return End("exits", run.output)
        return End("fails", run.output, self._exit())

    def leave(self) -> None:
        while self._runs:
            run = self._runs.pop()
            run.close()
            self._cpu_seconds += run.terminal.cpu_seconds

    def close(self) -> None:
        self.leave()

    def typed_as(self, position: Position, move: Move) -> str:
        return " ".join(self.dialect.lines_for(position.game, [*position.moves, move]))

    def _read_move(self, game: TrialGame, lines: list[str]) -> Move:
        """What goes wrong after a move that ends the game is for `end` to see."""
        position, run, prompt = game.position, self._run, self._run.output.prompt
        has_choice = len(position.legal_moves()) > 1
        try:
            stop = self._deadline(self._move_cap) if has_choice else self._short_deadline()
            return run.move_after(position.moves, stop, lines)
        except (ProgramError, Stopped) as error:
            last = _last_moves(position)
            named = self.dialect.named_moves(run.output, position.game, position.moves)
            if len(named) == 1 and named[0] in last:
                return named[0]
            is_waiting = isinstance(error, ProgramError) and error.code == "no-move"
            asks_otherwise = is_waiting and words_in(run.output.prompt) != words_in(prompt)
            if last and (self._has_left() or asks_otherwise) and self._is_told(game):
                return last[0]  # it has ended the game without showing how
            raise

    def _short_deadline(self) -> _Deadline:
        cpu = max(_SPINNING_SECONDS, 2 * self._slowest)
        return self._deadline(self._move_cap, self._run.terminal.cpu_seconds + cpu)

    def _deadline(self, seconds: float, cpu_at: float = math.inf) -> _Deadline:
        """With `cpu_at` it has no move to find, so a flood of output is an endless loop too."""
        clock = Clock(lambda: self._run.terminal.pid)

        def has_passed() -> bool:
            terminal = self._run.terminal
            pause = 0.0 if terminal.is_reading() else terminal.idle_seconds()
            self.idle_seconds += max(0, pause - self._pause)
            self._pause = pause
            is_spinning = terminal.cpu_seconds > cpu_at or (terminal.is_cut and cpu_at < math.inf)
            return is_spinning or clock.seconds > seconds

        return _Deadline(has_passed)

    def _is_told(self, game: TrialGame) -> bool:
        """Whether it was still there to read our last move."""
        lines = game.dialogue[game.turns[-1].dialogue_lines :] if game.turns else game.dialogue
        return any(line.startswith(">") for line in lines)

    def _has_left(self) -> bool:
        """Whether it has exited on purpose. Its status cannot tell: many end with `exit(1)`."""
        status = self._run.terminal.exit_status
        if status is None or status < 0 or status in _SIGNALS:
            return False
        errors = NOISE.sub("", self._run.output.errors).strip()
        return not status or not any(line[:1].isspace() for line in errors.splitlines())

    def _exit(self) -> str:
        status = self._run.terminal.exit_status or 0
        return f"the program {describe_exit(128 - status if status in _SIGNALS else status)}"

    def _require_no_move(self, game: TrialGame) -> None:
        """After a line that completes no legal move, it must wait, on the same board."""
        board, played, output = game.terms.game, game.position.moves[:-1], self._run.output
        if self._run.has_exited:
            raise Breakdown(Fault.CRASH, self._exit(), has_stopped=self._has_left())
        picture = self.dialect.picture_of(board)
        drawn = next(picture.drawings(output.rows, board), None) if picture else None
        has_drawn = drawn is not None and 0 < len(drawn.keys() ^ beads_after(played).keys()) <= 2
        has_drawn |= bool(picture and picture.contradicts(output.rows, board, played))
        lines = (line for line in output.whole.splitlines() if pattern_of(line) in self._move_lines)
        said = self.dialect.said_moves(Output("\n".join(lines)), board, [])
        if has_drawn or (said and not self.dialect.echoes and said[-1] not in played[-1:]):
            raise Breakdown(Fault.ILLEGAL, "the game went on without a legal move of ours")

    @contextmanager
    def _breakdowns(self, game: TrialGame) -> Iterator[None]:
        try:
            try:
                yield
            finally:
                game.last_output = self._run.output if self._runs else Output()
        except EngineStartError as error:
            raise Breakdown(Fault.CANNOT_START, str(error)) from None
        except IllegalMoveError as error:
            raise Breakdown(Fault.ILLEGAL, f"its {error}") from None
        except Stopped:
            raise Breakdown(Fault.TIME, "the program does not answer") from None
        except ProgramError as error:
            self._stop_if_ours(error)
            has_stopped = error.code == "no-move" or (bool(self._runs) and self._has_left())
            raise Breakdown(Fault(error.code), error.what, has_stopped=has_stopped) from None

    def _stop_if_ours(self, error: ProgramError) -> None:
        cause = machine.killed_for_memory(error.exit_status)
        if self._entrant.is_in_sandbox and error.exit_status == SANDBOX_FAILED:
            cause = f"the sandbox did not start: {error}"
        if cause:
            raise NotToBlame.because(self._entrant.name, cause) from None


def _last_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if after(position, move).is_over]
