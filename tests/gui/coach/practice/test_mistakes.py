"""The player's own mistakes, kept for practice."""

from dataclasses import replace
from pathlib import Path

import pytest

from gui.playing import piped
from velha_gui.coach.practice.mistakes import keep_mistakes, own_mistakes
from velha_gui.coach.review.review import Review
from velha_gui.game.state import Computer, GameState
from velha_gui.game.storage import games_folder
from velha_protocol import Color, Move, Position

GAME = GameState(Position("classic", "1,1 2,1 2,2 3,3 1,2 3,2 1,3"))


def review_as(judge, side):
    seats = {side: None, side.other: Computer()} if side else {}
    review = Review(replace(GAME, seats=seats))
    list(review.fill(judge))
    keep_mistakes(review)


def test_only_a_persons_mistakes_are_kept_and_each_once(judge):
    for side in None, Color.WHITE:
        review_as(judge, side)
    list((between_people := Review(GAME)).fill(judge))
    keep_mistakes(between_people)
    assert own_mistakes() == []
    for _ in range(2):
        review_as(judge, Color.BLACK)
    (mistake,) = own_mistakes()
    assert (mistake.played.move, mistake.better.move) == (Move(2, 1), Move(2, 2))


def test_they_are_practised_like_puzzles(judge):
    practise = "--puzzles", "--theme", "mistakes"
    assert "no mistakes to practise yet" in piped(*practise).stderr
    review_as(judge, Color.BLACK)
    said = piped(*practise, typed="9/5/").stdout
    assert "Mistake 1 of 1: My mistakes. Find a better move than 2." in said
    assert "9 loses too. It allows" in said and "5 is a good move: draws." in said
    assert "Mistake 1" not in piped(*practise).stdout


@pytest.mark.parametrize("damage", [('"better"', '"other"'), ("(2,2)", "(1,1)"), ("{", "[")])
def test_a_damaged_file_is_named_and_kept(judge, damage):
    review_as(judge, Color.BLACK)
    path = Path(games_folder(), "practice", "mistakes.jsonl")
    path.write_text(text := path.read_text().replace(*damage))
    said = piped("--puzzles", "--theme", "mistakes").stderr
    assert "mistakes.jsonl" in said and "Delete that line" in said
    review_as(judge, Color.BLACK)
    assert path.read_text().startswith(text)
    path.write_text(path.read_text().removeprefix(text))
    assert len(own_mistakes()) == 1
