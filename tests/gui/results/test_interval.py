"""A match's Elo has an interval with two ends, which come from the score's."""

import math

import pytest

from gui.results.made_up import tally_of, wins
from velha_gui.results.text.match import match_lines


def test_17_to_3_has_an_interval_above_zero():
    match = tally_of(wins(*["ab"] * 17, *["ba"] * 3)).match_result()
    low = 0.85 - 1.96 * math.sqrt(0.85 * 0.15 / 20)
    assert match.estimate.elo_low == pytest.approx(400 * math.log10(low / (1 - low)), abs=0.1)
    _, elo, superiority = match_lines(match)
    assert elo.startswith("Elo +301.3 (logistic; 95% interval +141.9 to +∞)")
    assert superiority == "Likelihood of superiority > 99.9%"


def test_the_two_ends_are_not_equally_far():
    match = tally_of(wins(*["ab"] * 34, *["ba"] * 6)).match_result()
    estimate = match.estimate
    assert 0 < estimate.elo - estimate.elo_low < estimate.elo_high - estimate.elo
    assert estimate.elo_error == (estimate.elo_high - estimate.elo_low) / 2
    assert f"{estimate.elo_low:+.1f} to {estimate.elo_high:+.1f}" in match_lines(match)[1]
