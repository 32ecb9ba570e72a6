"""The count of safe moves."""

from functools import cache

import pytest

from gui.coach.coaching import english
from minimax import endings
from velha_gui.coach.counting import count_safe_moves, favoured_side, threats_and_count
from velha_gui.coach.lessons.course import COURSE
from velha_protocol import Color, Game, Position
from velha_protocol.rules import pegs, winning_cells


def played_out(position):
    """Who wins if only the present threats count: by trying every order of the moves."""
    threats, game = {side: set(winning_cells(position, side)) for side in Color}, position.game

    @cache
    def value(side, heights):
        values = []
        for index, peg in enumerate(pegs(game)):
            if (level := heights[index] + 1) <= game.height:
                later = (*heights[:index], level, *heights[index + 1 :])
                values.append(1 if (*peg, level) in threats[side] else -value(side.other, later))
        return max(values, default=0)

    heights = tuple(len(position.peg(peg)) for peg in pegs(game))
    return [position.turn.other, "draw", position.turn][1 + value(position.turn, heights)]


def test_its_result_is_that_of_playing_the_threats_out():
    results = set()
    for position in endings(["n=4", "connect4", "width=5 length=1 height=5 k=4"], 11, 15, seed=3):
        if count := count_safe_moves(position):
            assert count.result == played_out(position), position.fen()
            results.add(count.result)
    assert results == {Color.WHITE, Color.BLACK, "draw"}


@pytest.mark.parametrize(
    ("game", "sides"),
    [("n=4", "-bwb"), ("connect4", "-bwbwb"), ("n=3", "-bw"), ("n=5", "-bwbw")],
)
def test_the_side_that_a_level_favours(game, sides):
    game = Game.parse(game)
    found = [str(favoured_side(game, level))[0] for level in range(2, game.height + 1)]
    assert "".join(found) == sides[1:]


def test_it_says_why_the_side_that_runs_out_can_still_win():
    position = COURSE.named("floating-late").start
    assert count_safe_moves(position).text(english(position)) == (
        "0 safe moves are left. White runs out first, but has a threat to spare. "
        "If no new threat is made, White wins."
    )


def test_it_is_told_with_the_threats():
    position = Position("n=4", "4,4 2,4 3,4 3,4 4,2 2,4 3,4 4,4")
    assert threats_and_count(english(position)) == [
        "Black would win at: (1,4) on level 2",
        "52 safe moves are left. White runs out first. If no new threat is made, Black wins.",
    ]
    assert threats_and_count(english(Position("n=4"))) == ["Nobody has a threat."]
