"""A match's Elo has an interval with two ends, which come from the score's."""

import math
from itertools import product

import pytest

from gui.results.made_up import tally_of, wins
from velha_gui.results.elo import estimate
from velha_gui.results.summary import summarize
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.tables import plain_text


def test_17_to_3_has_an_interval_above_zero():
    match = tally_of(wins(*["ab"] * 17, *["ba"] * 3)).match_result()
    low = 0.85 - 1.96 * math.sqrt(0.85 * 0.15 / 20)
    assert match.estimate.elo_low == pytest.approx(400 * math.log10(low / (1 - low)), abs=0.1)
    _, elo, superiority = match_lines(match)
    assert elo.startswith("Elo +301.3 (logistic; 95% interval +141.9 to +503.0)")
    assert superiority == "Likelihood of superiority > 99.9%"


def test_the_two_ends_are_not_equally_far():
    match = tally_of(wins(*["ab"] * 34, *["ba"] * 6)).match_result()
    found = match.estimate
    assert 0 < found.elo - found.elo_low < found.elo_high - found.elo
    assert found.elo_error == (found.elo_high - found.elo_low) / 2
    assert f"{found.elo_low:+.1f} to {found.elo_high:+.1f}" in match_lines(match)[1]


@pytest.mark.parametrize("outcomes", [3, 5])
def test_both_ends_are_finite_and_agree_with_the_likelihood_of_superiority(outcomes):
    for counts in product([0, 1, 2, 17, 9999], repeat=outcomes):
        if max(counts) < sum(counts):
            found = estimate(counts)
            assert found.elo_low < found.elo < found.elo_high
            assert (found.elo_low > 0, found.elo_high < 0) == (found.los > 0.975, found.los < 0.025)


def test_a_match_prints_one_estimate_and_keeps_the_ratings_in_its_data():
    summary = summarize(tally_of(wins(*["ab"] * 17, *["ba"] * 3)))
    assert "Rating" not in plain_text(summary) and "±" not in plain_text(summary)
    assert summary.standings[0].elo > 0
