"""One game and the two sides that play it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, get_args

from velha_gui.game.strength import MAX_SKILL, Strength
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
    seats: Seats = field(default_factory=lambda: dict.fromkeys(Color))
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
    undone: list[tuple[Position, Color | None]] = field(default_factory=list)
    """The position and the loser before each `undo`, until another move is made."""

    @property
    def is_over(self) -> bool:
        """Whether there is no move left to make."""
        return self.position.is_over or self.loser is not None

    @property
    def winner(self) -> Color | None:
        """The side that has won, by a line or otherwise."""
        return self.loser.other if self.loser else self.position.winner

    @property
    def has_players(self) -> bool:
        """Whether both seats are known. A game from another program's file has none."""
        return len(self.seats) == len(Color)

    @property
    def people(self) -> list[Color]:
        """The colours that people play."""
        return [color for color in Color if self.seats[color] is None]

    @property
    def opponent(self) -> Machine | None:
        """The machine, if it plays a person."""
        return self.seats[self.people[0].other] if len(self.people) == 1 else None

    @property
    def next_skill(self) -> int | None:
        """The step to try after a game on the ladder: one up after a win, one down after a loss."""
        if not (self.is_over and self.opponent and (skill := self.opponent.strength.skill)):
            return None
        step = 0 if self.winner is None else 1 if self.winner in self.people else -1
        return min(max(skill + step, 1), MAX_SKILL)

    def play(self, move: Move, score: Score | None = None) -> None:
        """Make a move."""
        self.scores[len(self.position.moves)] = score
        self.position.push(move)
        self.undone.clear()

    def resign(self) -> None:
        """For the person: the one to move, if there are two."""
        self.loser = self.people[0] if self.opponent else self.position.turn
        self.reason = "resigned"
        self.undone.clear()

    def undo(self) -> bool:
        """Go back to a person's previous turn, if there is one. A resignation goes back alone."""
        if self.loser in self.people:
            self._go_back_to(self.position.copy())
            return True
        earlier = self.position.copy()
        while len(earlier.moves) > self.opening:
            earlier.pop()
            if earlier.turn in self.people:
                self._go_back_to(earlier)
                return True
        return False

    def _go_back_to(self, earlier: Position) -> None:
        self.undone.append((self.position, self.loser))
        self.position, self.loser = earlier, None

    def redo(self) -> bool:
        """Put back what the last `undo` took, if no move has been made since."""
        if not self.undone:
            return False
        self.position, self.loser = self.undone.pop()
        return True

    def rematch(self, skill: int | None = None) -> "GameState":
        """The same start with the sides changed over, and perhaps against another skill."""
        start = self.position.copy()
        while len(start.moves) > self.opening:
            start.pop()
        seats = {color: self.seats[color.other] for color in Color}
        if skill:
            person = self.people[0].other if self.opponent else Color.WHITE
            machine = replace(self.opponent or Machine(), strength=Strength(skill=skill))
            seats = {color: None if color is person else machine for color in Color}
        return GameState(start, seats, self.opening, language=self.language)

    def use_engine(self, program: EngineCommand) -> None:
        """Have this program play for every machine, whichever the game names."""
        seats = self.seats.items()
        self.seats = {color: seat and replace(seat, program=program) for color, seat in seats}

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
