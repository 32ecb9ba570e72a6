"""The judge's advice."""

import pytest

from gui.coach.coaching import careless_game, outcome
from velha_gui.coach.analysis import MUNICH
from velha_gui.coach.judge import Judge
from velha_protocol import Limit, Move, Position, Score
from velha_protocol.rules import after, rewound


def test_a_hint_knows_the_shipped_proof(judge):
    assert judge.hint(after(MUNICH, Move(1, 1))) == (Move(1, 2), Score("win"))
    assert judge.hint(MUNICH).score.outcome == "loss"


def test_a_hint_in_the_opening_is_a_move_of_the_book(judge, engine):
    assert judge.hint(Position("n=4")).move in engine.book(Position("n=4"))


@pytest.mark.slow
def test_a_hint_is_never_a_move_that_the_solver_refutes(engine, solver):
    """The effort is so small that the search alone often likes a move that loses."""
    judge, saved = Judge(lambda: engine, effort=20_000), 0
    for seed in range(40):
        end = careless_game(solver, seed, slips=0)
        for ply in range(26, len(end.moves)):
            position = rewound(end, ply)
            hint = judge.hint(position)
            if hint.score.outcome != "loss":
                assert outcome(solver, position, hint.move, nodes=2_000) != "loss"
                liked = solver.play(position, Limit(nodes=600)).move
                saved += outcome(solver, position, liked, nodes=2_000) == "loss"
    assert saved


def test_whoever_stops_the_engine_can_end_the_judging(judge):
    def cancel():
        raise InterruptedError

    judge.after_search = cancel
    with pytest.raises(InterruptedError):
        judge.hint(Position("n=4", "2,2"))
