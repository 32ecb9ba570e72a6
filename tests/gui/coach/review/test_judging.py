"""The judging of a game's moves."""

import math
import random

import pytest

from minimax import endings
from velha_gui.coach.judge import Choice
from velha_gui.coach.review.judgement import Judgement, losing_moves
from velha_gui.coach.review.judging import judge_game
from velha_protocol import Color, Limit, Move, Score


def judged(number, played, best):
    choices = Choice(Move(1, 1), Score.parse(played)), Choice(Move(2, 2), Score.parse(best))
    return Judgement(2 * number - 1, number, Color.BLACK, *choices)


def test_the_losing_move_is_the_last_from_which_there_was_no_way_back():
    game = [
        judged(1, "loss", "cp 0"),  # the opponent let this one go
        judged(2, "cp 10", "win"),
        judged(3, "mate -4", "draw"),
        judged(4, "mate -1", "mate -3"),
    ]
    assert [each.number for each in losing_moves(game, Color.BLACK)] == [3]
    assert losing_moves(game[3:], Color.BLACK) == losing_moves(game, Color.WHITE) == []


def test_the_last_step_of_a_game_long_lost_is_not_the_losing_move():
    game = [judged(1, "cp -500", "cp 0"), judged(2, "mate -5", "cp -400")]
    assert game[1].is_mistake
    assert losing_moves(game, Color.BLACK)[0].number == 1


def test_a_mistake_is_measured_on_the_network_s_scale():
    assert judged(1, "cp -254", "cp 0").cost == pytest.approx(1 - 2 / (1 + math.e), abs=0.01)
    assert judged(1, "cp -200", "cp 0").is_mistake
    assert not judged(1, "cp 700", "cp 900").is_mistake


def test_an_oversight_is_a_mistake_whatever_the_chances_were():
    for played, best in ("mate -3", "cp -900"), ("mate -1", "mate -2"), ("mate -3", "loss"):
        assert judged(1, played, best).is_mistake
    for played, best in ("mate -1", "mate -1"), ("mate -3", "mate -4"), ("mate -5", "loss"):
        assert not judged(1, played, best).is_mistake
    assert judged(1, "cp 900", "mate 1").is_mistake


def test_a_move_that_is_proved_to_win_is_no_mistake():
    assert not judged(1, "win", "mate 1").is_mistake
    assert not judged(1, "mate 1", "win").is_mistake


def test_only_proofs_make_a_verdict():
    assert judged(1, "loss", "draw").lost_the_game
    assert not judged(1, "loss", "cp 190").lost_the_game
    assert judged(1, "draw", "cp -9").best_score.outcome is None


def test_a_move_in_a_position_that_was_lost_is_not_said_to_lose_the_game(full_judge, solver):
    """Whatever is blamed in a few endings, the solver must find another move that holds."""
    blamed = 0
    for position in endings(["n=4"], 26, 12, seed=8):
        start, chance = len(position.moves), random.Random(position.fen())
        while not position.is_over:
            best = solver.play(position, Limit(nodes=300)).move
            position.push(best if chance.random() < 0.5 else chance.choice(position.legal_moves()))
        for judgement in judge_game(full_judge, position.copy(), start):
            position.pop()
            truth, played = solver.solve(position, exact=False).score, judgement.played.score
            assert judgement.best_score.outcome == truth.kind
            assert judgement.lost_the_game == (truth.kind != played.outcome == "loss")
            blamed += judgement.lost_the_game
    assert blamed >= 3
