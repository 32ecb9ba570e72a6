"""Proofs, against plain minimax and against published results."""

import random

import pytest

from minimax import Minimax, endings, sign
from searching import final_reports, known_answers, new_controller, search
from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS, default_weights
from velha_engine.search.root_move import bead_cells, move_of
from velha_engine.search.root_solver import RootSolver
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import ENDLESS, Threads
from velha_protocol import Game, Position

BOARDS = [
    "n=4",
    "connect4",
    "width=4 length=2 height=3 k=4",
    "width=5 length=1 height=5 k=4",
    "width=4 length=3 height=2 k=4",
    "width=3 length=1 height=7 k=3",
]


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
    if score is None:  # too large for minimax at once: start after the engine's move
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
@pytest.mark.parametrize("count", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_every_move_is_solved_as_minimax_solves_it(game, count):
    controller = new_controller(multipv=256)
    for position in endings([game], 10, count, seed=3):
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


@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.parametrize(
    ("empty", "count"), [(18, 30), pytest.param(19, 600, marks=pytest.mark.slow)]
)
def test_longer_proofs_agree_with_the_wide_board_which_has_no_such_rules(game, empty, count):
    """One table serves all the positions, so each may meet the others' proofs."""

    def scores(build):
        threads, table = Threads(Game.parse(game), LINEAR_WEIGHTS, build), TableMemory(1)
        for position in positions:
            threads.begin(bead_cells(position), table, bytearray(1))
            if pegs := threads.root.safe_pegs():
                solver = RootSolver(threads, 1, exact=True)
                solver.work(pegs, 0, ENDLESS)
                yield solver.best[0].score

    fastest, *_, wide, _ = kernel.builds(Game.parse(game))
    assert "_bitboard" in fastest.__name__
    assert "_wide" in wide.__name__
    positions = list(endings([game], empty, count, seed=5))
    found = list(scores(fastest))
    assert found == list(scores(wide))
    assert len(found) >= 2 * count // 3


@pytest.mark.parametrize(("game", "beads"), [("n=4", 28), ("connect4", 9)])
def test_a_shallow_search_changes_the_work_but_no_answer(game, beads):
    """Only a solver with a network uses one, and only so far from the end."""
    game, rng, table = Game.parse(game), random.Random(3), TableMemory(4)
    shallow, plain = Threads(game, default_weights(game)), Threads(game, LINEAR_WEIGHTS)

    def ask(threads, position, goal):
        table.clear()
        threads.begin(bead_cells(position), table, bytearray(1), 30_000)
        score, _ = threads.ask(lambda root: root.prove(goal))
        return None if score is None else score >= goal

    answered = differing = 0
    while answered < 30:
        position = Position(game)
        while len(position.beads) < beads:
            shallow.begin(bead_cells(position), table, bytearray(1))
            if not (pegs := list(shallow.root.safe_pegs())):
                break
            position.push(move_of(game, rng.choice(pegs[:3])))
        goal = rng.randrange(2)
        answers = {ask(threads, position, goal) for threads in (shallow, plain)}
        if None not in answers:
            assert len(answers) == 1
            answered += 1
            differing += shallow.nodes != plain.nodes
    assert differing >= 5


@pytest.mark.parametrize("limit", [{"nodes": 50_000}, {"movetime": 30}, {"depth": 1}])
def test_a_proof_cut_short_ends_with_an_estimate(limit):
    _, infos = search(new_controller(), Position("n=4"), solve="outcome", **limit)
    assert {info.score.kind for info in infos} == {"cp"}


def test_an_easy_position_is_reported_once_unless_the_limit_is_tight():
    position = Position.from_fen("width=5 length=1 height=4 k=4", "-,wbw,bbw,-,wbwb")
    _, (only,) = search(new_controller(), position, solve="exact")
    _, (first, *_, last) = search(new_controller(), position, solve="exact", nodes=5000)
    assert first.score.kind == "cp"
    assert str(only.score) == str(last.score) == "mate -4"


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
