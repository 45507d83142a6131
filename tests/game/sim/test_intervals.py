"""Confidence intervals against worked values."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from game.sim.intervals import (
    Share,
    mean,
    paired_proportions,
    paired_seats,
    proportion,
    proportion_of_seats,
)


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


def test_seats_that_always_win_together_count_as_one():
    team = proportion_of_seats(Counter({Share(3, 3): 12, Share(3, 0): 28}))
    assert astuple(team) == pytest.approx(astuple(proportion(12, 40)))
    assert proportion_of_seats(Counter({Share(3, 3): 10})).low == pytest.approx(0.7225, abs=1e-4)


def test_rivals_who_share_a_card_are_worth_no_more_than_their_number():
    rivals = proportion_of_seats(Counter({Share(2, 1): 20}))
    assert astuple(rivals) == pytest.approx(astuple(proportion(20, 40)))


def test_intervals_of_seats_cover_the_truth_when_teams_vary_in_size():
    dice, covered, changed = random.Random(1), 0, 0

    def share():
        seats = dice.randint(1, 4)
        return Share(seats, seats * (dice.random() < 0.3))

    for _ in range(300):
        games = [share() for _ in range(50)]
        rate = proportion_of_seats(Counter(games))
        change = paired_seats(Counter((one, dice.choice([one, share()])) for one in games))
        covered += rate.low <= 0.3 <= rate.high
        changed += not change.low <= 0 <= change.high
    assert 275 <= covered <= 295
    assert 5 <= changed <= 25
