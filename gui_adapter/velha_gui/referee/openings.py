"""Openings: drawn from a seed or read from a file, and no two the same under a symmetry."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from velha_gui.referee.errors import Mistake
from velha_gui.referee.files import read_text
from velha_protocol import Game, Move, Position
from velha_protocol._geometry import symmetries
from velha_protocol._notation import parse_moves
from velha_protocol._threats import winning_moves

Opening = tuple[Move, ...]

MISSES_BEFORE_GIVING_UP = 300


def usual_plies(game: Game) -> int:
    """Four, or fewer on a board so small that four random moves would settle the game."""
    return min(4, game.cells // 8) if game.k > 2 else 0


class Boards:
    """The boards seen so far, where a turned or mirrored board counts as the same."""

    def __init__(self, game: Game) -> None:
        self._symmetries = symmetries(game)
        self._seen: set[str] = set()

    def is_new(self, opening: Opening) -> bool:
        key = min(_board([image[move] for move in opening]) for image in self._symmetries)
        new = key not in self._seen
        self._seen.add(key)
        return new


def _board(moves: list[Move]) -> str:
    """The beads peg by peg, each peg's in the order of play, which is from the bottom."""
    plies = sorted(range(len(moves)), key=moves.__getitem__)
    return "".join(f"{moves[ply]}{ply % 2}" for ply in plies)


def seeded_openings(game: Game, plies: int, seed: int) -> Iterator[Opening]:
    """Endless random openings. They come round again when no new one turns up."""
    return cycle(_distinct_openings(game, plies, random.Random(seed)))


def _distinct_openings(game: Game, plies: int, chance: random.Random) -> Iterator[Opening]:
    boards = Boards(game)
    misses = 0
    while misses < MISSES_BEFORE_GIVING_UP:
        opening = _quiet_opening(game, plies, chance)
        if opening is not None and boards.is_new(opening):
            misses = 0
            yield opening
        else:
            misses += 1


def _quiet_opening(game: Game, plies: int, chance: random.Random) -> Opening | None:
    """Random moves, unless they end the game or leave a win in one."""
    position = Position(game)
    for _ in range(plies):
        moves = position.legal_moves()
        # Of the generator's methods, only `random` is promised not to change with Python.
        position.push(moves[int(chance.random() * len(moves))])
        if position.is_over:
            return None
    if plies and winning_moves(position, position.turn):
        return None
    return tuple(position.moves)


def read_openings(path: Path, game: Game) -> tuple[list[Opening], int]:
    """A file's distinct openings, one list of moves a line, and how many repeats it had."""
    listed = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if moves := line.partition("#")[0].strip():
            try:
                listed.append(_playable(game, moves))
            except ValueError as error:
                raise Mistake(f"{path}, line {number}: {error}") from None
    if not listed:
        raise Mistake(f"{path} holds no opening: write one a line, as in (1,1) (4,4)")
    distinct = list(filter(Boards(game).is_new, listed))
    return distinct, len(listed) - len(distinct)


def _playable(game: Game, text: str) -> Opening:
    position = Position(game, parse_moves(text))
    if position.is_over:
        raise ValueError("this opening ends the game")
    return tuple(position.moves)
