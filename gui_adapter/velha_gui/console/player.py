"""From the protocol, which sends whole positions, to a program that is told one move at a time."""

from collections.abc import Sequence
from pathlib import Path

from velha_gui.console import DIALOGUE_OPTION, DIALOGUE_PREFIX
from velha_gui.console.conversation import Listener
from velha_gui.console.dialect import Dialect
from velha_gui.console.program import Program, Stopped
from velha_protocol import Game, Limit, Move, Position
from velha_protocol.messages import Option, check
from velha_protocol.server import Player, Report, StopSignal


class ConsolePlayer(Player):
    takes_openings = False

    def __init__(self, command: Sequence[str], name: str, dialect: Dialect, show: Listener) -> None:
        self.name = name
        self.remark: Listener = lambda _: None
        self._command, self._dialect, self._show = command, dialect, show
        self._remarking = False
        self._program: Program | None = None
        self._known_moves: list[Move] = []

    def options(self) -> Sequence[Option]:
        return [check(DIALOGUE_OPTION, False, lambda on: setattr(self, "_remarking", on))]

    def new_game(self, game: Game) -> None:
        """Start the program now, since no clock runs yet."""
        if game != Game(game.k, game.k, game.k, game.k):
            raise ValueError(f"a console program is told only n, so it cannot play {game}")
        self._restart(game)

    def choose(self, position: Position, limit: Limit, stop: StopSignal, report: Report) -> Move:
        try:
            move = self._program_at(position, limit, stop).move_after(position.moves, stop)
        except Stopped:
            self.close()
            raise ValueError("stopped before the program had moved, which ends its game") from None
        self._known_moves = [*position.moves, move]
        return move

    def close(self) -> None:
        program, self._program, self._known_moves = self._program, None, []
        if program:
            program.close()

    def _program_at(self, position: Position, limit: Limit, stop: StopSignal) -> Program:
        """A run of the program that knows all of the position but its last move."""
        going_on = bool(self._known_moves) and position.moves[:-1] == self._known_moves
        if position.start_fen or not (going_on or len(position.moves) <= 1):
            raise ValueError("a console program plays only its own games, from the empty board")
        if self._program and going_on:
            return self._program
        unused = None if self._known_moves else self._program
        program = unused or self._restart(position.game)
        depth = self._dialect.depth if limit.max_plies is None else (limit.max_plies - 1) // 2
        program.tell_terms(position.turn, depth, stop)
        return program

    def _restart(self, game: Game) -> Program:
        self.close()
        if self._dialect.only_n not in (None, game.k):
            raise ValueError(f"the program plays only n={self._dialect.only_n}, not {game}")
        self._program = Program(self._command, self._dialect, game.k, self._listen)
        self._program.start()
        return self._program

    def _listen(self, line: str) -> None:
        self._show(line)
        if self._remarking:
            self.remark(DIALOGUE_PREFIX + line)


def name_of(command: Sequence[str]) -> str:
    """The command without its folders and options, as in `python3 velha.py`."""
    return " ".join(Path(word).name for word in command if not word.startswith("-"))
