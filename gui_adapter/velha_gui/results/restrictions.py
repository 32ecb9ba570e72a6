"""Entrants that cannot play every game: some take only one colour, or only some boards."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

ColorName = Literal["white", "black"]


class Restriction(Struct, frozen=True, omit_defaults=True, rename="kebab"):
    only_color: ColorName | None = None
    skipped_boards: tuple[str, ...] = ()

    def allows(self, color: ColorName, board: str) -> bool:
        return self.only_color in (None, color) and board not in self.skipped_boards

    @property
    def skips(self) -> str:
        """As a record says it: `color`, `boards` or `color_and_boards`."""
        return "_and_".join(
            ["color"] * bool(self.only_color) + ["boards"] * bool(self.skipped_boards)
        )


Restrictions = Mapping[str, Restriction]
"""By name. An entrant that can play every game is not listed."""

UNRESTRICTED = Restriction()
SKIPS = ("color", "boards", "color_and_boards")


def can_play(restrictions: Restrictions, white: str, black: str, board: str) -> bool:
    as_white, as_black = (restrictions.get(name, UNRESTRICTED) for name in (white, black))
    return as_white.allows("white", board) and as_black.allows("black", board)


def games_between(
    restrictions: Restrictions, one: str, other: str, boards: Iterable[str], games: int
) -> int:
    """How many games two entrants play, if a pairing has `games` on each board."""
    by_ways_round = 0, (games + 1) // 2, games
    return sum(
        by_ways_round[can_play(restrictions, one, other, b) + can_play(restrictions, other, one, b)]
        for b in boards
    )
