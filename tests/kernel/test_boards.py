"""Both boards against the plain rules, and every build against the source run as Python."""

import math
import random

import pytest

from minimax import quiet_position, random_game, winning_moves
from searching import known_answers, new_searcher
from velha_engine import kernel
from velha_engine.search import lines
from velha_engine.search.evaluation import GENERAL_WEIGHTS
from velha_engine.search.hash_table import HashTable
from velha_engine.search.lines import WIN, bead_cells, peg_of
from velha_engine.search.network_file import SHIPPED, read_network
from velha_engine.search.team import Team
from velha_protocol import Color, Game, Position
from velha_protocol.server.stop import StopSignal


def loaded(position, build=None, evaluation=GENERAL_WEIGHTS):
    team = Team(position.game, evaluation, build)
    team.begin(bead_cells(position), HashTable(1), bytearray(1))
    team.root.grant(10**9, math.inf, bytearray(1), bytearray(1))
    return team.root


def all_builds(game):
    return [*kernel.builds(game), kernel.uncompiled(game)]


@pytest.mark.parametrize("row", known_answers("perft.tsv"), ids=lambda row: row["game"])
def test_perft(row):
    position, searcher = Position(row["game"], row["moves"]), new_searcher()
    searcher.new_game(position.game)
    for plies, count in enumerate(row["counts"].split(), 1):
        assert sum(searcher.perft(position, plies, StopSignal()).values()) == int(count)


@pytest.mark.parametrize("seed", range(40))
def test_winning_and_safe_moves_follow_the_plain_rules(seed):
    chance = random.Random(seed)
    game = Game(8, 8, 1, 4) if seed == 0 else random_game(chance, largest=6)
    position = quiet_position(game, chance.randint(1, game.cells), chance)
    safe = set()
    for move in set(position.legal_moves()) - set(winning_moves(position, position.turn)):
        position.push(move)
        if not winning_moves(position, position.turn):
            safe.add(peg_of(game, move))
        position.pop()
    for build in all_builds(game):
        root = loaded(position, build)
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
    ],
)
@pytest.mark.parametrize("selective", [False, True])
def test_every_build_searches_the_same_nodes(game, empty, plies, network, selective):
    position = quiet_position(Game.parse(game), empty, random.Random(2))
    evaluation = read_network(SHIPPED).weights if network else GENERAL_WEIGHTS
    results = []
    for build in all_builds(position.game):
        root = loaded(position, build, evaluation)
        results.append((root.search(root.safe_pegs(), plies, -WIN, WIN, selective), root.nodes()))
    if not selective:
        assert len({answer for answer, _ in results}) == 1
    if position.game.cells <= kernel.BITBOARD_CELLS:
        del results[-2]  # the wide board lists its moves in another order
    [(_, nodes)] = set(results)
    assert nodes > 10


@pytest.mark.parametrize("game", ["n=4", "n=5", "n=7", "width=3 length=2 height=9 k=3"])
def test_the_evaluation_after_a_move_equals_one_from_scratch(game):
    chance = random.Random(game)
    game = Game.parse(game)
    evaluation = read_network(SHIPPED).weights if game.cells == 64 else GENERAL_WEIGHTS
    compared = 0
    for _ in range(4):
        position = quiet_position(game, chance.randint(game.cells // 2, game.cells), chance)
        root = loaded(position, evaluation=evaluation)
        for peg in list(root.safe_pegs())[:8]:
            position.push(lines.move_of(game, peg))
            after = loaded(position, evaluation=evaluation)
            position.pop()
            score, _ = root.search({peg: 0}, 1, -WIN, WIN, False)
            if len(after.safe_pegs()) > 1 and abs(score) <= lines.MAX_ESTIMATE:
                assert score == -after.estimate()
                compared += 1
    assert compared >= 4


def test_python_and_c_share_a_scale():
    from velha_engine.kernel import scores

    assert (scores.WIN, scores.MAX_ESTIMATE) == (lines.WIN, lines.MAX_ESTIMATE)
