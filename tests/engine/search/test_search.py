"""Play: exhaustive where it says so, honest in its proofs, and within its limits."""

import random
import threading

import pytest

from conversation import piped
from minimax import Minimax, endings, leaves_win, quiet_position, random_game
from searching import final_reports, known_answers, new_controller, search
from velha_engine.assets.registry import default_weights
from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import bead_cells
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_engine.search.time_control import time_limits
from velha_protocol import Game, Limit, Move, Position

BENCH_NODES = 1094021
"""The search's signature. A change that alters it changes play, and needs a match to back it."""
HISTORY_WEIGHTS = ("history_weight", "reply_weight", "follow_up_weight", "ply_weight")
MIDDLE = Position("n=4", "(1,1) (4,4) (1,4) (4,1) (2,1) (2,2) (2,2) (3,3)")


def test_bench_signature():
    assert piped("bench\n")[-1].split()[:3] == ["bench", "nodes", str(BENCH_NODES)]


@pytest.mark.parametrize("threads", [1, 2])
def test_tactics_are_won_the_fastest_way(threads):
    controller = new_controller(threads=threads)
    for row in known_answers("tactics.tsv"):
        plies = int(row["plies"])
        move, infos = search(controller, Position(row["game"], row["moves"]), depth=plies // 2)
        assert str(move) in row["fastest"].split()
        assert str(infos[-1].score) == f"mate {plies // 2 + 1}"


@pytest.mark.parametrize("seed", range(60))
def test_what_is_decided_within_the_plies_agrees_with_minimax(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    position = quiet_position(game, rng.randint(1, game.cells), rng)
    plies = 3 if len(position.legal_moves()) > 9 else 5
    truth = Minimax(game)
    values = truth.values(position, plies)
    _, infos = search(new_controller(multipv=256), position, plies=plies)
    found = {info.pv[0]: info.score for info in final_reports(infos)}
    assert found.keys() == values.keys()
    for move, value in values.items():
        if value:
            assert str(found[move]) == truth.score(position, value)
        elif found[move].kind == "mate":  # seen past the horizon
            assert found[move].value > (plies + 1) // 2 or found[move].value < -(plies // 2)
    move, _ = search(new_controller(), position, plies=plies)
    assert values[move] == max(values.values())


def test_a_selective_search_proves_only_what_is_true():
    controller, judge, proofs = new_controller(), new_controller(), 0
    for position in endings(["n=4", "connect4"], 26, 25, seed=1):
        _, infos = search(controller, position, nodes=3000)
        exact = search(judge, position, solve="exact")[1][-1].score
        for score in {info.score for info in infos if info.score.outcome}:
            assert score.outcome == exact.outcome
            assert abs(score.value) >= abs(exact.value)
            proofs += 1
    assert proofs > 20


@pytest.mark.parametrize(
    ("position", "limit"),
    [
        (MIDDLE, {"depth": 3}),
        (MIDDLE, {"nodes": 30_000}),
        (Position("n=6", "(1,1) (3,3)"), {"nodes": 8000}),
        (Position("n=7", "(1,1) (3,3)"), {"depth": 1}),
    ],
    ids=["n=4 depth", "n=4 nodes", "n=6 nodes", "n=7 depth"],
)
def test_a_limit_of_depth_or_nodes_gives_the_same_answer_whatever_came_before(position, limit):
    controller, answers = new_controller(book=False), set()
    controller.new_game(position.game)
    for _ in range(3):
        move, infos = search(controller, position, new_game=False, **limit)
        answers.add((move, infos[-1].score, infos[-1].nodes))
        search(controller, position, new_game=False, movetime=10)
    assert len(answers) == 1


def test_a_search_trains_the_policy_and_the_next_forgets_that():
    threads, table = Threads(MIDDLE.game, default_weights(MIDDLE.game)), TableMemory(1)
    threads.tune(dict.fromkeys(HISTORY_WEIGHTS, 0))
    later = bead_cells(Position(MIDDLE.game, [*MIDDLE.moves, "(3,1)", "(4,1)"]))

    def policy():
        threads.root.load(*later)
        return threads.root.safe_pegs()

    untrained = policy()
    threads.begin(bead_cells(MIDDLE), table, bytearray(1))
    Deepening(threads, threads.root.safe_pegs(), 1, selective=True).spend(20_000)
    assert policy() != untrained
    threads.begin(later, table, bytearray(1))
    assert policy() == untrained


def test_a_kept_table_saves_nodes_but_gives_no_guesses_to_an_exhaustive_search():
    def nodes(*limits):
        controller = new_controller(book=False, keeps_hash=True)
        controller.new_game(MIDDLE.game)
        return [search(controller, MIDDLE, new_game=False, **each)[1][-1].nodes for each in limits]

    first, second = nodes({"depth": 3}, {"depth": 3})
    assert second < first
    assert nodes({"nodes": 30_000}, {"depth": 3})[1] == first


def test_a_search_repeats_in_a_table_that_it_has_filled_before():
    controller, position = new_controller(book=False), Position("n=4", "(1,1) (4,4) (2,2)")
    controller.set_hash(1)
    first, second = (search(controller, position, nodes=1_000_000)[1] for _ in range(2))
    assert [(i.score, i.nodes) for i in first] == [(i.score, i.nodes) for i in second]


def test_threads_do_not_change_an_exhaustive_answer():
    controllers = [new_controller(threads=n) for n in (1, 2, 3)]
    earlier = set(threading.enumerate())
    answers = [search(controller, MIDDLE, depth=3) for controller in controllers]
    assert len(set(threading.enumerate()) - earlier) >= 2
    assert len({(move, infos[-1].score) for move, infos in answers}) == 1


@pytest.mark.parametrize("game", ["n=1", "n=4", "n=16", "width=16 length=16 height=16 k=2"])
@pytest.mark.parametrize("limit", [{"nodes": 0}, {"nodes": 77}, {"movetime": 0}, {"wtime": 0}])
def test_there_is_a_move_however_tight_the_limit(game, limit):
    position = Position(game)
    move, infos = search(new_controller(book=False), position, **limit)
    assert move in position.legal_moves()
    assert infos[-1].pv[0] == move
    assert infos[-1].nodes <= limit.get("nodes", 0)


def test_searchmoves_narrows_the_choice_even_past_a_win():
    position = Position("classic", "(1,1) (1,2) (2,1) (2,2)")
    move, infos = search(new_controller(), position, depth=2, searchmoves=(Move(3, 3),))
    assert (move, str(infos[-1].score)) == (Move(3, 3), "mate -1")


def test_a_lost_game_is_still_blocked():
    position = Position("classic", "(3,3) (1,2) (3,1) (3,2) (2,2)")
    assert search(new_controller(), position, depth=1)[0] in (Move(1, 1), Move(1, 3))


def test_principal_variations_are_legal_and_ranked():
    _, infos = search(new_controller(multipv=4), MIDDLE, nodes=40_000)
    ranks = final_reports(infos)
    assert [info.score for info in ranks] == sorted((info.score for info in ranks), reverse=True)
    assert len({info.pv[0] for info in ranks}) == 4
    for info in ranks:
        assert len(Position("n=4", [*MIDDLE.moves, *info.pv]).moves) > len(MIDDLE.moves) + 1


@pytest.mark.parametrize("limit", [{"depth": 1}, {"nodes": 2000}])
def test_seeds_choose_among_equal_moves_and_repeat(limit):
    def first_moves():
        return [search(new_controller(seed=s), Position("n=4"), **limit)[0] for s in range(1, 13)]

    assert len(set(first_moves())) > 1
    assert first_moves() == first_moves()


def test_the_book_serves_timed_games_only():
    start = Position("n=4")
    assert search(new_controller(), start, movetime=200)[1][-1].nodes == 0
    assert search(new_controller(), start, nodes=500)[1][-1].nodes > 0
    assert search(new_controller(), start, depth=1, movetime=60_000)[1][-1].nodes > 0
    assert search(new_controller(book=False), start, movetime=500)[1][-1].nodes > 0


@pytest.mark.parametrize("game", ["n=4", "n=16"])
@pytest.mark.parametrize(("clock", "increment"), [(10_000, 0), (1000, 100), (20, 1000)])
def test_the_longest_time_limits_never_empty_the_clock(game, clock, increment):
    position = Position(Game.parse(game))
    for _ in range(32):
        most = time_limits(position, Limit(wtime=clock, winc=increment)).maximum
        assert 0 < 1000 * most < clock
        clock += increment - max(round(1000 * most), 0)


@pytest.mark.parametrize("limit", [{"movetime": 1}, {"movetime": 3}, {"wtime": 5}, {"wtime": 40}])
def test_most_of_a_short_time_goes_to_the_search(limit):
    [(name, milliseconds)] = limit.items()
    most = time_limits(Position(), Limit(**limit)).maximum
    assert (0.75 if name == "movetime" else 0.02) < 1000 * most / milliseconds < 1


def test_an_only_move_gets_a_searched_score():
    controller, forced = new_controller(), 0
    for position in endings(["n=4"], 16, 60, seed=7):
        while position.moves and len(safe_moves(position)) != 1:
            position.pop()
        if len(position.moves) > 42:
            timed = search(controller, position, movetime=60_000)[1][-1].score
            assert timed.outcome == search(controller, position, solve="outcome")[1][-1].score.kind
            forced += 1
    assert forced >= 3


def safe_moves(position):
    return [m for m in position.legal_moves() if not leaves_win(position, m, [position.turn.other])]
