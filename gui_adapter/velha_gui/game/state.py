"""One game and the two sides that play it."""

from dataclasses import astuple, dataclass, field, replace
from time import time
from typing import Any, NamedTuple, get_args

from velha_gui.game.dates import date_text
from velha_gui.game.strength import MAX_SKILL, Strength
from velha_gui.language import LANGUAGES, Refusal
from velha_protocol import Color, Move, Position, Record, RecordError, Score
from velha_protocol.client import Protocol
from velha_protocol.records import comments_of, replay
from velha_protocol.rules import rewound
from velha_protocol.text import Cause

PROTOCOLS = get_args(Protocol)
_STRENGTH_KEYS = ("level", "strategy", "depth", "movetime", "nodes", "skill")
"""The fields of `Strength` in order, as a saved game names them."""
_KEYS_OF_ONE_ENDING = ("times", "detail", "fault", "absent", "unable", "puzzle")
"""The further keys of a loaded record that are no longer true when its game goes on."""


class EngineCommand(NamedTuple):
    """An engine's command line, and the protocol that it speaks."""

    command: str = "velha-engine"
    protocol: Protocol = "auto"


OUR_ENGINE = EngineCommand()


@dataclass(frozen=True)
class Computer:
    """A side that an engine plays."""

    program: EngineCommand = OUR_ENGINE
    strength: Strength = field(default_factory=Strength)


Seats = dict[Color, Computer | None]
"""Who plays each colour: the computer, or None for a person."""


@dataclass
class GameState:
    """A game in progress, or just ended."""

    position: Position
    seats: Seats = field(default_factory=lambda: dict.fromkeys(Color))
    opening: int = 0
    """How many of the first moves only set up the starting position."""
    loser: Color | None = None
    """The side that resigned or forfeited, if any. `reason` says which."""
    reason: str = "resigned"
    names: dict[Color, str] = field(default_factory=dict)
    scores: dict[int, Score | None] = field(default_factory=dict)
    """The engine's score for each of its moves, by ply."""
    language: str | None = None
    """The language that the player chose with `--lang`, if any."""
    undone: list[tuple[Position, Color | None]] = field(default_factory=list)
    """The position and the loser before each `undo`, until another move is made."""
    source: Record | None = None
    """The record that the game was loaded from. Its further keys are saved again."""

    @property
    def is_over(self) -> bool:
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
    def opponent(self) -> Computer | None:
        """The computer's side, in a game between a person and the computer."""
        return self.seats[self.people[0].other] if len(self.people) == 1 else None

    @property
    def next_skill(self) -> int | None:
        """After a game against a skill: one more if the person won, and one less after a loss."""
        if not (self.is_over and self.opponent and (skill := self.opponent.strength.skill)):
            return None
        step = 0 if self.winner is None else 1 if self.winner in self.people else -1
        return min(max(skill + step, 1), MAX_SKILL)

    def require_unfinished(self) -> None:
        if self.is_over:
            raise Refusal("The game is over.")

    def play(self, move: Move, score: Score | None = None) -> None:
        self.require_unfinished()
        self.scores[len(self.position.moves)] = score
        self.position.push(move)
        self.undone.clear()

    def resign(self) -> None:
        """The person resigns. Of two people, the one to move does."""
        self.require_unfinished()
        self.loser = self.people[0] if self.opponent else self.position.turn
        self.reason = "resigned"
        self.undone.clear()

    def undo(self) -> None:
        """Go back to a person's previous turn. After a resignation, take back only that."""
        earlier = self.position.copy()
        is_found = self.loser in self.people
        while not is_found and len(earlier.moves) > self.opening:
            earlier.pop()
            is_found = earlier.turn in self.people
        if not is_found:
            raise Refusal("There is no move to take back.")
        self.undone.append((self.position, self.loser))
        self.position, self.loser = earlier, None

    def redo(self) -> None:
        """Reverse the last `undo`, if no move has been made since."""
        if not self.undone:
            raise Refusal("There is no move to put back.")
        self.position, self.loser = self.undone.pop()

    def rematch(self, skill: int | None = None) -> "GameState":
        """A new game from the same start with the colours swapped, against `skill` if given."""
        seats = {color: self.seats[color.other] for color in Color}
        if skill:
            person = self.people[0].other if self.opponent else Color.WHITE
            computer = replace(self.opponent or Computer(), strength=Strength(skill=skill))
            seats = {color: None if color is person else computer for color in Color}
        start = rewound(self.position, self.opening)
        return GameState(start, seats, self.opening, language=self.language)

    def use_engine(self, program: EngineCommand) -> None:
        """Let this program play the computer's sides, in place of the one that was stored."""
        seats = self.seats.items()
        self.seats = {color: seat and replace(seat, program=program) for color, seat in seats}

    def record(self) -> Record:
        """The game as it is stored, with all that is needed to resume it."""
        white, black = (self.names.get(color, "human") for color in Color)
        scores = (self.scores.get(ply) for ply in range(len(self.position.moves)))
        extra = {
            "opening": self.opening,
            "scores": [score and str(score) for score in scores],
            "seats": {str(color): _seat_to_json(seat) for color, seat in self.seats.items()},
        }
        if self.language:
            extra["language"] = self.language
        record = replace(Record.from_position(self.position, white, black), extra=extra)
        if self.loser:
            result = "0-1" if self.loser is Color.WHITE else "1-0"
            record = replace(record, result=result, reason=self.reason)
        return replace(record, extra=self._further_keys(record) | extra)

    def _further_keys(self, record: Record) -> dict[str, Any]:
        """Those of `source`. Its date stands for as long as the game does not change."""
        source = self.source
        kept = dict(source.extra) if source else {}
        is_changed = not source or (source.moves, source.result) != (record.moves, record.result)
        for key in "imported", "language", *(_KEYS_OF_ONE_ENDING if is_changed else ()):
            kept.pop(key, None)
        if source and is_changed and (comments := comments_of(source)):
            kept["comments"] = {
                str(ply): text
                for ply, text in comments.items()
                if source.moves[:ply] == record.moves[:ply]  # its move has not been taken back
            }
        return kept | {"date": date_text(time())} if is_changed else kept

    @classmethod
    def from_record(cls, record: Record) -> "GameState":
        """A stored game. Its seats are empty unless `velha-play` stored it."""
        position, extra = replay(record), record.extra
        try:
            seats = extra.get("seats", {}).items()
            state = cls(
                position,
                {Color(color): _seat_from_json(seat) for color, seat in seats},
                opening=max(0, min(int(extra.get("opening", 0)), len(position.moves))),
                names={Color.WHITE: record.white, Color.BLACK: record.black},
                scores={n: Score.parse(s) for n, s in enumerate(extra.get("scores", ())) if s},
                language=extra["language"] if extra.get("language") in LANGUAGES else None,
                source=record,
            )
        except (AttributeError, OverflowError, TypeError, ValueError):
            raise RecordError(Cause("cannot read 'seats', 'opening' or 'scores'")) from None
        if not position.is_over and record.result in ("1-0", "0-1"):
            state.loser = Color.BLACK if record.result == "1-0" else Color.WHITE
            state.reason = record.reason
        return state


def _seat_to_json(seat: Computer | None) -> dict[str, Any] | None:
    if seat is None:
        return None
    strength = zip(_STRENGTH_KEYS, astuple(seat.strength), strict=True)
    return seat.program._asdict() | {key: value for key, value in strength if value is not None}


def _seat_from_json(stored: dict[str, Any] | None) -> Computer | None:
    if stored is None:
        return None
    strength = Strength(*map(stored.get, _STRENGTH_KEYS))
    program = EngineCommand(**{key: stored[key] for key in EngineCommand._fields if key in stored})
    return Computer(program, strength)
