"""The figures of docs/short-run.md, on seeds that were not used for tuning. Run with `-s`."""

import os
from functools import cache
from itertools import pairwise
from statistics import median

import pytest

from ecs import let_bots_play
from ecs.turns.referee import Referee
from plugins.siege_campaign import guide
from plugins.siege_campaign.run import Run
from plugins.siege_campaign.values import Values
from tests.plugins.siege_campaign.runs import run

pytestmark = pytest.mark.full

FIRST_SEED = 10_000
long = pytest.mark.skipif("BALANCE" not in os.environ, reason="ten minutes; set BALANCE=1")


@cache
def ending(seed, rank=1, army="guard", first_relic=None):
    match = run(
        seed=seed, preset=f"rank-{rank}", values={"starting_army": army}, bots=["tactician"]
    )
    if first_relic:
        next(outcome for outcome in Referee(match).bot_turns() if match.world.one(Run).offer)
        match.world.one(Run).offer = [first_relic]
    let_bots_play(match)
    state = match.state()
    return state["result"] == "won", state["score"], state["round"]


def endings(games, **options):
    return [ending(seed, **options) for seed in range(FIRST_SEED, FIRST_SEED + games)]


def per_cent_won(results):
    return 100 * sum(won for won, _, _ in results) / len(results)


@long
def test_each_rank_is_harder():
    rates = []
    for rank in guide.RANKS:
        results = endings(200 if rank == 1 else 61, rank=rank)
        rates.append(per_cent_won(results))
        rounds = median([last for won, _, last in results if won] or [0])
        print(f"rank {rank}: {rates[-1]:.1f}% won, in a median of {rounds} rounds")
    assert 60 <= rates[0] <= 80
    assert all(easier > harder for easier, harder in pairwise(rates))
    assert rates[-1] <= 15


@pytest.mark.parametrize("army", guide.ARMY.choices[1:])
def test_every_army_can_win(army):
    rate = per_cent_won(endings(20, army=army))
    print(f"{army}: {rate:.1f}% won")
    assert rate >= 40


@long
def test_no_relic_decides_a_run_and_each_is_sometimes_best():
    usual = per_cent_won(endings(200, rank=1))
    results = {name: endings(24, first_relic=name) for name in run().world.values(Values).relics}
    rates, best = {}, {}
    for name, own in results.items():
        rates[name] = per_cent_won(own)
        if abs(rates[name] - usual) > 25:  # So few games stray that far by luck: look closer.
            rates[name] = per_cent_won(endings(100, first_relic=name))
        # Of all the offers that it could be in, those in which it did better than both others.
        beaten = [sum(other[n] < own[n] for other in results.values()) for n in range(len(own))]
        offers = len(own) * (len(results) - 1) * (len(results) - 2)
        best[name] = 100 * sum(count * (count - 1) for count in beaten) / offers
        print(f"{name}: {rates[name]:.1f}% won, best in {best[name]:.0f}% of offers")
    assert max(abs(rate - usual) for rate in rates.values()) <= 25
    assert min(best.values()) >= 10
