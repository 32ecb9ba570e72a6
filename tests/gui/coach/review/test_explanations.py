"""The reason that is given for a mistake."""

import random

import pytest

from velha_gui.coach.review import commentary
from velha_gui.coach.review.explanations import Review, explain
from velha_gui.coach.review.judging import Judgement, corrects, retry
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_protocol import Engine, Limit, Move, Position, Score
from velha_protocol.rules import after


@pytest.fixture(scope="module")
def coach():
    with Engine.open(options={"Book": False}) as engine:
        yield engine


def mistake(position, move, better):
    scores = Score("cp", -300), Score("cp", 0)
    return Judgement(1, position.turn, Move.parse(move), scores[0], Move.parse(better), scores[1])


FORK = "1,1 3,3 2,1 3,4 4,2 1,4 4,3"  # White's bead on (4,1) would be on two lines of three


@pytest.mark.parametrize(
    ("moves", "move", "better", "said"),
    [
        ("1,1 1,4 2,1 2,4 3,1 3,3", "2,2", "4,1", "It missed a win at once, on (4,1) on level 1."),
        ("1,1 1,4 2,1 2,4 3,1", "2,2", "4,1", "It did not block the threat on (4,1) on level 1."),
        (
            "2,1 1,1 1,1 3,1 2,1 2,3 3,1",
            "4,1",
            "2,2",
            "It went under the threat on (4,1) on level 2",
        ),
        (FORK, "3,3", "4,1", "It allows (4,1), which makes two threats"),
        (f"{FORK} 3,3", "2,2", "4,1", "It missed (4,1), which makes two threats"),
        (
            "2,1 1,1 1,1 3,1 2,1 2,3 3,1 1,4",
            "4,1",
            "4,4",
            "It gave up the threat on (4,1) on level 2",
        ),
    ],
)
def test_the_reason_names_the_threat(coach, moves, move, better, said):
    position = Position("n=4", moves)
    reason = explain(coach, position, mistake(position, move, better))
    assert reason.text(Wording.of(position, Language())).startswith(said)


def test_a_win_that_is_allowed_at_once_is_a_mistake_even_in_a_lost_game(coach):
    end = Position("n=4", "1,1 4,4 2,2 2,2 3,3 1,4 2,3 2,3 3,2 3,3 1,2 4,2 1,3 4,3 2,1 4,1")
    review = Review()
    list(review.fill(coach, GameState(end, {}, opening=14)))
    (blunder,) = review.mistakes
    said = " ".join(commentary.summary(Wording.of(end, Language()), review))
    assert "(4,1) loses too, but holds out longer. It did not block the threat on (4,1)" in said
    tries = (retry(coach, blunder.position_in(end), blunder, Move(x, 1)) for x in (3, 4))
    assert [corrects(tried, blunder) for tried in tries] == [False, True]


def test_every_mistake_of_a_game_has_a_reason_that_the_board_bears_out(coach):
    position, chance = Position("width=5 length=1 height=5 k=4"), random.Random(4)
    while not position.is_over:
        best = coach.play(position, Limit(nodes=500)).move
        position.push(best if chance.random() < 0.6 else chance.choice(position.legal_moves()))
    review = Review()
    list(review.fill(coach, GameState(position, {})))
    assert len(review.mistakes) >= 2
    for judgement in review.mistakes:
        before, reason = judgement.position_in(position), review.explanations[judgement]
        end = after(before, *reason.play)
        assert len({end.beads[cell] for cell in reason.line if cell != reason.cell}) <= 1
        assert corrects(retry(coach, before, judgement, judgement.alternative), judgement)
        assert not corrects(retry(coach, before, judgement, judgement.move), judgement)
