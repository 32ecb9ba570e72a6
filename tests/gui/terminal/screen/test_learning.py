"""Lessons, puzzles and the proof on a pseudo-terminal."""

import sys

import pytest

from gui.playing import Terminal
from velha_gui.coach.puzzles.collection import all_puzzles

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

MOVE = "(x,y):"


def test_a_puzzle():
    puzzle = all_puzzles()[0]
    with Terminal("--puzzles") as game:
        game.answer(MOVE, "hint")
        assert f"Hint: {puzzle.play[0]}" in game.at(MOVE)
        for move in puzzle.play[::2][: puzzle.asked]:
            game.answer(MOVE, str(move))
        game.answer("'quit':", "")
        assert "Puzzle 2 of 350: Win in two (1 solved)" in game.at(MOVE)
        game.answer(MOVE, "theme")
        assert "Undercutting" in (themes := game.at(MOVE)) and "My mistakes" not in themes
        game.answer(MOVE, "theme 6")
        assert "Puzzle 1 of 15" in game.at(MOVE)


@pytest.mark.slow
def test_a_lesson_fits_the_window_answers_back_and_shows_the_count():
    with Terminal("--lessons") as game:
        screen = game.at(MOVE)
        assert screen.startswith("Lesson 1 of 12: The rules") and "Complete the front row" in screen
        game.answer(MOVE, "rules")
        assert "Up a peg: from (4,4) on level 1 to (4,4) on level 4" in game.at(MOVE)
        game.answer(MOVE, "lesson 5")
        game.answer(MOVE, "count")
        game.answer(MOVE, "1 4")
        screen = game.at(MOVE)
        assert screen.startswith("Lesson 5 of 12: Floating threats")
        assert "(1,4) loses. It went under the threat" in screen
        assert "52 safe moves are left. White runs out first." in screen
        game.answer(MOVE, "1 1")
        assert "Solved!" in game.at("'quit':")


@pytest.mark.slow
def test_the_proof_is_walked_through_in_the_analysis():
    with Terminal("--analyse") as game:
        game.answer("'quit':", "proof")
        game.shows("loses proof")
        game.shows("A proof shows that every move loses.")
        game.answer("'quit':", "1 1")
        game.shows("(1,2)   wins proof")
