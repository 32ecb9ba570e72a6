"""Openings: drawn from a seed or read from a file, and no two the same under a symmetry."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, repeat
from pathlib import Path

from msgspec import Struct

from velha_gui.errors import InputError
from velha_gui.files import read_rows
from velha_gui.validation import errors_in
from velha_protocol import Game, IllegalMoveError, Move, Position
from velha_protocol.records import is_title, typed_position
from velha_protocol.rules import canonical_fen, parse_moves, pegs, winning_moves

Opening = tuple[Move, ...]

MISSES_BEFORE_GIVING_UP = 300


class Openings(Struct, frozen=True):
    """Those of a file if there are any, else random ones of `plies` plies."""

    listed: Sequence[Opening] = ()
    repeats: int = 0
    plies: int = 0
    asked_for: bool = False

    def __bool__(self) -> bool:
        return bool(self.listed or self.plies)

    def stream(self, game: Game, seed: int) -> Iterator[Opening]:
        if self.listed:
            return cycle(self.listed)
        return seeded_openings(game, self.plies, seed) if self.plies else repeat(())


def usual_plies(game: Game) -> int:
    """Four, or fewer on a board so small that four random moves would settle the game."""
    return min(4, game.cells // 8) if game.k > 2 else 0


def _canonical_board(game: Game, opening: Opening) -> str:
    """The same for two openings if they give the same board, perhaps turned or mirrored."""
    beads = dict.fromkeys(pegs(game), "")
    for ply, peg in enumerate(opening):
        beads[peg] += "wb"[ply % 2]
    return canonical_fen(game, ",".join(beads.values()))


def seeded_openings(game: Game, plies: int, seed: int) -> Iterator[Opening]:
    """Endless random openings. They come round again when no new one turns up."""
    return cycle(_distinct_openings(game, plies, random.Random(seed)))


def _distinct_openings(game: Game, plies: int, chance: random.Random) -> Iterator[Opening]:
    seen = set()
    misses = 0
    while misses < MISSES_BEFORE_GIVING_UP:
        opening = _random_moves(game, plies, chance)
        # Late in a long match most draws are repeats, so that cheaper test comes first.
        if (board := _canonical_board(game, opening)) not in seen and _is_undecided(game, opening):
            seen.add(board)
            misses = 0
            yield opening
        else:
            misses += 1


def _random_moves(game: Game, plies: int, chance: random.Random) -> Opening:
    free = list(pegs(game))
    moves = []
    for _ in range(min(plies, game.cells)):
        # Of the generator's methods, only `random` is promised not to change with Python.
        peg = free[int(chance.random() * len(free))]
        moves.append(peg)
        if moves.count(peg) == game.height:
            free.remove(peg)
    return tuple(moves)


def _is_undecided(game: Game, opening: Opening) -> bool:
    """Whether the game goes on after it, and not just for a win in one."""
    try:
        position = Position(game, opening)
    except IllegalMoveError:  # a line came before its last move
        return False
    return not position.is_over and not winning_moves(position, position.turn)


def read_openings(path: Path, game: Game) -> tuple[list[Opening], int]:
    """A file's distinct openings, one list of moves a line, and how many repeats it had."""
    listed: list[Opening] = []
    for number, line in read_rows(path):
        moves = line.partition("#")[0].strip(" \t,;")
        if moves and (listed or not is_title(moves)):
            with errors_in(f"{path}, line {number}", InputError):
                listed.append(_playable(game, moves))
    if not listed:
        raise InputError(f"{path} holds no opening: write one a line, as in (1,1) (4,4)")
    distinct: dict[str, Opening] = {}
    for opening in listed:
        distinct.setdefault(_canonical_board(game, opening), opening)
    return list(distinct.values()), len(listed) - len(distinct)


def _playable(game: Game, text: str) -> Opening:
    try:
        moves = parse_moves(text)  # in the protocol's own form, 4,1 is always a peg
    except ValueError:
        position = typed_position(text, game)
    else:
        position = Position(game, moves)
    if position.start_fen or position.game != game:
        raise ValueError(f"an opening is a list of moves at {game}")
    if position.is_over:
        raise ValueError("this opening ends the game")
    return tuple(position.moves)
