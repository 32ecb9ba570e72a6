"""The adapter's player. The protocol sends positions, but the program takes one move at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from velha_gui.console import DIALOGUE_OPTION, DIALOGUE_PREFIX, FAULT_PREFIX
from velha_gui.console.conversation import Listener, ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.program import ProgramRun, Stopped, begin
from velha_protocol import Color, Game, Limit, Move, Position
from velha_protocol.client import resolve_command
from velha_protocol.messages import Option, check
from velha_protocol.server import Player, Report, Server, StopSignal


class _Refusal(ValueError):
    """The program cannot do what was asked. The server answers any `ValueError` with `error`."""


@contextmanager
def _only_refusals() -> Iterator[None]:
    """Any other `ValueError` is ours, and as an answer it would make the program forfeit."""
    try:
        yield
    except _Refusal:
        raise
    except ValueError as error:
        raise RuntimeError(repr(error)) from error


class ConsolePlayer(Player):
    takes_openings = False

    def __init__(self, command: Sequence[str], dialect: Dialect, show: Listener) -> None:
        self.name = " ".join(Path(word).name for word in command if not word.startswith("-"))
        self._command, self._dialect, self._show = resolve_command(command), dialect, show
        self._tells_referee = False
        self._program: ProgramRun | None = None
        self._known_moves: list[Move] = []
        self._server = Server(self)

    def serve(self) -> None:
        """Be an engine until `quit`, or until a `ProgramError`."""
        try:
            self._server.run()
        except ProgramError as error:
            self._tell_referee(FAULT_PREFIX + error.code)
            raise

    def options(self) -> Sequence[Option]:
        return [check(DIALOGUE_OPTION, False, lambda on: setattr(self, "_tells_referee", on))]

    @_only_refusals()
    def new_game(self, game: Game) -> None:
        """Start the program now, since no clock runs yet, unless it needs arguments from `go`."""
        self._close_for(game)
        if not self._dialect.arguments:
            self._restart(game, [])

    @_only_refusals()
    def choose(self, position: Position, limit: Limit, stop: StopSignal, report: Report) -> Move:
        try:
            move = self._program_at(position, limit, stop).move_after(position.moves, stop)
        except Stopped:
            self.close()
            raise _Refusal("stopped before the program had moved, which ends its game") from None
        self._known_moves = [*position.moves, move]
        return move

    def close(self) -> None:
        program, self._program, self._known_moves = self._program, None, []
        if program:
            program.close()

    def _program_at(self, position: Position, limit: Limit, stop: StopSignal) -> ProgramRun:
        """A run of the program that knows all of the position but its last move."""
        going_on = bool(self._known_moves) and position.moves[:-1] == self._known_moves
        if position.start_fen or not (going_on or len(position.moves) <= 1):
            raise _Refusal("a console program plays only its own games, from the empty board")
        if self._program and going_on:
            return self._program
        if position.turn not in self._dialect.colors:
            raise _Refusal(f"the program plays only {position.turn.other}")
        if self._known_moves:
            self.close()
        depth = self._dialect.depth if limit.max_plies is None else (limit.max_plies - 1) // 2
        return self._begin(position.game, position.turn, depth, stop)

    def _begin(self, game: Game, own: Color, depth: int, stop: StopSignal) -> ProgramRun:
        waiting = [self._program] if self._program else []

        def start(arguments: list[str]) -> ProgramRun:
            return waiting.pop() if waiting else self._restart(game, arguments)

        return begin(start, self._dialect, game, own, depth, stop)

    def _close_for(self, game: Game) -> None:
        if cause := self._dialect.why_not(game):
            raise _Refusal(cause)
        self.close()

    def _restart(self, game: Game, arguments: list[str]) -> ProgramRun:
        self._close_for(game)
        self._program = ProgramRun([*self._command, *arguments], self._dialect, game, self._listen)
        self._program.start()
        return self._program

    def _listen(self, line: str) -> None:
        self._show(line)
        self._tell_referee(DIALOGUE_PREFIX + line)

    def _tell_referee(self, text: str) -> None:
        if self._tells_referee:
            self._server.remark(text)
