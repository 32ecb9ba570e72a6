from random import Random

import pytest

from velha_gui.results.skill import LadderScore


def test_seventy_percent_against_a_step_is_one_step_above_it():
    skill = LadderScore([(5, 1.0)] * 700 + [(5, 0.0)] * 300).skill()
    assert skill.value == pytest.approx(6, abs=0.01)
    assert skill.high - skill.low == pytest.approx(0.32, abs=0.01)


def test_a_player_that_wins_everything_has_a_finite_skill_above_its_opponents():
    assert 14 < LadderScore([(11, 1.0)] * 50).skill().value < 25


@pytest.mark.parametrize("true_skill", [1.5, 6, 13.2])
def test_choosing_the_nearest_step_finds_the_skill(true_skill):
    score, rng = LadderScore(), Random(0)
    for _ in range(200):
        step = score.nearest(range(1, 21))
        score.add(step, rng.random() < 1 / (1 + (3 / 7) ** (true_skill - step)))
    assert score.skill().low < true_skill < score.skill().high
