"""The expected figures are from the MIT-licensed tests of Disservin/fastchess and of
kz04px/cutegames. Counts go from the worst outcome to the best."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from velha_gui.results.elo import estimate
from velha_gui.results.sprt import BOUNDS, MODELS, Sprt


def printed(figure):
    return pytest.approx(figure, abs=0.006)


@pytest.mark.parametrize(
    ("counts", "elo", "error", "normalized", "normalized_error", "los_percent"),
    [
        ([96, 111, 136], 40.70, 30.43, 49.77, 36.77, 99.60),
        ([332, 433, 498, 333, 334], -8.64, 10.33, -9.17, 10.96, 5.05),
    ],
)
def test_elo_agrees_with_fastchess(counts, elo, error, normalized, normalized_error, los_percent):
    found = estimate(counts)
    assert (found.elo, found.elo_error) == printed((elo, error))
    assert found.normalized_elo == printed(normalized)
    assert found.normalized_elo_error == printed(normalized_error)
    assert 100 * found.los == printed(los_percent)


def test_elo_and_bounds_agree_with_cute_games():
    assert estimate([10, 10, 0]).elo == printed(-190.85)
    assert printed((-2.94, 2.94)) == BOUNDS


@pytest.mark.parametrize(
    ("counts", "test", "llr", "verdict"),
    [
        ([21184, 40708, 21404], Sprt(0.5, 2.5), -1.57, None),
        ([223, 9863, 21279, 10037, 246], Sprt(0.5, 2.5), -3.07, "H0"),
        ([36027, 68692, 36433], Sprt(0, 2, "normalized"), 0.92, None),
        ([127, 4883, 10712, 5150, 104], Sprt(-1.75, 0.25, "normalized"), 3.01, "H1"),
    ],
)
def test_sprt_agrees_with_fastchess(counts, test, llr, verdict):
    assert test.llr(counts) == printed(llr)
    assert test.verdict(counts) == verdict


@pytest.mark.parametrize("arguments", [(5, 0), (5, 5), (0, math.nan), (0, 101, "normalized")])
def test_impossible_hypotheses_are_refused(arguments):
    with pytest.raises(ValueError, match="ELO0 below ELO1"):
        Sprt(*arguments)


_COUNT = st.sampled_from([0, 0, 1, 2, 50, 100_000])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from([3, 5]).flatmap(lambda n: st.lists(_COUNT, min_size=n, max_size=n)).filter(any),
    st.sampled_from(list(MODELS)),
    st.sampled_from([(-1, 1), (0, 1), (-1, 0), (0, 0.01)]),
)
def test_every_figure_is_finite_however_lopsided_the_match(counts, model, shares):
    llr = Sprt(*(share * MODELS[model] for share in shares), model).llr(counts)
    assert all(figure is None or math.isfinite(figure) for figure in astuple(estimate(counts)))
    assert math.isfinite(llr)
