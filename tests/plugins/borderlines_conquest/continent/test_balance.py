"""The figures in docs/conquest.md. Run with BALANCE=1 and -s to see them."""

import os
from statistics import median
from typing import NamedTuple

import pytest

from ecs import let_bots_play
from ecs.opening import new_match
from plugins.borderlines_conquest.continent.components import realms
from plugins.borderlines_conquest.continent.crowns import might
from tests.plugins.borderlines_conquest.small_war import dealt

pytestmark = pytest.mark.skipif("BALANCE" not in os.environ, reason="minutes; set BALANCE=1")

SEEDS = range(20_000, 20_400)
PLANS = "warden", "merchant", "warlord"
#: With this many times the might of the strongest rival, over 9 games in 10 were won while tuning.
DECISIVE_LEAD = 1.4


class Game(NamedTuple):
    won: bool
    turns: int
    #: The first turn that began with a decisive lead.
    decided: int | None


@pytest.fixture(scope="module")
def ruleset():
    return dealt(0).ruleset


def played(ruleset, bot, seed, preset="war"):
    match = new_match(ruleset, seed=seed, preset=preset, values={"map": "continent"}, bots=[bot])
    world, turn, decided = match.world, 0, None
    while not world.progress.over and turn < 60:
        turn += 1
        own, *rivals = (might(world, owner) for owner in realms(world))
        if turn >= 5 and own >= DECISIVE_LEAD * max(rivals):
            decided = decided or turn
        let_bots_play(match, turn)
    return Game(world.progress.result == "won", turn, decided)


def test_three_plans_each_win_often_and_soon_and_each_has_maps_of_its_own(ruleset):
    maps = [{bot: played(ruleset, bot, seed) for bot in PLANS} for seed in SEEDS]
    figures, endgames = [], []
    for bot in PLANS:
        wins = [games[bot] for games in maps if games[bot].won]
        best = sum(
            [other for other, game in games.items() if game.won and game.turns <= games[bot].turns]
            == [bot]
            for games in maps
        )
        turns = median(game.turns for game in wins)
        after = [game.turns + 1 - (game.decided or game.turns) for game in wins]
        leads = [games[bot].won for games in maps if games[bot].decided]
        print(f"{bot}: {len(wins)} wins, best on {best}, {turns} turns;")
        print(f"  {median(after)} once decided, and over 3 in {sum(n > 3 for n in after)} wins;")
        print(f"  {sum(leads)} of {len(leads)} decided games were won")
        figures.append((len(wins) / len(SEEDS), best / len(SEEDS), turns))
        endgames += after
    for wins, best, turns in figures:
        assert 0.45 <= wins <= 0.75
        assert best >= 0.2
        assert turns <= 30
    assert median(endgames) <= 3


def test_each_preset_is_harder_than_the_last(ruleset):
    presets = "skirmish", "war", "onslaught"
    maps = [
        [played(ruleset, "marshal", seed, each).won for each in presets] for seed in SEEDS[:100]
    ]
    wins = [sum(results) for results in zip(*maps, strict=True)]
    print(f"marshal: {dict(zip(presets, wins, strict=True))}")
    assert wins[0] > wins[1] > wins[2] > 0
