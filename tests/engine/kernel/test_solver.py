"""Proofs, against plain minimax and against published results."""

import itertools
import math
from collections import Counter

import pytest

from minimax import Minimax, endings
from searching import final_reports, known_answers, new_controller, search
from velha_engine import kernel
from velha_engine.evaluation.weights import LINEAR_WEIGHTS
from velha_engine.kernel.native.constants import WIN
from velha_engine.kernel.solver import proof
from velha_engine.search.hash_table import HashTable
from velha_engine.search.root_move import bead_cells, peg_of
from velha_engine.search.threads import Threads
from velha_protocol import Game, Position

BOARDS = [
    "n=4",
    "connect4",
    "width=4 length=2 height=3 k=4",
    "width=5 length=1 height=5 k=4",
    "width=4 length=3 height=2 k=4",
    "width=3 length=1 height=7 k=3",
]


def sign(number):
    return (number > 0) - (number < 0)


def test_solved_positions():
    controller = new_controller()
    for row in known_answers("solved.tsv"):
        move, infos = search(controller, Position(row["game"], row["moves"]), solve="outcome")
        assert str(infos[-1].score) == row["outcome"]
        assert str(move) in row["keeping"].split()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("columns", "rows", "outcome"),
    [(4, 4, "draw"), (5, 4, "draw"), (4, 5, "draw"), (5, 5, "draw"), (6, 4, "loss")],
)
def test_connect_four_boards_agree_with_john_tromps_table(columns, rows, outcome, threads):
    position = Position(f"width={columns} length=1 height={rows} k=4")
    _, infos = search(new_controller(threads=threads), position, solve="outcome")
    assert str(infos[-1].score) == outcome


@pytest.mark.parametrize(
    ("game", "plies", "score"), [("classic", 9, "draw"), ("n=2", 8, "mate 2"), ("n=3", 5, None)]
)
def test_whole_games_agree_with_minimax(game, plies, score):
    position = Position(game)
    truth = Minimax(position.game)
    value = max(truth.values(position, plies).values())
    move, infos = search(new_controller(), position, solve="exact")
    if score is None:  # too large for minimax at once: follow the engine's line to where it is not
        assert value == 0
        score = mate_by_plain_search(position, move, truth)
    else:
        assert truth.score(position, value) == score
    assert str(infos[-1].score) == score


def mate_by_plain_search(position, move, truth):
    """The first mate that the plain rules can force after `move`, by a search that stops at one."""

    def wins(moves_left):
        for own in position.legal_moves():
            position.push(own)
            won = position.winner is not None or (moves_left > 1 and survives_not(moves_left - 1))
            position.pop()
            if won:
                return True
        return False

    def survives_not(moves_left):
        for reply in position.legal_moves():
            position.push(reply)
            lost = not position.is_over and any(map(wins, range(1, moves_left + 1)))
            position.pop()
            if not lost:
                return False
        return not position.is_over

    assert not wins(3)
    position.push(move)
    return f"mate {next(left for left in range(1, 6) if survives_not(left)) + 1}"


@pytest.mark.parametrize("game", [*BOARDS, "width=9 length=1 height=8 k=5"])
def test_every_move_is_solved_as_minimax_solves_it(game):
    controller = new_controller(multipv=256)
    for position in endings([game], 10, 8, seed=3):
        truth = Minimax(position.game)
        values = truth.values(position)
        exact = final_reports(search(controller, position, solve="exact")[1])
        assert {info.pv[0]: str(info.score) for info in exact} == {
            move: truth.score(position, value) for move, value in values.items()
        }
        outcomes = final_reports(search(controller, position, solve="outcome")[1])
        assert {info.pv[0]: str(info.score) for info in outcomes} == {
            move: ["draw", "win", "loss"][sign(value)] for move, value in values.items()
        }


def test_each_shortcut_agrees_with_minimax():
    """Uncompiled, each rule can be called alone."""
    used = Counter()
    for position in endings(BOARDS, 9, 12, seed=4):
        for _ in range(2):  # with either side to move
            check_shortcuts(position, used)
            position.pop()
    assert min(used[rule] for rule in ("draw", "loss", "shrunk", "waiting", "dead")) >= 3, used


def check_shortcuts(position, used):
    game = position.game
    threads = Threads(game, LINEAR_WEIGHTS, [*kernel.builds(game)][-1])
    threads.begin(bead_cells(position), HashTable(1), bytearray(1))
    threads.root.grant(10**9, math.inf, bytearray(1), bytearray(1))
    worker, shortcuts = threads.root.worker, threads.root.shortcuts
    if len(threads.root.safe_pegs()) < 2:
        return
    values = list(Minimax(game).values(position).items())
    best = max(value for _, value in values)

    key = [0, 0, 0]
    shortcuts.write_key(key, 0)
    used["dead"] += check_dead_beads(position, shortcuts, key, best)

    cells = [0] * 16
    count = shortcuts.distinct_moves(cells, 0)
    kept = {cell % (game.width * game.length) for cell in cells[:count]}
    assert max(value for move, value in values if peg_of(game, move) in kept) == best
    used["waiting"] += len(kept) < len(threads.root.safe_pegs())

    ceiling = shortcuts.ceiling()
    assert sign(best) <= sign(ceiling)
    used[["draw", "none", "loss"][sign(ceiling)]] += 1
    for target in (0, 1) if ceiling == WIN else ():
        shortcuts.ceiling()
        bound = proof._prove_shrunk(worker, shortcuts, target)
        assert sign(best) <= sign(bound)
        used["shrunk"] += bound < WIN


def check_dead_beads(position, shortcuts, key, best):
    """Let two beads of different colours change places. If the key stays, so must the value."""
    board = shortcuts.board
    mine, theirs, other_key = board.mine, board.theirs, None
    for one, other in itertools.product(*bead_cells(position)):
        if (swap := 1 << one | 1 << other) & key[0] & key[1] == swap:
            board.mine, board.theirs = mine ^ swap, theirs ^ swap
            shortcuts.write_key(other_key := [0, 0, 0], 0)
            if other_key == key:
                assert Minimax(position.game).value(board.mine, board.theirs) == best
                break
    board.mine, board.theirs = mine, theirs
    shortcuts.write_key([0, 0, 0], 0)
    return other_key == key


@pytest.mark.parametrize("game", BOARDS)
def test_longer_proofs_agree_with_the_wide_board_which_has_no_such_shortcuts(game):
    def outcome(position, build):
        threads = Threads(position.game, LINEAR_WEIGHTS, build)
        threads.begin(bead_cells(position), HashTable(1), bytearray(1))
        pegs = threads.root.safe_pegs()
        return pegs and [threads.ask(lambda r, t=t: r.prove(pegs, t))[0] >= t for t in (0, 1)]

    fastest, *_, wide, _ = kernel.builds(Game.parse(game))
    assert "_bitboard" in fastest.__name__
    assert "_wide" in wide.__name__
    positions = list(endings([game], 19, 30, seed=5))
    outcomes = [outcome(position, fastest) for position in positions]
    assert outcomes == [outcome(position, wide) for position in positions]
    assert sum(map(bool, outcomes)) >= 20


@pytest.mark.parametrize("limit", [{"nodes": 50_000}, {"movetime": 30}, {"depth": 1}])
def test_a_proof_cut_short_ends_with_an_estimate(limit):
    _, infos = search(new_controller(), Position("n=4"), solve="outcome", **limit)
    assert {info.score.kind for info in infos} == {"cp"}


@pytest.mark.parametrize("multipv", [1, 2])
@pytest.mark.parametrize("limit", [{}, {"depth": 9}, {"solve": "outcome"}, {"solve": "exact"}])
def test_wherever_a_search_is_cut_its_proofs_are_true(limit, multipv):
    controller, proofs = new_controller(multipv=multipv), 0
    for position in endings(["n=4"], 24, 20, seed=6):
        solved = final_reports(search(new_controller(multipv=16), position, solve="exact")[1])
        truth = {info.pv[0]: info.score for info in solved}
        for nodes in (*range(1, 24, 2), 60, 200, 700, 2000):
            best = final_reports(search(controller, position, nodes=nodes, **limit)[1])[0]
            if best.score.outcome:
                assert best.score.outcome == truth[best.pv[0]].outcome == solved[0].score.outcome
                proofs += 1
            if best.score.kind == "mate" and "solve" in limit:
                assert best.score == truth[best.pv[0]]
    assert proofs > 20
