"""The figures of docs/campaign.md, on seeds that were not used for tuning. Run with `-s`."""

import os
from functools import cache, partial
from statistics import median
from unittest.mock import patch

import pytest

from ecs import let_bots_play
from plugins.siege_campaign.journey.bots import choices
from tests.plugins.siege_campaign.journey.fields import journey, progress

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif("BALANCE" not in os.environ, reason="half an hour; set BALANCE=1"),
]

SEEDS = range(50_000, 50_200)
#: The doubt in a difference between two rates of that many runs, at 95%.
DOUBT = 9


@cache
def losses_in_wins(rank=1, army="guard", bot="tactician", prefers=""):
    losses = []
    with patch.object(choices, "best_road", partial(choices.best_road, prefers=prefers)):
        for seed in SEEDS:
            match = journey(seed, {"starting_army": army}, preset=f"rank-{rank}", bots=[bot])
            let_bots_play(match)
            losses += [len(progress(match).fallen)] * (match.state()["result"] == "won")
    return losses


def won(**terms):
    rate = 100 * len(losses_in_wins(**terms)) / len(SEEDS)
    print(f"{terms}: {rate:.1f}% of {len(SEEDS)}")
    return rate


def test_the_first_rank_is_fair_and_the_last_is_hard():
    assert 55 <= won() <= 75
    assert 5 <= won(rank=5) <= 15


def test_greed_does_not_win():
    assert won(bot="greedy") < 3


def test_a_winning_army_lasts():
    assert median(losses_in_wins()) < 15


def test_the_armies_are_alike_in_strength():
    rates = [won(), *(won(army=army) for army in ("riders", "rabble", "court"))]
    assert max(rates) - min(rates) <= 15


@pytest.mark.parametrize("stop", ["battle", "elite", "event", "shop", "camp"])
def test_no_kind_of_stop_is_always_right(stop):
    assert won(prefers=stop) <= won() + DOUBT
