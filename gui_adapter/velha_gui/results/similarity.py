"""Pairs of entrants that choose the same moves far more often than chance would explain.

A position counts for a pair if both had to move in it, and there was no win to take or to block.
The chance of agreeing there is how often the other entrants chose the same move. It is taken to be
at least a half, because good programs often agree.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from velha_gui.results.played_game import PlayedGame
from velha_protocol import Color, Game, Position
from velha_protocol.rules import pegs, winning_moves

MAX_ENTRANTS = 200
MAX_GAMES = 50_000
_LEAST_AGREEMENT = 0.9
_LEAST_CHANCE = 0.5
_FALSE_POSITIVE_RATE = 0.001
"""The greatest probability that any pair in a whole class is reported by mere chance."""


class SimilarPair(Struct, frozen=True):
    entrants: tuple[str, str]
    positions: int
    same_moves: int


class _Game(NamedTuple):
    pegs: bytes
    players: tuple[str, str]
    opening: int
    """How many of the moves the referee chose."""


class _Agreement(Struct):
    positions: int = 0
    same_moves: int = 0
    expected: float = 0
    """How many of the same moves chance alone would give."""


class MoveSimilarity:
    """Keeps the moves of the first `room` games, a byte each."""

    def __init__(self, room: int = MAX_GAMES) -> None:
        self._games: dict[Game, list[_Game]] = defaultdict(list)
        self._room = room

    def add(self, game: PlayedGame) -> None:
        if self._room:
            self._room -= 1
            kept = _Game(bytes(game.pegs), game.players, game.number("opening") or 0)
            self._games[game.record.game].append(kept)

    def similar_pairs(self, entrants: int) -> list[SimilarPair]:
        """It takes a third entrant to tell how often moves agree by chance."""
        if not 2 < entrants <= MAX_ENTRANTS:
            return []
        pairs: dict[tuple[str, str], _Agreement] = defaultdict(_Agreement)
        for board, games in self._games.items():
            for chosen in _shared_positions(board, games):
                _compare(chosen, pairs)
        bound = math.log(math.comb(entrants, 2) / _FALSE_POSITIVE_RATE)  # Bonferroni's correction
        return [
            SimilarPair(names, pair.positions, pair.same_moves)
            for names, pair in sorted(pairs.items())
            if pair.same_moves >= _LEAST_AGREEMENT * pair.positions and _significance(pair) > bound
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
        if len(chosen) > 1 and _has_free_choice(board, group[0].pegs[:ply]):
            yield {name: frozenset(moves) for name, moves in sorted(chosen.items())}
        branches = defaultdict(list)
        for game in group:
            branches[game.pegs[ply]].append(game)
        shared = (same for same in branches.values() if len({game.players for game in same}) > 1)
        waiting += [(ply + 1, same) for same in shared]


def _has_free_choice(board: Game, played: bytes) -> bool:
    position = Position(board, [pegs(board)[i] for i in played])
    is_forced = any(winning_moves(position, side) for side in Color)
    return not is_forced and len(position.legal_moves()) > 2


def _compare(chosen: dict[str, frozenset[int]], pairs: dict[tuple[str, str], _Agreement]) -> None:
    choosers = Counter(chosen.values())
    for one, other in combinations(chosen, 2):
        is_same = chosen[one] == chosen[other]
        pair = pairs[one, other]
        pair.positions += 1
        pair.same_moves += is_same
        others = choosers[chosen[one]] - 1 - is_same
        pair.expected += max(_LEAST_CHANCE, (others + _LEAST_CHANCE) / (len(chosen) - 1))


def _significance(pair: _Agreement) -> float:
    """-log p, where p is Chernoff's bound on the probability of that many agreements by chance."""
    share, chance = pair.same_moves / pair.positions, pair.expected / pair.positions
    if share <= chance:
        return 0
    rest = (1 - share) * math.log((1 - share) / (1 - chance)) if share < 1 else 0
    return pair.positions * (share * math.log(share / chance) + rest)
