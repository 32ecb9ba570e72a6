"""The count of safe moves: what happens if the board fills up, and no new threat is made.

Nobody wants to play directly under a threat. Under the opponent's, the bead loses at once. Under
one's own, it lets the opponent block. So the players fill the other cells, until one has none left.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from velha_gui.coach.threats import all_threats
from velha_gui.game import announcements
from velha_gui.game.wording import Wording
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import pegs

Peg = tuple[frozenset[Color], ...]
"""For each empty cell of a peg, from the bottom, the sides that have a threat on it."""

_MAX_STATES = 20_000
"""With more ways to fill the pegs that have threats, we do not work out who wins."""


class Count(NamedTuple):
    left: int
    """The beads that can be played before one has to go directly under a floating threat."""
    first_out: Color
    """The side that then has the move."""
    result: Color | Literal["draw"] | None
    """Who wins if no new threat is made. None if there are too many threats to tell."""
    can_give_up: bool
    """Whether `first_out` can then play under a threat of its own, which does not lose at once."""

    def text(self, words: Wording) -> str:
        left = words.tr.plural(
            "{count} safe move is left.", "{count} safe moves are left.", self.left
        )
        return " ".join([left, *self._outcome(words)])

    def later_text(self, words: Wording, move: Move | None) -> str:
        """For the position after a move, or else the one that the last sentence led to."""
        if move:
            left = words.tr.plural(
                "After {move}, {count} safe move is left.",
                "After {move}, {count} safe moves are left.",
                self.left,
                move=words.move(move),
            )
        else:
            left = words.tr.plural(
                "Then {count} safe move is left.", "Then {count} safe moves are left.", self.left
            )
        return " ".join([left, *self._outcome(words)])

    def _outcome(self, words: Wording) -> Iterator[str]:
        tr, side = words.tr, words.side(self.first_out)
        if self.can_give_up and self.result is self.first_out:
            yield tr("{side} runs out first, but has a threat to spare.", side=side)
        else:
            yield tr("{side} runs out first.", side=side)
        if isinstance(self.result, Color):
            yield tr("If no new threat is made, {side} wins.", side=words.side(self.result))
        elif self.result:
            yield tr("If no new threat is made, the game is a draw.")


def count_safe_moves(position: Position) -> Count | None:
    """None if no threat floats."""
    empty_pegs = _empty_cells(position)
    if position.is_over or not any(any(peg[1:]) for peg in empty_pegs):
        return None
    left = sum(map(_safe_cells, empty_pegs))
    first_out = position.turn.other if left % 2 else position.turn
    lowest_threats = (next(filter(None, peg[1:]), None) for peg in empty_pegs)
    can_give_up = frozenset([first_out]) in lowest_threats
    return Count(left, first_out, _result(position.turn, empty_pegs), can_give_up)


def threats_and_count(words: Wording) -> list[str]:
    """Each side's threats, and the count of safe moves if a threat floats."""
    count = count_safe_moves(words.state.position)
    return [*announcements.threats(words), *([count.text(words)] if count else [])]


def favoured_side(game: Game, level: int) -> Color:
    """The side for which a lone floating threat on this level wins the count.

    If the pegs have an even height, White has the odd levels and Black the even ones.
    """
    safe_moves = game.cells - (game.height - level) - 2
    return Color.WHITE if safe_moves % 2 else Color.BLACK


def _empty_cells(position: Position) -> list[Peg]:
    threats, top = {threat[:2] for threat in all_threats(position)}, position.game.height
    return [
        tuple(
            frozenset(side for side in Color if (side, (*peg, level)) in threats)
            for level in range(len(position.peg(peg)) + 1, top + 1)
        )
        for peg in pegs(position.game)
    ]


def _safe_cells(peg: Peg) -> int:
    return next((below for below, sides in enumerate(peg[1:]) if sides), len(peg))


def _result(turn: Color, empty_pegs: list[Peg]) -> Color | Literal["draw"] | None:
    threatened = [peg for peg in empty_pegs if any(peg)]
    if math.prod(len(peg) + 1 for peg in threatened) > _MAX_STATES:
        return None

    @cache
    def value(side: Color, rest: tuple[Peg, ...]) -> int:
        """1 if `side`, which has the move, wins; 0 for a draw; -1 for a loss."""
        if any(peg and side in peg[0] for peg in rest):
            return 1
        best = -1 if any(rest) else 0
        for index, peg in enumerate(rest):
            if peg and best < 1:
                best = max(best, -value(side.other, (*rest[:index], peg[1:], *rest[index + 1 :])))
        return best

    # Two spare moves cancel out, since the winner answers one with the other.
    spare = sum(len(peg) for peg in empty_pegs if not any(peg)) % 2
    outcome = value(turn, (*threatened, (frozenset(),) * spare))
    return "draw" if outcome == 0 else turn if outcome > 0 else turn.other
