"""The ranking of a position's moves."""

from velha_gui.coach.analysis import Ranking
from velha_protocol import Info, Move, Position, Score


def test_an_engine_that_ranks_no_moves_is_not_held_to_an_earlier_choice():
    ranking = Ranking(Position("n=4", "1,2"))
    ranking.update(Info(1, Score("cp", 90), pv=(Move(1, 1),)))
    ranking.update(Info(3, Score("cp", 10), pv=(Move(2, 2), Move(9, 9))))
    assert ranking.ranked() == [(Score("cp", 10), (Move(2, 2),))]


def test_an_estimate_does_not_replace_a_proof():
    ranking = Ranking(Position("n=4", "1,2"))
    for score in Score("mate", 9), Score("cp", 10):
        ranking.update(Info(1, score, pv=(Move(1, 1),), multipv=1))
    assert ranking.ranked() == [(Score("mate", 9), (Move(1, 1),))]
