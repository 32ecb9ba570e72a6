"""Step 5: a transposition table, and open lines with weights that `spsa` has tuned.

New since step 4: the options, `evaluate` with its helpers, `Entry`, and the table in `alphabeta`.
"""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from math import inf
from time import monotonic
from typing import NamedTuple

from velha_protocol import (
    Color,
    EngineOption,
    Game,
    Info,
    Limit,
    Move,
    Position,
    Score,
    lines,
    serve,
)

WIN = 1_000_000
TABLE = EngineOption("Table", True)

# The worth of a line that lacks one bead, two, or more.
THREAT = EngineOption("Threat", 68, min=0, max=400)
PAIR = EngineOption("Pair", 27, min=0, max=100)
SINGLE = 10

# Two kinds of line count for more or less than the others, in percent.
FLOOR = EngineOption("Floor", 179, min=0, max=400)
UPRIGHT = EngineOption("Upright", 60, min=0, max=400)


def kind_of(line: tuple) -> str:
    """Whether a line lies on the lowest level, or stands on one peg."""
    if all(level == 1 for _, _, level in line):
        return "floor"
    pegs = {(x, y) for x, y, _ in line}
    return "upright" if len(pegs) == 1 else "other"


@cache
def line_sets(game: Game) -> list[tuple[frozenset, str]]:
    return [(frozenset(line), kind_of(line)) for line in lines(game)]


@cache
def lines_through(game: Game) -> Counter:
    """How many lines pass through each cell."""
    return Counter(cell for line in lines(game) for cell in line)


def worth(position: Position, own: set, theirs: set) -> int:
    """What a side's beads are worth, in the lines that the other side has not blocked."""
    percent = {"floor": FLOOR.value, "upright": UPRIGHT.value, "other": 100}
    total = 0
    for line, kind in line_sets(position.game):
        if line.isdisjoint(theirs) and not line.isdisjoint(own):
            empty = len(line - own)
            weight = THREAT.value if empty == 1 else PAIR.value if empty == 2 else SINGLE
            total += weight * percent[kind]
    return total // 100


def evaluate(position: Position) -> int:
    """An estimate of how well the side to move stands."""
    turn = position.turn
    own = {cell for cell, color in position.beads.items() if color is turn}
    theirs = position.beads.keys() - own
    return worth(position, own, theirs) - worth(position, theirs, own)


def empty_cells(position: Position) -> int:
    return position.game.cells - len(position.beads)


def winning_moves(position: Position, color: Color) -> list[Move]:
    moves = position.legal_moves()
    return [move for move in moves if position.line_at(position.landing(move), color)]


def ordered_moves(position: Position) -> list[Move]:
    """A cell on many lines is often a good one, so it is tried first."""
    counts = lines_through(position.game)
    return sorted(position.legal_moves(), key=lambda move: -counts[position.landing(move)])


def seconds_for(position: Position, limit: Limit) -> float:
    """Most of the move's time, or a small part of the clock."""
    milliseconds = inf if limit.movetime is None else 0.9 * limit.movetime
    left, increment = limit.clock(position.turn)
    if left is not None:
        milliseconds = min(milliseconds, left / 20 + increment, left / 2)
    return milliseconds / 1000


def as_score(value: int) -> Score:
    if abs(value) < WIN:
        return Score("cp", value)
    return Score("win" if value > 0 else "loss")


class LimitReachedError(Exception):
    """The time or the nodes are used up."""


class Entry(NamedTuple):
    """What a search of so many plies found. The true value is at least or at most this one."""

    plies: int
    value: int
    move: Move
    at_least: bool
    at_most: bool

    def settles(self, plies: int, alpha: float, beta: float) -> bool:
        """Whether a new search would tell us nothing that we need."""
        is_exact = self.at_least and self.at_most
        is_too_good = self.at_least and self.value >= beta
        is_too_bad = self.at_most and self.value <= alpha
        return self.plies >= plies and (is_exact or is_too_good or is_too_bad)


class Search:
    def __init__(self, position: Position, limit: Limit) -> None:
        self.position = position
        self.deadline = monotonic() + seconds_for(position, limit)
        self.max_nodes = inf if limit.nodes is None else limit.nodes
        self.nodes = 0
        self.table: dict[Hashable, Entry] = {}

    def alphabeta(self, plies: int, alpha: float, beta: float) -> tuple[int, Move | None]:
        """The position's value for the side to move, and the move that gives it.

        The side to move can get `alpha` elsewhere, and its opponent can keep it below `beta`.
        So the value is exact only between those two. Outside them, it is a bound.
        """
        if self.nodes >= self.max_nodes or monotonic() > self.deadline:
            raise LimitReachedError
        self.nodes += 1
        position = self.position
        if position.is_over:  # the board is full, because a win is never played out
            return 0, None
        if wins := winning_moves(position, position.turn):
            return WIN + empty_cells(position), wins[0]  # an earlier win is worth more
        blocks = winning_moves(position, position.turn.other)
        if plies == 0 and not blocks:  # a threat is answered even after the last ply
            return evaluate(position), None

        moves, key = blocks or ordered_moves(position), position.key()
        if known := self.table.get(key):
            if known.settles(plies, alpha, beta):
                return known.value, known.move
            moves.sort(key=lambda move: move != known.move)  # the earlier best move goes first

        best, best_move = -inf, None
        for move in moves:
            position.push(move)
            value = -self.alphabeta(max(plies - 1, 0), -beta, -max(alpha, best))[0]
            position.pop()
            if value > best:
                best, best_move = value, move
            if best >= beta:  # the opponent has something better, and will not come here
                break
        if TABLE.value:
            at_least, at_most = best > alpha, best < beta
            self.table[key] = Entry(plies, best, best_move, at_least, at_most)
        return best, best_move


def choose(position: Position, limit: Limit) -> tuple[Move, Info]:
    """Search one ply deeper each time, and play the move of the last search that finished."""
    search = Search(position, limit)
    most_plies = min(limit.max_plies or inf, empty_cells(position))
    move, score, plies = ordered_moves(position)[0], None, 0
    with suppress(LimitReachedError):
        while plies < most_plies:
            value, move = search.alphabeta(plies + 1, -inf, inf)
            score, plies = as_score(value), plies + 1
            if score.outcome:  # a win or a loss is proved
                break
    return move, Info(plies=plies, score=score, nodes=search.nodes)


serve(choose, name="tuned", options=[TABLE, THREAT, PAIR, FLOOR, UPRIGHT])
