"""Retrograde analysis: finding moves that lead to a board that was given as a fen.

A record lists every move from the empty board, and a simple engine knows no other way to
reach a position. If no such moves exist, the board is refused.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from velha_gui.language import Refusal
from velha_protocol import Game, Move, Position
from velha_protocol.rules import Cell, lines_through, pegs

_MAX_STEPS = 20_000
_OTHER = {"w": "b", "b": "w"}

_Stacks = tuple[str, ...]
"""The beads of each peg, as the letters of a fen."""


class _TooHard(Exception):
    """The search has reached its limit. In general, the problem is NP-hard."""


def with_moves(position: Position) -> Position:
    """The same board with moves that lead to it. Raises `Refusal` if it is proved that none do.

    If the search cannot decide, the result is `position` itself.
    """
    moves = position.start_fen and _moves_to(position.game, position.start_fen)
    return Position(position.game, [*moves, *position.moves]) if moves else position


@lru_cache(maxsize=16)
def _moves_to(game: Game, fen: str) -> list[Move] | None:
    position, board = Position.from_fen(game, fen), pegs(game)
    stacks = {peg: "".join(color.value[0] for color in position.peg(peg)) for peg in board}
    if not any(stack.startswith("w") for stack in stacks.values()):
        raise Refusal(
            "No game reaches this position: White moves first, "
            "but no white bead is at the bottom of a peg."
        )
    is_decided = True
    for ending in _winning_moves(position) if position.winner else [None]:
        before = [stack[:-1] if peg == ending else stack for peg, stack in stacks.items()]
        try:
            order = _playing_order(tuple(before))
        except _TooHard:
            is_decided = False
            continue
        if order is not None:
            return [board[index] for index in order] + ([ending] if ending else [])
    if is_decided:
        raise Refusal(
            "No game reaches this position: the sides take turns, "
            "and no order of turns stacks the beads like this."
        )
    return None


def _winning_moves(position: Position) -> list[Move]:
    """The first line ends a game. So the last bead is on top of its peg, and in every line."""
    beads, shared = position.beads, set[Cell](position.winning_line or ())
    for cell, color in beads.items():
        for line in lines_through(position.game, cell):
            if all(beads.get(each) is color for each in line):
                shared.intersection_update(line)
    if not shared:
        raise Refusal(
            "No game reaches this position: the first line ends the game, "
            "and no single move completes all these lines."
        )
    moves = [Move(x, y) for x, y, level in sorted(shared) if (x, y, level + 1) not in beads]
    if not moves:
        raise Refusal(
            "No game reaches this position: a bead was played on top of the winning move."
        )
    return moves


def _playing_order(stacks: _Stacks) -> list[int] | None:
    """The index of the peg of each move, or None if there is no such order.

    A search finds a dead end quickly only near its start, so both ends are tried.
    """
    try:
        lifted = _taking_order(
            tuple(stack[::-1] for stack in stacks), "bw"[sum(map(len, stacks)) % 2]
        )
    except _TooHard:
        return _taking_order(stacks, "w")
    return lifted and lifted[::-1]


def _taking_order(stacks: _Stacks, first: str) -> list[int] | None:
    """An order in which to take the first letters of the stacks, in alternate colours.

    It is a depth-first search, and is not recursive because a game may be 4096 moves long.
    """
    seen: set[int] = set()
    taken: list[int] = []
    choices, total = [_takes(stacks, first)], sum(map(len, stacks))
    while choices and len(taken) < total:
        if len(seen) > _MAX_STEPS:
            raise _TooHard
        for index, rest in choices[-1]:
            if (key := hash(tuple(sorted(rest)))) not in seen:  # equal stacks can be swapped
                seen.add(key)
                taken.append(index)
                choices.append(_takes(rest, _OTHER[first] if len(taken) % 2 else first))
                break
        else:
            choices.pop()
            del taken[-1:]
    return taken if choices else None


def _takes(stacks: _Stacks, color: str) -> Iterator[tuple[int, _Stacks]]:
    """Each different stack that begins with `color`, with what is left. Hard ones come first."""
    places = {stack: index for index, stack in enumerate(stacks) if stack.startswith(color)}
    for stack in sorted(places, key=_difficulty, reverse=True):
        index = places[stack]
        yield index, (*stacks[:index], stack[1:], *stacks[index + 1 :])


@lru_cache(maxsize=4096)
def _difficulty(stack: str) -> tuple[int, int]:
    """Two adjacent beads of one colour need a move on another peg between them.

    Such a stack is taken early, while the other pegs still have beads.
    """
    return sum(one == other for one, other in pairwise(stack)), len(stack)
