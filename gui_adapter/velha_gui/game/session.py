"""A game being played: its engines are running, and each change is saved."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property

from velha_gui.game.opponent import Opponent, Search, open_engine
from velha_gui.game.review import Judgement, judge
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_gui.game.storage import Autosave
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Engine, Limit, Move, PlayResult, RecordError, Score

HINT_LIMIT = Limit(movetime=1000, nodes=2_000_000)


class Session:
    """All that a player can do. What will not do is a `Refusal`. `stack` ends the engines."""

    def __init__(
        self,
        stack: ExitStack,
        state: GameState,
        tr: Language,
        seed: int | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self.state, self.words = state, Wording(state, tr)
        self.save_error: Exception | None = None
        """Why the last change was not saved. The game goes on, but the player must be told."""
        self._stack, self._autosave = stack, autosave
        self._opponents: dict[Color, Opponent] = {}
        for color, machine in state.seats.items():
            if machine is not None:
                own_seed = None if seed is None else seed + len(self._opponents)
                self._opponents[color] = Opponent(stack, machine, state.position, own_seed)
                name = self._opponents[color].engine.name or machine.program.command
                state.names[color] = f"{name} ({self.words.strength(machine.strength)})"

    def computer_search(self) -> Search | None:
        """None unless an engine is to move. Run it, and give its answer to `play_answer`."""
        opponent = None if self.state.is_over else self._opponents.get(self.state.position.turn)
        return Search(opponent.engine, self.state.position, opponent.limit) if opponent else None

    def play_answer(self, answer: PlayResult) -> None:
        turn = self.state.position.turn
        self._opponents[turn].charge_clock(turn, round(answer.elapsed))
        self.play(answer.move, answer.score)

    def play(self, move: Move, score: Score | None = None) -> None:
        self.require_play()
        self.state.play(move, score)
        self._save()

    def undo(self) -> None:
        if not all(opponent.engine.takes_openings for opponent in self._opponents.values()):
            raise Refusal("This engine cannot take a move back.")
        if not self.state.undo():
            raise Refusal("There is no move to take back.")
        self._save()

    def resign(self) -> None:
        self.require_play()
        self.state.loser, self.state.reason = self.state.position.turn, "resigned"
        self._save()

    def hint_search(self) -> Search:
        self.require_play()
        return Search(self._coach, self.state.position, HINT_LIMIT)

    def review(self) -> Iterator[Judgement]:
        """Each move that was played, the last first."""
        return judge(self._coach, self.state.position, self.state.opening)

    def require_play(self) -> None:
        if self.state.is_over:
            raise Refusal("The game is over.")

    @cached_property
    def _coach(self) -> Engine:
        """Our own engine at full strength, whoever the opponent is, started when first asked."""
        return open_engine(self._stack, OUR_ENGINE, {"Book": "false"})

    def _save(self) -> None:
        try:
            if self._autosave:
                self._autosave.update(self.state.record())
            self.save_error = None
        except (OSError, RecordError) as error:
            self.save_error = error
