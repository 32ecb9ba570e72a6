"""A game being played: its engines are running, and each change is saved."""

import secrets
from functools import cached_property

from velha_gui.game.engines import Loan
from velha_gui.game.opponent import Opponent, Search, open_coach
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH, Language, Refusal
from velha_protocol import Color, Engine, Limit, Move, PlayResult, RecordError, Score

HINT_LIMIT = Limit(movetime=1000, nodes=2_000_000)
MAX_SEED = 2**31 - 2


def fresh_seed() -> int:
    return 1 + secrets.randbelow(MAX_SEED)


class Session:
    """All that a player can do. What will not do is a `Refusal`. An engine starts when needed."""

    def __init__(
        self,
        loan: Loan,
        state: GameState,
        tr: Language,
        seed: int | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self.state, self.words = state, Wording(state, tr)
        self.save_error: Exception | None = None
        """Why the last change was not saved. The game goes on, but the player must be told."""
        self._loan, self._seed, self._autosave = loan, seed, autosave
        self._opponents: dict[Color, Opponent] = {}

    def start_opponents(self) -> None:
        """Start them now, to learn their names and whether they can play this game."""
        state = self.state
        for color, machine in state.seats.items():
            if machine and color not in self._opponents and not state.is_over:
                seed = None if self._seed is None else self._seed + len(self._opponents)
                self._opponents[color] = Opponent(self._loan, machine, state.position, seed)
                name = self._opponents[color].engine.name or machine.program.command
                state.names[color] = f"{name} ({machine.strength.describe(ENGLISH)})"

    def computer_search(self) -> Search | None:
        """None unless an engine is to move. Run it, and give its answer to `play_answer`."""
        if self.state.is_over or self.state.position.turn in self.state.people:
            return None
        self.start_opponents()
        opponent = self._opponents[self.state.position.turn]
        return Search(opponent.engine, self.state.position, opponent.limit)

    def play_answer(self, answer: PlayResult) -> None:
        turn = self.state.position.turn
        self._opponents[turn].charge_clock(turn, round(answer.elapsed))
        self.play(answer.move, answer.score)

    def play(self, move: Move, score: Score | None = None) -> None:
        self.require_play()
        self.state.play(move, score)
        self.save()

    def undo(self) -> None:
        if not all(opponent.engine.takes_openings for opponent in self._opponents.values()):
            raise Refusal("This engine cannot take a move back.")
        if not self.state.undo():
            raise Refusal("There is no move to take back.")
        self.save()

    def redo(self) -> None:
        if not self.state.redo():
            raise Refusal("There is no move to put back.")
        self.save()

    def resign(self) -> None:
        self.require_play()
        self.state.resign()
        self.save()

    def hint_search(self) -> Search:
        self.require_play()
        return Search(self.coach, self.state.position, HINT_LIMIT)

    def require_play(self) -> None:
        if self.state.is_over:
            raise Refusal("The game is over.")

    @cached_property
    def coach(self) -> Engine:
        return open_coach(self._loan)

    def save(self) -> None:
        try:
            if self._autosave:
                self._autosave.update(self.state.record())
            self.save_error = None
        except (OSError, RecordError) as error:
            self.save_error = error
