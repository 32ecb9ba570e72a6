"""A game in progress: its engines are running, and every change is saved."""

from dataclasses import dataclass, replace

from velha_gui.game.engines import IncompatibleEngine, Lease
from velha_gui.game.search import Search
from velha_gui.game.state import Computer, GameState
from velha_gui.game.storage import Autosave
from velha_gui.language import ENGLISH, Refusal
from velha_protocol import Color, Engine, Limit, Move, PlayResult, RecordError, Score


@dataclass
class _Opponent:
    engine: Engine
    limit: Limit

    def charge_clock(self, color: Color, milliseconds: int) -> None:
        """The clock only sets the computer's pace. Nobody loses on time."""
        left, increment = self.limit.clock(color)
        if left is not None:
            left = max(0, left - milliseconds) + increment
            self.limit = replace(self.limit, wtime=left, btime=left)


class Session:
    """The actions of a player. One that is not possible now raises `Refusal`."""

    def __init__(
        self, lease: Lease, state: GameState, seed: int | None, autosave: Autosave | None
    ) -> None:
        self._lease, self.state, self._seed, self.autosave = lease, state, seed, autosave
        self.save_error: Exception | None = None
        """Why the last change was not saved. The game goes on, but the player must be told."""
        self._opponents: dict[Color, _Opponent] = {}

    def start_opponents(self) -> None:
        """Start the engines now, to learn their names and whether they can play this game."""
        for color, computer in self.state.seats.items():
            if computer and color not in self._opponents and not self.state.is_over:
                self._start(color, computer)

    def _start(self, color: Color, computer: Computer) -> None:
        position, strength = self.state.position, computer.strength
        seed = {} if self._seed is None else {"Seed": self._seed + len(self._opponents)}
        engine = self._lease.open(computer.program, {**strength.options, **seed})
        if position.beads and not engine.takes_openings:
            raise IncompatibleEngine("it can only play from the empty board")
        engine.new_game(position.game)
        self._opponents[color] = _Opponent(engine, strength.limit)
        name = engine.name or computer.program.command
        self.state.names[color] = f"{name} ({strength.describe(ENGLISH)})"

    def computer_search(self) -> Search | None:
        """None unless an engine is to move. Run the search, then call `play_result`."""
        if self.state.is_over or self.state.position.turn in self.state.people:
            return None
        self.start_opponents()
        opponent = self._opponents[self.state.position.turn]
        return Search(opponent.engine, self.state.position, opponent.limit)

    def play_result(self, result: PlayResult) -> None:
        turn = self.state.position.turn
        self._opponents[turn].charge_clock(turn, round(result.elapsed))
        self.play(result.move, result.score)

    def play(self, move: Move, score: Score | None = None) -> None:
        self.state.play(move, score)
        self.save()

    def undo(self) -> None:
        if not all(opponent.engine.takes_openings for opponent in self._opponents.values()):
            raise Refusal("This engine cannot take a move back.")
        self.state.undo()
        self.save()

    def redo(self) -> None:
        self.state.redo()
        self.save()

    def resign(self) -> None:
        self.state.resign()
        self.save()

    def save(self) -> None:
        try:
            if self.autosave:
                self.autosave.update(self.state.record())
            self.save_error = None
        except (OSError, RecordError) as error:
            self.save_error = error
