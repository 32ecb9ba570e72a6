"""Whole reviews."""

import threading
import time

import psutil
import pytest

from gui.coach.coaching import careless_game, english, outcome, reviewed
from velha_gui.coach.analysis import MUNICH
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.mistakes import SecondTry
from velha_gui.coach.review import commentary
from velha_gui.coach.review.review import Review
from velha_gui.game.state import GameState
from velha_protocol import Move, Position
from velha_protocol.rules import after, parse_moves, rewound


def try_again(judge, end, mistake, move):
    second_try = SecondTry.of(end, mistake)
    return Attempt(second_try, judge, english(second_try.start)).play(move)


def test_the_moves_of_the_shipped_proof_are_known_to_win(judge):
    end = after(MUNICH, *parse_moves("4,3 1,2 1,2 3,2"))
    review = reviewed(judge, end, opening=len(MUNICH.moves))
    assert [each.played.score.outcome for each in review.judgements] == ["loss", "win"] * 2
    assert not review.mistakes


def test_a_win_that_is_allowed_at_once_is_a_mistake_even_in_a_lost_game(full_judge):
    end = Position("n=4", "1,1 4,4 2,2 2,2 3,3 1,4 2,3 2,3 3,2 3,3 1,2 4,2 1,3 4,3 2,1 4,1")
    review = reviewed(full_judge, end, opening=14)
    (blunder,) = review.mistakes
    said = " ".join(commentary.summary(english(end), review))
    assert "Every move loses here, but (4,1) holds out longer. It did not block the" in said
    wrong, right = (try_again(full_judge, end, blunder, Move(x, 1)) for x in (3, 4))
    assert right.is_right and not wrong.is_right
    assert wrong.messages[0].startswith("(3,1) loses too. It did not block the threat on (4,1)")


@pytest.mark.parametrize("games", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_the_solver_agrees_with_the_advice_the_blame_and_the_praise(judge, solver, games):
    praised = 0
    for seed in range(games):
        end = careless_game(solver, seed)
        for mistake in reviewed(judge, end).mistakes:
            position, better = rewound(end, mistake.ply), mistake.better
            assert outcome(solver, position, mistake.played.move, 10_000) != "win"
            assert not try_again(judge, end, mistake, mistake.played.move).is_right
            assert try_again(judge, end, mistake, better.move).is_right
            for move in [better.move, *position.legal_moves()[::4]]:
                if better.score.outcome != "loss" and try_again(judge, end, mistake, move).is_right:
                    assert outcome(solver, position, move, 10_000) != "loss"
                    praised += 1
    assert praised >= games


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_students_page_blames_the_same_move_as_a_whole_review(judge, solver, seed):
    end = careless_game(solver, seed)
    whole, short = reviewed(judge, end), Review(GameState(end))
    short.find_the_loss(judge, end.turn)
    assert len(short.judgements) < len(whole.judgements)
    assert short.decisive == whole.decisive
    assert short.reasons[short.decisive] == whole.reasons[whole.decisive]
    assert whole.sign(whole.decisive) == "??"


@pytest.mark.slow
def test_a_review_is_the_same_after_other_questions_and_on_a_busy_machine(judge, solver):
    end = careless_game(solver, 1)
    first, done = reviewed(judge, end), threading.Event()
    judge.hint(rewound(end, 12))

    def starve():
        while not done.is_set():
            for action in psutil.Process.suspend, psutil.Process.resume:
                for engine in psutil.Process().children():
                    action(engine)
                time.sleep(0.01)

    thread = threading.Thread(target=starve)
    thread.start()
    try:
        second = reviewed(judge, end)
    finally:
        done.set()
        thread.join()
    assert first.reasons
    assert (second.judgements, second.reasons) == (first.judgements, first.reasons)
