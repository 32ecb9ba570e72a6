"""Step 4: alpha-beta, one ply deeper each time, until the limit is reached."""

from collections import Counter
from contextlib import suppress
from functools import cache
from math import inf
from time import monotonic

from velha_protocol import Color, Game, Info, Limit, Move, Position, Score, lines, serve

WIN = 1_000_000


@cache
def lines_through(game: Game) -> Counter:
    """How many lines pass through each cell."""
    return Counter(cell for line in lines(game) for cell in line)


def evaluate(position: Position) -> int:
    """An estimate of how well the side to move stands."""
    counts, turn = lines_through(position.game), position.turn
    beads = position.beads.items()
    return sum(counts[cell] if color is turn else -counts[cell] for cell, color in beads)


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


class Search:
    def __init__(self, position: Position, limit: Limit) -> None:
        self.position = position
        self.deadline = monotonic() + seconds_for(position, limit)
        self.max_nodes = inf if limit.nodes is None else limit.nodes
        self.nodes = 0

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

        best, best_move = -inf, None
        for move in blocks or ordered_moves(position):
            position.push(move)
            value = -self.alphabeta(max(plies - 1, 0), -beta, -max(alpha, best))[0]
            position.pop()
            if value > best:
                best, best_move = value, move
            if best >= beta:  # the opponent has something better, and will not come here
                break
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


serve(choose, name="alphabeta")
