"""The `Skill` option. How strong each step is, `tests/benchmarks/ladder.py` measures."""

from random import Random

import pytest

from conversation import engine_with, piped, without_info
from minimax import endings
from velha_engine.search.heuristic import Heuristic, heuristic_move
from velha_engine.search.skill import step_for
from velha_protocol import Engine, Game, Limit, Move, Position

# White has three of a line, and Black, to move, has to block it on this peg.
ALONG_X = "w,w,w,-/-,-,-,-/-,b,-,-/b,-,-,-", Move(4, 1)
DIAGONAL = "w,-,-,-/-,w,-,b/-,-,w,-/b,-,-,-", Move(4, 4)
SPACE_DIAGONAL = "w,-,-,-/-,bw,-,-/-,-,wbw,-/-,-,-,bwb", Move(4, 4)
# Black must not play under White's threat.
FLOATING = "bw,ww,bw,-/-,-,-,-/-,b,-,-/-,-,-,-", Move(4, 1)


def share_of_games(case, heuristic):
    """How often the player chooses the case's peg."""
    fen, peg = case
    position = Position.from_fen("n=4", fen)
    moves = position.legal_moves()
    chosen = [
        heuristic_move(position, moves, heuristic, Random(n), lambda: False) for n in range(100)
    ]
    return chosen.count(peg) / 100


def test_a_low_step_sees_the_axes_first_and_space_diagonals_last():
    heuristic = step_for(4, Game())
    along, diagonal, space = (
        share_of_games(c, heuristic) for c in (ALONG_X, DIAGONAL, SPACE_DIAGONAL)
    )
    assert along > diagonal + 0.1 > space + 0.2
    assert share_of_games(FLOATING, heuristic) > 0


def test_when_it_overlooks_nothing_it_blocks_and_never_plays_under_a_threat():
    sharp = Heuristic(oversight=0, planning=1, noise=1)
    assert [share_of_games(case, sharp) for case in (ALONG_X, SPACE_DIAGONAL, FLOATING)] == [
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(
    "game", ["n=1", "classic", "connect4", "n=5", "width=9 length=2 height=3 k=1"]
)
def test_a_game_of_all_the_steps_is_legal_and_the_seed_repeats_it(game, engine):
    def play(seed):
        position = Position(game)
        while not position.is_over:
            engine.configure({"Skill": len(position.moves) % 19 + 1, "Seed": seed})
            position.push(engine.play(position, Limit(nodes=2000)).move)
        return position.moves

    assert play(1) == play(1)
    assert play(1) != play(2) or game == "n=1"


def test_no_step_claims_a_proof_that_is_false_and_solve_ignores_the_option(engine):
    claims = 0
    for skill, position in enumerate(endings(["n=4"], 14, 19, seed=3), 1):
        engine.configure({"Skill": skill})
        answer = engine.play(position, Limit(movetime=1000))
        truth = engine.solve(position, Limit(searchmoves=(answer.move,)), exact=False).score
        assert truth.outcome and answer.score.outcome in (None, truth.outcome)
        claims += bool(answer.score.outcome)
    assert claims > 5


def test_the_option_is_declared_heeds_searchmoves_and_refuses_other_steps():
    script = "velha\ngo searchmoves (2,3)\nsetoption name Skill value 10\ngo searchmoves (3,2)\n"
    lines = without_info(piped(script + "setoption name Skill value 21\n", engine_with(Skill=1)))
    assert "option name Skill type spin default 20 min 1 max 20" in lines
    assert lines[-3:-1] == ["bestmove (2,3)", "bestmove (3,2)"]
    assert lines[-1].startswith("error") and "from 1 to 20" in lines[-1]


@pytest.fixture(scope="module")
def engine():
    with Engine.open() as engine:
        yield engine
