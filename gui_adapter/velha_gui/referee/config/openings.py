"""Openings, made at random or read from a file. No two are mirror images of each other."""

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

MAX_FAILED_TRIES = 300


class Openings(Struct, frozen=True):
    """The openings `listed` in a file or, if there are none, random ones of `plies` plies."""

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


def default_plies(game: Game) -> int:
    """Four, or fewer on a board so small that four random moves would settle the game."""
    return min(4, game.cells // 8) if game.k > 2 else 0


def _canonical_board(game: Game, opening: Opening) -> str:
    """The same for two openings if they give the same board, perhaps turned or mirrored."""
    beads = dict.fromkeys(pegs(game), "")
    for ply, peg in enumerate(opening):
        beads[peg] += "wb"[ply % 2]
    return canonical_fen(game, ",".join(beads.values()))


def seeded_openings(game: Game, plies: int, seed: int) -> Iterator[Opening]:
    """Endless random openings. When no new one can be found, they repeat."""
    return cycle(_distinct_openings(game, plies, random.Random(seed)))


def _distinct_openings(game: Game, plies: int, rng: random.Random) -> Iterator[Opening]:
    seen = set()
    failed_tries = 0
    while failed_tries < MAX_FAILED_TRIES:
        opening = _random_moves(game, plies, rng)
        # Late in a long match most tries are repeats, so the cheaper test comes first.
        if (board := _canonical_board(game, opening)) not in seen and _is_undecided(game, opening):
            seen.add(board)
            failed_tries = 0
            yield opening
        else:
            failed_tries += 1


def _random_moves(game: Game, plies: int, rng: random.Random) -> Opening:
    free = list(pegs(game))
    moves = []
    for _ in range(min(plies, game.cells)):
        # Of the generator's methods, only `random` is promised not to change with Python.
        peg = free[int(rng.random() * len(free))]
        moves.append(peg)
        if moves.count(peg) == game.height:
            free.remove(peg)
    return tuple(moves)


def _is_undecided(game: Game, opening: Opening) -> bool:
    """Whether the game goes on after the opening, and the side to move cannot win at once."""
    try:
        position = Position(game, opening)
    except IllegalMoveError:  # the game was won before the opening's last move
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
