"""Retrograde analysis: finding moves that lead to a board that was given as a fen.

A record lists every move from the empty board, and a simple engine knows no other way to
reach a position. The moves are found backwards, by lifting top beads of alternate colours.
"""

from collections.abc import Iterator
from itertools import pairwise

from velha_protocol import Color, IllegalMoveError, Position
from velha_protocol.rules import pegs

_MAX_STEPS = 20_000

_Stacks = tuple[tuple[Color, ...], ...]


def with_moves(position: Position) -> Position:
    """The same board with moves that lead to it, or `position` itself if none are found."""
    if position.start_fen is None:
        return position
    board = pegs(position.game)
    lifted = _lifting_order(tuple(map(position.peg, board)), position.turn.other)
    if lifted is None:
        return position
    try:
        return Position(position.game, [board[index] for index in reversed(lifted)])
    except IllegalMoveError:  # in this order the winning line comes too early
        return position


def _lifting_order(stacks: _Stacks, last_mover: Color) -> list[int] | None:
    """A depth-first search. It is not recursive, because a game may be 4096 moves long."""
    seen: set[bytes] = set()
    lifted: list[int] = []
    choices = [_lifts(stacks, last_mover)]
    while choices and len(seen) < _MAX_STEPS:
        for index, rest in choices[-1]:
            if (heights := bytes(map(len, rest))) not in seen:
                seen.add(heights)
                lifted.append(index)
                if not any(heights):
                    return lifted
                choices.append(_lifts(rest, last_mover.other if len(lifted) % 2 else last_mover))
                break
        else:
            choices.pop()
            del lifted[-1:]
    return None


def _lifts(stacks: _Stacks, color: Color) -> Iterator[tuple[int, _Stacks]]:
    """Each peg whose top bead is `color`, with the board after lifting it. Hard pegs come first."""
    topped = [index for index, stack in enumerate(stacks) if stack and stack[-1] is color]
    for index in sorted(topped, key=lambda index: _difficulty(stacks[index]), reverse=True):
        yield index, (*stacks[:index], stacks[index][:-1], *stacks[index + 1 :])


def _difficulty(stack: tuple[Color, ...]) -> tuple[int, int]:
    """Two adjacent beads of one colour need a move on another peg between them.

    Such a peg is lifted early, while the other pegs still have beads.
    """
    return sum(below is above for below, above in pairwise(stack)), len(stack)
