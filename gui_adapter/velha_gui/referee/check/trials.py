"""What a check consists of. Only what would forfeit a game fails it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from velha_gui.referee.check.candidate import Candidate
from velha_gui.referee.check.partner import nearly_full_boards
from velha_gui.referee.config.limits import Limits, TimeControl
from velha_protocol import Color, EngineError, Game, Position

USUAL_LIMITS = Limits(movetime=100)
OTHER_LIMITS = (Limits(depth=1), Limits(nodes=1000), Limits(tc=TimeControl(1000, 20)))
OTHER_BOARDS = (Game.parse("n=3"), Game.parse("n=5"))


@dataclass(frozen=True)
class Trial:
    name: str
    run: Callable[[], object]
    basic: bool = False
    """If it fails, later trials would only fail the same way."""


def trials(candidate: Candidate, game: Game, given: Limits | None) -> Iterator[Trial]:
    """Each trial in turn. With limits `given`, as a championship's are, no others are tried."""
    limits = given or USUAL_LIMITS
    play = partial(candidate.play, Position(game))
    yield Trial("handshake", candidate.start, basic=True)
    takes_openings = candidate.start().takes_openings
    for side in Color:
        name = f"a game as {str(side).title()}, {limits}"
        yield Trial(name, partial(play, side, limits), basic=side is Color.WHITE)
    if takes_openings:
        yield Trial("nearly full boards", partial(_finish_games, candidate, game, limits))
    for other in () if given else OTHER_LIMITS:
        yield Trial(f"a game as Black, {other}", partial(play, Color.BLACK, other))


def _finish_games(candidate: Candidate, game: Game, limits: Limits) -> None:
    for position in nearly_full_boards(game, random.Random(0)):
        candidate.play(position, position.turn, limits, moves=1)


def gather_advice(candidate: Candidate, game: Game, given: Limits | None) -> list[str]:
    """What could be better in an engine that has passed."""
    advice = list(candidate.advice.values())
    if not candidate.start().name:
        advice.append("It gives no name. Answer `velha` with `id name NAME` and then `velhaok`.")
    if not candidate.start().takes_openings:
        advice.append("It takes no openings, so all games of its event start from the empty board.")
    for board in OTHER_BOARDS:
        try:
            if board != game:
                candidate.play(Position(board), Color.BLACK, given or USUAL_LIMITS, moves=2)
        except EngineError as error:
            return [*advice, f"It does not play {board}, should you need that board: {error}."]
    return advice
