"""`--analyse` through a pipe, and the review."""

import math
import re
from pathlib import Path

import pytest

from play.driving import piped
from velha_gui.play.judging import Judgement, losing_move
from velha_gui.play.ranking import Ranking
from velha_protocol import Color, Info, Move, Position, Score


def test_analysis_ends_by_itself_once_every_move_is_proved():
    done = piped("--game", "classic", "--analyse", "1", "--movetime", 600_000)
    results = dict(re.findall(r"^(\d) +(draws|loses)", done.stdout, re.MULTILINE))
    assert results == dict.fromkeys("2346789", "loses") | {"5": "draws"}
    assert done.stdout.endswith("Best move: 5. Every move is proved.\n")


def test_analysis_of_a_fen_ranks_every_peg_up_to_a_limit():
    done = piped("--analyse", "-,w,w,w/-,b,b,-/-,-,-,-/b,-,-,-", "--depth", 1)
    rows = re.findall(r"^(\(\d,\d\)) +(.*)", done.stdout, re.MULTILINE)
    assert len(dict(rows)) == len(rows) == 16
    assert rows[0] == ("(1,1)", "wins in 1")
    assert "\x1b" not in done.stdout


def test_mirror_images_get_one_score():
    output = piped("--analyse", "1,1 4,4", "--nodes", 20_000).stdout
    scores = dict(re.findall(r"^\((\d,\d)\) +(\S+)", output, re.MULTILINE))
    assert len(scores) == 16
    assert all(scores[peg] == scores[peg[::-1]] for peg in scores)


def test_an_engine_that_ranks_no_moves_is_not_held_to_an_earlier_choice():
    ranking = Ranking(Position("n=4", "1,2"))
    ranking.note(Info(1, Score("cp", 90), pv=(Move(1, 1),)))
    ranking.note(Info(3, Score("cp", 10), pv=(Move(2, 2), Move(9, 9))))
    assert ranking.rows(with_lines=True) == ["(2,2)   +10"]


def test_an_estimate_does_not_replace_a_proof():
    ranking = Ranking(Position("n=4", "1,2"))
    for score in Score("mate", 9), Score("cp", 10):
        ranking.note(Info(1, score, pv=(Move(1, 1),), multipv=1))
    assert ranking.rows() == ["(1,1)   wins in 9"]


def test_a_finished_position_has_a_verdict_and_no_analysis():
    assert "White wins!" in piped("--n", 2, "--analyse", "1,1 2,2 1,2").stdout


def test_loading_a_finished_game_reviews_it():
    Path("game.txt").write_text("classic\n1 2 5 9 4 6 7")
    review = piped("--load", "game.txt").stdout.partition("The score after each move")[2]
    assert re.search(r"1\. 1 +draw +2\?\? +\+win", review)
    assert "Move 1 lost the game: 0 played 2. Better was 5: draws." in review


def judged(number, played, best):
    scores = Score.parse(played), Score.parse(best)
    return Judgement(number, Color.BLACK, Move(1, 1), scores[0], Move(2, 2), scores[1])


def test_the_losing_move_is_the_last_from_which_there_was_no_way_back():
    game = [
        judged(1, "loss", "cp 0"),  # the opponent let this one go
        judged(2, "cp 10", "win"),
        judged(3, "mate -4", "draw"),
        judged(4, "mate -1", "mate -3"),
    ]
    assert losing_move(game, Color.BLACK).number == 3
    assert losing_move(game[3:], Color.BLACK) is None
    assert losing_move(game, Color.WHITE) is None


def test_the_last_step_of_a_game_long_lost_is_not_the_losing_move():
    game = [judged(1, "cp -500", "cp 0"), judged(2, "mate -5", "cp -400")]
    assert game[1].is_mistake
    assert losing_move(game, Color.BLACK).number == 1


def test_a_mistake_is_measured_on_the_network_s_scale():
    assert judged(1, "cp -254", "cp 0").cost == pytest.approx(1 - 2 / (1 + math.e), abs=0.01)
    assert judged(1, "cp -200", "cp 0").is_mistake
    assert not judged(1, "cp 700", "cp 900").is_mistake
