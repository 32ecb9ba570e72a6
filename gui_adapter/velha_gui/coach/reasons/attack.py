"""One side's play after a mistake, or after the better move."""

from dataclasses import dataclass
from functools import cached_property

from velha_protocol import Color, Move, Position
from velha_protocol.rules import after


@dataclass(frozen=True)
class Attack:
    """What a mistake *allowed* the opponent to do, or what the mover *missed*."""

    position: Position
    """Before the mistake."""
    is_allowed: bool
    play: tuple[Move, ...]
    """It begins with the mistake if it is allowed, and else with the better move."""
    other_play: tuple[Move, ...]
    """What follows the other of these two moves. It is empty if no better move is known."""

    @property
    def side(self) -> Color:
        return self.position.turn.other if self.is_allowed else self.position.turn

    @property
    def start(self) -> int:
        """The index of the attacker's first move."""
        return int(self.is_allowed)

    @cached_property
    def wins(self) -> bool:
        return after(self.position, *self.play).winner is self.side

    def wording(self, missed: str, allowed: str) -> str:
        return allowed if self.is_allowed else missed
