"""Who has come and gone in an event, and what has been settled about them since it began."""

from dataclasses import dataclass, field
from itertools import chain

from velha_gui.referee.pairing.swiss import Round


@dataclass
class Participants:
    arrivals: list[list[str]]
    """The first entrants, then each batch of late ones. Those who withdraw keep their place, and
    so every game keeps its number."""
    rounds: list[Round] = field(default_factory=list)
    """Swiss pairings, stored so that replaying some games cannot undo the later rounds."""
    without_openings: list[str] = field(default_factory=list)
    """Their games start from the empty board."""

    @property
    def everybody(self) -> list[str]:
        return list(chain(*self.arrivals))
