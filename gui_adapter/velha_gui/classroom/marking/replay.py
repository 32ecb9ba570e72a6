"""Playing the game of some evidence again, with the program as it is now."""

from collections.abc import Iterator
from contextlib import closing

import msgspec

from velha_gui.classroom.marking.checks.terms import is_cube
from velha_gui.classroom.marking.playing.exam import seat_for
from velha_gui.classroom.marking.playing.opponents import Follower
from velha_gui.classroom.marking.playing.trial_game import Script, Terms, TrialGame
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Timeouts
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.validation import errors_in
from velha_protocol import Game, Position
from velha_protocol.text import printable

_TRIES = 30
"""A program that plays with chance may need several games to repeat its moves."""


class Replay:
    def __init__(self, text: str) -> None:
        """Raises `ValueError` if this is not a script."""
        with errors_in("--replay needs the text that `mark` printed"):
            self._script = msgspec.json.decode(text, type=Script)
            self.game = Game.parse(self._script.game)
            self._moves = Position(self.game, self._script.moves).moves

    @property
    def board_to_enter(self) -> Game:
        """A program that fails on another size of cube could not even be entered for it."""
        return Game() if is_cube(self.game) else self.game

    def run(self, entrant: Entrant, timeouts: Timeouts, tr: Language) -> Iterator[str]:
        script, games = self._script, list[TrialGame]()
        terms = Terms(self.game, script.color, script.depth)
        with closing(seat_for(entrant, self.game, timeouts)) as seat:
            while len(games) < _TRIES:
                games.append(seat.play(terms, Follower(self._moves, script.typed)))
                is_fixed = games[2:] and len({tuple(each.position.moves) for each in games}) == 1
                if self._shared(games[-1]) == len(self._moves) or is_fixed:
                    break
        game = max(reversed(games), key=self._shared)
        yield from map(printable, game.dialogue)
        moves = Wording.of(game.position, tr).numbered(0, game.position.moves)
        yield f"\n{game.position}\n{moves}"
        if detail := (game.breakdown and game.breakdown.detail) or (game.end and game.end.detail):
            yield printable(f"[{detail}]")
        if self._shared(game) < len(self._moves):
            yield tr(
                "This time it has played otherwise, from ply {ply} on.", ply=self._shared(game) + 1
            )

    def _shared(self, game: TrialGame) -> int:
        """For how many plies it has followed the script."""
        pairs = zip(game.position.moves, self._moves, strict=False)
        same = [one == other for one, other in pairs]
        return [*same, False].index(False)
