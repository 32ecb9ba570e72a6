"""Pairs of entrants that choose the same moves far more often than chance would have them.

Only positions that both met count, and none with a win to take or to block. Chance is how often the
other entrants chose that move there, and never less than a half, since good programs often agree.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from velha_gui.results.played_game import PlayedGame
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import pegs, winning_moves

MOST_ENTRANTS = 200
MOST_GAMES = 50_000
_LEAST_SHARE = 0.9
_LEAST_CHANCE = 0.5
_FALSE_ALARM = 0.001
"""The bound on flagging any pair of a whole class by luck."""


@dataclass(frozen=True)
class Likeness:
    entrants: tuple[str, str]
    positions: int
    same_moves: int


class _Game(NamedTuple):
    pegs: bytes
    """Each move, as its peg's place in reading order."""
    players: tuple[str, str]
    opening: int


@dataclass
class _Pair:
    positions: int = 0
    same_moves: int = 0
    expected: float = 0


class Choices:
    """Keeps the moves of the first `MOST_GAMES` games, a byte each."""

    def __init__(self) -> None:
        self._games: dict[Game, list[_Game]] = defaultdict(list)
        self._room = MOST_GAMES

    def add(self, game: PlayedGame) -> None:
        if self._room:
            self._room -= 1
            board = game.record.game
            moves = bytes((y - 1) * board.width + x - 1 for x, y in game.record.moves)
            self._games[board].append(_Game(moves, game.players, game.number("opening") or 0))

    def alike(self, entrants: int) -> list[Likeness]:
        """Two entrants alone have no others to be measured against."""
        if not 2 < entrants <= MOST_ENTRANTS:
            return []
        pairs: dict[tuple[str, str], _Pair] = defaultdict(_Pair)
        for board, games in self._games.items():
            for chosen in _shared_positions(board, games):
                _compare(chosen, pairs)
        bound = math.log(math.comb(entrants, 2) / _FALSE_ALARM)
        return [
            Likeness(names, pair.positions, pair.same_moves)
            for names, pair in sorted(pairs.items())
            if pair.same_moves >= _LEAST_SHARE * pair.positions and _surprise(pair) > bound
        ]


def _shared_positions(board: Game, games: list[_Game]) -> Iterator[dict[str, frozenset[int]]]:
    """What each entrant chose, wherever several had a free choice after the same moves."""
    waiting = [(0, games)]
    while waiting:
        ply, group = waiting.pop()
        group = [game for game in group if len(game.pegs) > ply]
        chosen = defaultdict(set)
        for game in (game for game in group if ply >= game.opening):
            chosen[game.players[ply % 2]].add(game.pegs[ply])
        if len(chosen) > 1 and _is_free(board, [pegs(board)[i] for i in group[0].pegs[:ply]]):
            yield {name: frozenset(moves) for name, moves in sorted(chosen.items())}
        branches = defaultdict(list)
        for game in group:
            branches[game.pegs[ply]].append(game)
        shared = (same for same in branches.values() if len({game.players for game in same}) > 1)
        waiting += [(ply + 1, same) for same in shared]


def _is_free(board: Game, moves: list[Move]) -> bool:
    position = Position(board, moves)
    is_forced = any(winning_moves(position, side) for side in Color)
    return not is_forced and len(position.legal_moves()) > 2


def _compare(chosen: dict[str, frozenset[int]], pairs: dict[tuple[str, str], _Pair]) -> None:
    takers = Counter(chosen.values())
    for one, other in combinations(chosen, 2):
        is_same = chosen[one] == chosen[other]
        pair = pairs[one, other]
        pair.positions += 1
        pair.same_moves += is_same
        followers = takers[chosen[one]] - 1 - is_same
        pair.expected += max(_LEAST_CHANCE, (followers + _LEAST_CHANCE) / (len(chosen) - 1))


def _surprise(pair: _Pair) -> float:
    """Minus the logarithm of Chernoff's bound on so many agreements."""
    share, chance = pair.same_moves / pair.positions, pair.expected / pair.positions
    if share <= chance:
        return 0
    rest = (1 - share) * math.log((1 - share) / (1 - chance)) if share < 1 else 0
    return pair.positions * (share * math.log(share / chance) + rest)
