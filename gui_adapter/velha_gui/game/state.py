"""One game and the two sides that play it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, get_args

from velha_gui.game.levels import Strength
from velha_gui.language import LANGUAGES
from velha_protocol import Color, Move, Position, Record, RecordError, Score
from velha_protocol.client import Protocol
from velha_protocol.records import replay

PROTOCOLS = get_args(Protocol)


class EngineCommand(NamedTuple):
    """An engine's command line, and what it speaks."""

    command: str = "velha-engine"
    protocol: Protocol = "auto"


OUR_ENGINE = EngineCommand()


@dataclass(frozen=True)
class Machine:
    """A side that an engine plays."""

    program: EngineCommand = OUR_ENGINE
    strength: Strength = field(default_factory=Strength)


Seats = dict[Color, Machine | None]
"""Who plays each colour: a machine, or None for a person."""


@dataclass
class GameState:
    """A game in progress, or just ended."""

    position: Position
    seats: Seats
    opening: int = 0
    """How many of the moves were given, not played."""
    loser: Color | None = None
    """A side that lost without a line on the board, for `reason`."""
    reason: str = "resigned"
    names: dict[Color, str] = field(default_factory=dict)
    scores: dict[int, Score | None] = field(default_factory=dict)
    """What an engine thought of its move, by the number of moves before it."""
    language: str | None = None
    """The one that the player chose, if any."""

    @property
    def is_over(self) -> bool:
        """Whether there is no move left to make."""
        return self.position.is_over or self.loser is not None

    @property
    def winner(self) -> Color | None:
        """The side that has won, by a line or otherwise."""
        return self.loser.other if self.loser else self.position.winner

    @property
    def people(self) -> list[Color]:
        """The colours that people play."""
        return [color for color in Color if self.seats[color] is None]

    def play(self, move: Move, score: Score | None = None) -> None:
        """Make a move."""
        self.scores[len(self.position.moves)] = score
        self.position.push(move)

    def undo(self) -> bool:
        """Go back to a person's previous turn, if there is one. A resignation goes back alone."""
        if self.loser in self.people:
            self.loser = None
            return True
        earlier = self.position.copy()
        while len(earlier.moves) > self.opening:
            earlier.pop()
            if earlier.turn in self.people:
                self.position, self.loser = earlier, None
                return True
        return False

    def record(self) -> Record:
        """The game as it is stored, with all that is needed to go on with it."""
        white, black = (self.names.get(color, "human") for color in Color)
        scores = (self.scores.get(ply) for ply in range(len(self.position.moves)))
        extra = {
            "opening": self.opening,
            "scores": [score and str(score) for score in scores],
            "seats": {str(color): _stored(seat) for color, seat in self.seats.items()},
        }
        if self.language:
            extra["language"] = self.language
        record = replace(Record.from_position(self.position, white, black), extra=extra)
        if self.loser:
            result = "0-1" if self.loser is Color.WHITE else "1-0"
            return replace(record, result=result, reason=self.reason)
        return record

    @classmethod
    def from_record(cls, record: Record) -> "GameState":
        """A stored game. Its seats are empty unless `velha-play` stored it."""
        position, extra = replay(record), record.extra
        try:
            state = cls(
                position,
                {Color(color): _seat(seat) for color, seat in extra.get("seats", {}).items()},
                opening=max(0, min(int(extra.get("opening", 0)), len(position.moves))),
                names={Color.WHITE: record.white, Color.BLACK: record.black},
                scores={n: Score.parse(s) for n, s in enumerate(extra.get("scores", ())) if s},
                language=extra["language"] if extra.get("language") in LANGUAGES else None,
            )
        except (AttributeError, OverflowError, TypeError, ValueError) as error:
            raise RecordError(f"cannot read 'seats', 'opening' or 'scores': {error}") from None
        if not position.is_over and record.result in ("1-0", "0-1"):
            state.loser = Color.BLACK if record.result == "1-0" else Color.WHITE
            state.reason = record.reason
        return state


def _stored(seat: Machine | None) -> dict[str, Any] | None:
    if seat is None:
        return None
    strength = {key: value for key, value in asdict(seat.strength).items() if value is not None}
    return {**seat.program._asdict(), **strength}


def _seat(stored: dict[str, Any] | None) -> Machine | None:
    if stored is None:
        return None
    strength = {key: stored.get(key) for key in asdict(Strength())}
    program = EngineCommand(**{key: stored[key] for key in EngineCommand._fields if key in stored})
    return Machine(program, Strength(**strength))
