"""Confidence intervals against worked values."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.sim.intervals import mean, paired_proportions, proportion


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (50, 100, 0.4038, 0.5962)],
)
def test_wilson(hits, trials, low, high):
    estimate = proportion(hits, trials)
    assert (estimate.low, estimate.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (7, 2.447), (31, 2.042)])
def test_a_mean_uses_students_t(count, t):
    # Their mean and its standard error are both 1.
    estimate = mean([count, *[0] * (count - 1)])
    assert (estimate.value, estimate.high - 1) == pytest.approx((1, t), rel=0.002)


def test_one_sample_has_no_interval():
    assert mean([3]) is None


def test_pairs_that_all_agree_still_leave_doubt():
    estimate = paired_proportions(0, 0, 98)
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx(
        (-0.0277, 0, 0.0277), abs=1e-4
    )


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 500), st.integers(0, 500), st.integers(0, 500))
def test_an_interval_holds_its_estimate(gained, lost, same):
    rate = proportion(gained, gained + same)
    assert 0 <= rate.low <= rate.value <= rate.high <= 1
    change = paired_proportions(gained, lost, gained + lost + same)
    assert -1 <= change.low <= change.value <= change.high <= 1
