"""Games of the engine against itself, in which it notes what it thinks of each position."""

import math
import random
from array import array
from collections.abc import Iterable
from typing import NamedTuple

from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import RootMove
from velha_engine.search.root_solver import RootSolver
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_protocol import Game

SCORE_SCALE = 256
"""Score for each unit of the log-odds of winning."""
NO_LABEL = -1.0
OPENING_PLIES = range(1, 9)
EXACT_LABEL_CELLS = 26
"""From so few empty cells, a position's label is its exact outcome, if that is quickly found."""
SEARCH_SHARE = 0.15
"""How much of a label comes from this position's search. The rest, λ, is from the next label."""
SHORT_GAME = 64
"""With more cells than this, a label must look further ahead to see what decides the game. So the
search's share shrinks in proportion, and so does the chance of a random move, where labels stop."""


class Batch(NamedTuple):
    """Some games to play. The same batch always gives the same games."""

    game: Game
    weights: tuple[int, ...] | bytes
    seed: str
    games: int
    nodes: int


class Games(NamedTuple):
    """An item for each ply of each game, describing the position before it."""

    played: bytes
    best: bytes
    ply: bytes  # 16-bit numbers
    label: bytes  # 32-bit floats: the mover's expected share of the point, or NO_LABEL

    @classmethod
    def join(cls, parts: Iterable["Games"]) -> "Games":
        return cls(*(b"".join(column) for column in zip(*parts, strict=True)))


class _Turn(NamedTuple):
    played: int
    best: RootMove | None
    """None where there was no choice to make."""


def play_batch(batch: Batch) -> Games:
    weights = memoryview(batch.weights) if isinstance(batch.weights, bytes) else batch.weights
    threads, table, rng = Threads(batch.game, weights), TableMemory(1), random.Random(batch.seed)
    played, best, ply, label = bytearray(), bytearray(), array("h"), array("f")
    for _ in range(batch.games):
        turns, result = _play_game(threads, table, batch.nodes, rng)
        played.extend(turn.played for turn in turns)
        best.extend(turn.best.peg if turn.best else 0 for turn in turns)
        ply.extend(range(len(turns)))
        label.extend(_labels(turns, result, SEARCH_SHARE * brevity(batch.game)))
    return Games(bytes(played), bytes(best), ply.tobytes(), label.tobytes())


def play_numbered(job: tuple[int, Batch]) -> tuple[int, Games]:
    """For the scheduler. It is here so that a cluster's workers need no training library."""
    return job[0], play_batch(job[1])


def _play_game(
    threads: Threads, table: TableMemory, nodes: int, rng: random.Random
) -> tuple[list[_Turn], float]:
    """The turns, and the share of the point for whoever is to move after the last.

    That share is not used if the last turn was solved.
    """
    game = threads.game
    beads: tuple[list[int], list[int]] = ([], [])
    heights = [0] * (game.width * game.length)
    opening = rng.choice(OPENING_PLIES)
    turns: list[_Turn] = []
    table.clear()
    while len(turns) < game.cells:
        mover = len(turns) % 2
        threads.begin(beads, table, bytearray(1))
        if threads.root.winning_pegs(mover):
            return turns, 1
        pegs = threads.root.safe_pegs()
        if not pegs:
            return turns, 0
        best = _best_move(threads, pegs, nodes) if len(pegs) > 1 else None
        peg = next(iter(pegs))
        if best is not None:
            rate = _exploration_rate(best) * brevity(game)
            explores = len(turns) < opening or rng.random() < rate
            peg = _random_move(pegs, len(turns) < opening, rng) if explores else best.peg
        turns.append(_Turn(peg, best))
        if best is not None and best.solved and 4 * threads.empty_cells <= game.cells:
            break  # in play the solver takes over long before this
        beads[mover].append(heights[peg] * len(heights) + peg)
        heights[peg] += 1
    return turns, 0.5


def _best_move(threads: Threads, pegs: dict[int, int], nodes: int) -> RootMove:
    deepening = Deepening(threads, pegs, 1, selective=True)
    if threads.empty_cells <= EXACT_LABEL_CELLS:
        solver = RootSolver(threads, 1, exact=False)
        solver.work(pegs, deepening.best[0].score, 10 * nodes)
        if solver.done:
            return solver.best[0]
    deepening.plies = 1
    return deepening.spend(nodes)


def brevity(game: Game) -> float:
    """1 for a short game, and less in proportion for a longer one."""
    return min(SHORT_GAME / game.cells, 1)


def _exploration_rate(best: RootMove) -> float:
    """The chance of a random move. It is higher when ahead, so that games stay close."""
    return 0.25 if best.score > 2 * SCORE_SCALE else 0.08 if best.score > 0 else 0.03


def _random_move(pegs: dict[int, int], uniform: bool, rng: random.Random) -> int:
    """Any safe move; after the opening, plausible ones more often."""
    top = max(pegs.values())
    weights = [1 if uniform else math.exp((p - top) / (3 * SCORE_SCALE)) for p in pegs.values()]
    return rng.choices(list(pegs), weights)[0]


def _labels(turns: list[_Turn], result: float, search_share: float) -> list[float]:
    """TD(λ): blend each score with the next label, as long as the best move was played."""
    labels = []
    share = result
    for played, best in reversed(turns):
        share = 1 - share
        if best is not None:
            searched = 1 / (1 + math.exp(-best.score / SCORE_SCALE))
            trusted = best.solved or best.decided or played != best.peg
            share = searched if trusted else share + search_share * (searched - share)
        labels.append(NO_LABEL if best is None else share)
    return labels[::-1]
