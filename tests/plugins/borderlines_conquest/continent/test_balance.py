"""The figures in docs/conquest.md. Run with BALANCE=1 and -s to see them."""

import os
from statistics import median
from typing import NamedTuple

import pytest

from ecs import let_bots_play
from plugins.borderlines_conquest.continent.components import realms
from plugins.borderlines_conquest.continent.crowns import might
from tests.plugins.borderlines_conquest.small_war import dealt

pytestmark = pytest.mark.skipif("BALANCE" not in os.environ, reason="minutes; set BALANCE=1")

SEEDS = range(10_000, 10_600)
PLANS = "warden", "merchant", "warlord"
#: With this many times the might of the strongest rival, 19 games in 20 were won while tuning.
DECISIVE_LEAD = 1.4


class Game(NamedTuple):
    won: bool
    turns: int
    #: The first turn that began with a decisive lead.
    decided: int | None


def played(bot, seed):
    match, turn, decided = dealt(seed, bots=[bot]), 0, None
    world = match.world
    while not world.progress.over and turn < 60:
        turn += 1
        own, *rivals = (might(world, owner) for owner in realms(world))
        if turn >= 5 and own >= DECISIVE_LEAD * max(rivals):
            decided = decided or turn
        let_bots_play(match, turn)
    return Game(world.progress.result == "won", turn, decided)


def test_three_plans_each_win_often_and_soon_and_each_has_maps_of_its_own():
    games = {bot: [played(bot, seed) for seed in SEEDS] for bot in PLANS}
    figures = []
    for bot, own in games.items():
        wins = [game for game in own if game.won]
        others = zip(*(games[other] for other in PLANS if other != bot), strict=True)
        best = sum(
            game.won and all(not other.won or other.turns > game.turns for other in rest)
            for game, rest in zip(own, others, strict=True)
        )
        turns = median(game.turns for game in wins)
        after = median(game.turns + 1 - (game.decided or game.turns) for game in wins)
        leads = [game.won for game in own if game.decided]
        print(f"{bot}: {len(wins)} wins, best on {best}, {turns} turns, {after} once decided;")
        print(f"  {sum(leads)} of {len(leads)} decided games were won")
        figures.append((len(wins) / len(SEEDS), best / len(SEEDS), turns, after))
    for wins, best, turns, after in figures:
        assert 0.45 <= wins <= 0.75
        assert best >= 0.2
        assert turns <= 30
        assert after <= 3
