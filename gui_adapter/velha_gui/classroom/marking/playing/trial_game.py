"""One game that was played to mark a program, with all that the program did in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

import msgspec

from velha_gui.classroom.marking.marks import Evidence
from velha_gui.console.output import Output
from velha_gui.entrants.faults import Fault
from velha_gui.language import Phrase
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import format_moves, rewound

Outcome = Literal["win", "loss", "draw"]
"""Always from the program's side."""

_DIALOGUE_LINES = 80
_FLOOD_LINES, _FLOOD_SHOWN = 60, 6


class Terms(NamedTuple):
    game: Game
    color: Color
    """The program's."""
    depth: int


class Script(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """All that is needed to play a game again."""

    game: str
    color: Color
    depth: int
    moves: str
    typed: dict[int, list[str]] = {}
    """By ply, from 0: the lines that were typed for a move, if bad input was among them."""


class Turn(NamedTuple):
    """One move of the program."""

    position: Position
    """Before the move."""
    move: Move
    output: Output
    """What a console program printed between our move and its next question."""
    dialogue_lines: int


class Breakdown(Exception):
    """The program has not gone on with the game."""

    def __init__(self, fault: Fault, detail: str, *, has_stopped: bool = False) -> None:
        super().__init__(detail)
        self.fault, self.detail = fault, detail
        self.has_stopped = has_stopped
        """Whether it stopped in good order, as it would at the end of a game."""


class End(NamedTuple):
    """What a console program did when the game was over."""

    state: Literal["exits", "waits", "fails"]
    output: Output
    detail: str = ""
    has_hung: bool = False


@dataclass
class TrialGame:
    terms: Terms
    position: Position
    turns: list[Turn] = field(default_factory=list)
    typed: dict[int, list[str]] = field(default_factory=dict)
    lines_typed: int = 0
    """How many of the lines in `typed` it got."""
    dialogue: list[str] = field(default_factory=list)
    start: list[str] = field(default_factory=list)
    """The part of the dialogue before our first move."""
    breakdown: Breakdown | None = None
    last_output: Output = field(default_factory=Output)
    """What a console program printed after the last line that we typed."""
    end: End | None = None
    step: tuple[int, float] | None = None
    """If a step of the ladder was the opponent: its skill, and the program's points."""

    @property
    def opening(self) -> list[str]:
        """The lines that it printed before our first move."""
        return [line[2:] for line in self.start if not line.startswith(">")]

    @property
    def outcome(self) -> Outcome | None:
        if self.breakdown or not self.position.is_over:
            return None
        if winner := self.position.winner:
            return "win" if winner is self.terms.color else "loss"
        return "draw"

    def ordinary_turns(self) -> Iterator[Turn]:
        """Those after which the game certainly went on."""
        return (turn for turn in self.turns if self._has_gone_on(turn))

    def evidence(self, text: Phrase, turn: Turn | None = None) -> Evidence:
        """The whole game, or the game up to this turn."""
        shown = rewound(self.position, len(turn.position.moves) + 1) if turn else self.position
        dialogue = list(_without_floods(self.dialogue[: turn.dialogue_lines if turn else None]))
        if len(dialogue) > _DIALOGUE_LINES:
            dialogue = ["  [...]", *dialogue[-_DIALOGUE_LINES:]]
        board, color, depth = str(self.terms.game), self.terms.color, self.terms.depth
        moves = format_moves(shown.moves)
        script = msgspec.json.encode(Script(board, color, depth, moves, self.typed)).decode()
        return Evidence(text, board, color.value, moves, dialogue, script)

    def _has_gone_on(self, turn: Turn) -> bool:
        is_last = turn is self.turns[-1]
        has_ended_it = self.position.is_over and self.position.turn is not self.terms.color
        return not (is_last and (self.breakdown or has_ended_it))


def _without_floods(dialogue: list[str]) -> Iterator[str]:
    """A few lines that repeat without end must not push out what was typed before them."""
    for _, group in groupby(dialogue, lambda line: line.startswith(">")):
        lines = list(group)
        is_flood = len(lines) > _FLOOD_LINES and len({*lines}) <= _FLOOD_SHOWN
        yield from [*lines[:_FLOOD_SHOWN], "  [...]"] if is_flood else lines
