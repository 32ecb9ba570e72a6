"""What the forecasts learn from a run's results."""

import pytest

from velha_engine.proving.forecast import Forecaster
from velha_engine.proving.jobs import Estimate


def test_a_cost_is_the_mean_of_the_solves_though_most_cost_nothing():
    forecaster, estimate = Forecaster(), Estimate(500, 16)
    for nodes in [1, 1, 1, 4_000_000] * 50:
        forecaster.observe(44, estimate, True, nodes)
    forecaster.fit()
    assert forecaster.forecast(44, estimate).if_reached == pytest.approx(1_000_000, rel=0.1)


def test_each_empty_cell_costs_what_it_did_in_the_solves():
    forecaster, estimate = Forecaster(), Estimate(-500, 16)
    for empty_cells in list(range(20, 40)) * 50:
        forecaster.observe(empty_cells, estimate, False, 2**empty_cells // 1000)
    forecaster.fit()
    assert forecaster.forecast(42, estimate).if_missed == pytest.approx(2**42 / 1000, rel=0.2)


def test_the_few_positions_at_the_top_are_not_drowned_by_the_many_below():
    forecaster, estimate = Forecaster(), Estimate(500, 16)
    for empty_cells, nodes, count in (40, 10**5, 20_000), (44, 10**5, 20_000), (56, 10**9, 50):
        for _ in range(count):
            forecaster.observe(empty_cells, estimate, True, nodes)
    forecaster.fit()
    assert forecaster.likely_cost(56, estimate) > 10**8


def test_a_large_board_is_forecast_by_its_solves_however_far_out_the_prior_is():
    forecaster, estimate = Forecaster(), Estimate(500, 36)
    for _ in range(2000):
        forecaster.observe(216, estimate, True, 1000)
    forecaster.fit()
    assert forecaster.forecast(216, estimate).if_reached == pytest.approx(1000, rel=0.2)
