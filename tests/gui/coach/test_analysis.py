"""The ranking of a position's moves."""

from gui.playing import piped
from velha_gui.coach.analysis import MUNICH, Ranking
from velha_protocol import Info, Move, Position, Score
from velha_protocol.rules import format_moves


def test_an_engine_that_ranks_no_moves_is_not_held_to_an_earlier_choice():
    ranking = Ranking(Position("n=4", "1,2"), {})
    ranking.update(Info(1, Score("cp", 90), pv=(Move(1, 1),)))
    ranking.update(Info(3, Score("cp", 10), pv=(Move(2, 2), Move(9, 9))))
    assert ranking.ranked() == [(Score("cp", 10), (Move(2, 2),))]


def test_an_estimate_does_not_replace_a_proof():
    ranking = Ranking(Position("n=4", "1,2"), {})
    for score in Score("mate", 9), Score("cp", 10):
        ranking.update(Info(1, score, pv=(Move(1, 1),), multipv=1))
    assert ranking.ranked() == [(Score("mate", 9), (Move(1, 1),))]


def test_the_moves_of_the_book_and_of_the_proof_are_shown_as_such():
    def marked(moves, word):
        said = piped("--analyse", moves, "--n", 4, "--depth", 1).stdout.rpartition(":\n\n")[2]
        return [line.split()[:2] for line in said.splitlines() if word in line.split()[:3]]

    assert {move for move, _ in marked("1,1 4,4", "book")} == {"(4,1)", "(1,4)"}
    munich = format_moves(MUNICH.moves)
    assert [score for _, score in marked(munich, "proof")] == ["loses"] * 16
    assert marked(f"{munich} (1,1)", "proof") == [["(1,2)", "wins"]]
