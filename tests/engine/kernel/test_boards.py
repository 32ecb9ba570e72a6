"""Both boards against the plain rules, and every build against the source run as Python."""

import functools
import random

import pytest

from minimax import quiet_position, random_game, winning_moves
from searching import known_answers, loaded_root, new_controller
from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS, default_weights
from velha_engine.kernel.native.constants import MAX_EVAL, WIN
from velha_engine.search.root_move import bead_cells, move_of, peg_of
from velha_protocol import Color, Game, Position
from velha_protocol.server import StopSignal


@pytest.mark.parametrize("row", known_answers("perft.tsv"), ids=lambda row: row["game"])
def test_perft(row):
    position, controller = Position(row["game"], row["moves"]), new_controller()
    controller.new_game(position.game)
    for plies, count in enumerate(row["counts"].split(), 1):
        assert sum(controller.perft(position, plies, StopSignal()).values()) == int(count)


@pytest.mark.parametrize("seed", range(40))
def test_winning_and_safe_moves_follow_the_plain_rules(seed):
    rng = random.Random(seed)
    many_pegs = {0: Game(8, 8, 1, 4), 1: Game(12, 11, 3, 5), 2: Game(9, 9, 2, 4)}
    game = many_pegs.get(seed) or random_game(rng, largest=6)
    position = quiet_position(game, rng.randint(1, game.cells), rng)
    safe = set()
    for move in set(position.legal_moves()) - set(winning_moves(position, position.turn)):
        position.push(move)
        if not winning_moves(position, position.turn):
            safe.add(peg_of(game, move))
        position.pop()
    for build in kernel.builds(game):
        root = loaded_root(position, build)
        for colour, color in enumerate(Color):
            wins = [peg_of(game, move) for move in winning_moves(position, color)]
            assert root.winning_pegs(colour) == wins
        assert set(root.safe_pegs()) - set(root.winning_pegs(len(position.beads) % 2)) == safe


@pytest.mark.parametrize(
    ("game", "empty", "plies", "network"),
    [
        ("n=4", 44, 3, True),
        ("n=4", 30, 4, False),
        ("connect4", 34, 5, False),
        ("n=5", 80, 2, False),
        ("n=5", 60, 2, True),
        ("width=9 length=9 height=2 k=4", 140, 2, False),
    ],
)
@pytest.mark.parametrize("selective", [False, True])
def test_every_build_searches_the_same_nodes(game, empty, plies, network, selective):
    position = quiet_position(Game.parse(game), empty, random.Random(2))
    evaluation = default_weights(position.game) if network else LINEAR_WEIGHTS
    results = []
    for build in kernel.builds(position.game):
        root = loaded_root(position, build, evaluation)
        results.append((root.search(root.safe_pegs(), plies, -WIN, WIN, selective), root.nodes()))
    if not selective:
        assert len({answer for answer, _ in results}) == 1
    if kernel.fits_bitboard(position.game):
        # The wide board lists its moves in another order.
        wide = ["_wide" in getattr(build, "__name__", "") for build in kernel.builds(position.game)]
        results = [result for result, is_wide in zip(results, wide, strict=True) if not is_wide]
    [(_, nodes)] = set(results)
    assert nodes > 10


@pytest.mark.parametrize("game", ["n=4", "n=5", "n=6", "n=7", "width=3 length=2 height=9 k=3"])
def test_the_evaluation_after_a_move_equals_one_from_scratch(game):
    rng = random.Random(game)
    game = Game.parse(game)
    evaluation = default_weights(game)
    compared = 0
    for _ in range(4):
        position = quiet_position(game, rng.randint(game.cells // 2, game.cells), rng)
        root = loaded_root(position, weights=evaluation)
        for peg in list(root.safe_pegs())[:8]:
            position.push(move_of(game, peg))
            after = loaded_root(position, weights=evaluation)
            position.pop()
            score, _ = root.search({peg: 0}, 1, -WIN, WIN, False)
            if len(after.safe_pegs()) > 1 and abs(score) <= MAX_EVAL:
                assert score == -after.static_eval()
                compared += 1
    assert compared >= 4


@pytest.mark.parametrize("network", [False, True])
@pytest.mark.parametrize(
    ("game", "beads", "plies"), [("connect4", 12, 4), ("n=4", 20, 3), ("n=5", 30, 3)]
)
@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_an_exhaustive_search_scores_as_if_it_tried_every_move(game, beads, plies, network, count):
    game, rng = Game.parse(game), random.Random(1)
    weights = default_weights(game) if network else LINEAR_WEIGHTS
    judge = loaded_root(Position(game), weights=weights)

    @functools.cache
    def minimax(cells, plies):
        """A search of one move and one ply has nothing to skip."""
        judge.load(*map(list, cells))
        taken, scores = cells[0] | cells[1], []
        for peg in judge.safe_pegs():
            if plies == 1:
                scores.append(judge.search({peg: 0}, 1, -WIN, WIN, False)[0])
                continue
            cell = min(set(range(peg, game.cells, game.width * game.length)) - taken)
            after = [*cells]
            after[len(taken) % 2] |= {cell}
            scores.append(-minimax(tuple(after), plies - 1))
        return max(scores, default=len(taken) + 2 - WIN)

    for _ in range(count):
        position = quiet_position(game, game.cells - rng.randint(2, beads), rng)
        root = loaded_root(position, weights=weights)
        score, _ = root.search(root.safe_pegs(), plies, -WIN, WIN, False)
        assert score == minimax(tuple(map(frozenset, bead_cells(position))), plies)
