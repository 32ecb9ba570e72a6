import itertools
import math

import pytest

from gui.results.made_up import tally_of, wins
from velha_gui.results import linear_algebra
from velha_gui.results.elo import estimate, expected_score
from velha_gui.results.ratings import ratings
from velha_gui.results.summary import summarize
from velha_gui.results.tally import Outcomes


def test_true_strengths_are_recovered():
    true = {"a": 300, "b": 50, "c": -100, "d": -250}
    results = {name: {} for name in true}
    for name, other in itertools.permutations(true, 2):
        won = round(100_000 * expected_score(true[name] - true[other]))
        results[name][other] = Outcomes(won, 0, 100_000 - won)
    found = {name: rating.elo for name, rating in ratings(results).items()}
    assert found == pytest.approx(true, abs=0.1)


def test_two_ratings_each_carry_half_of_the_match_and_its_error():
    found = ratings({"a": {"b": Outcomes(6000, 0, 4000)}, "b": {"a": Outcomes(4000, 0, 6000)}})
    match = estimate([4000, 0, 6000])
    assert 2 * found["a"].elo == pytest.approx(match.elo, rel=0.001)
    assert 2 * found["a"].error == pytest.approx(match.elo_error, rel=0.001)


@pytest.mark.parametrize("games", [1, 100_000])
def test_a_ladder_of_clean_sweeps_is_finite_and_in_order(games):
    results = {f"{rung:02}": {} for rung in range(20)}
    for better, worse in itertools.pairwise(results):
        results[better][worse] = Outcomes(wins=games)
        results[worse][better] = Outcomes(losses=games)
    found = list(ratings(results).values())
    assert len(found) == 20
    assert all(math.isfinite(rating.elo + rating.error) for rating in found)
    assert all(a.elo > b.elo for a, b in itertools.pairwise(found))


def test_a_field_gets_the_same_ratings_with_numpy_and_without(monkeypatch):
    tally = tally_of(wins("ab", "ab", "ba", "ac", "bc", "cd", "db", "de"))
    without = summarize(tally).standings
    monkeypatch.setattr(linear_algebra, "_LARGEST_WITHOUT_NUMPY", 0)
    for row, expected in zip(summarize(tally).standings, without, strict=True):
        assert (row.elo, row.elo_error) == pytest.approx((expected.elo, expected.elo_error))


def test_duplicates_score_points_but_change_no_rating():
    records = wins("ab", "ac", "bc", "cb")
    once, often = summarize(tally_of(records)), summarize(tally_of(records * 50))
    assert often.repeated == 196
    for before, after in zip(once.standings, often.standings, strict=True):
        assert before.elo is not None
        assert after.points == 50 * before.points
        assert (after.elo, after.elo_error) == (before.elo, before.elo_error)
