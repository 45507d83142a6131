"""What BABEL lends to search."""

import pytest

from ecs import Stream, let_bots_play
from ecs.opening import new_match
from ecs.search.names import strengths
from game.mods.catalog import Catalog
from plugins.babel.bots.expert import prospects
from plugins.babel.components import Babel, SchemeDeck, hand, leader

RULESET = Catalog(safe=True).build("babel", [])


def test_the_expert_is_offered_and_plays_among_the_characters():
    assert strengths(RULESET)["search:48"] == "Expert rival"
    match = new_match(RULESET, bots=["search:8", "merchant", "engineer"], values={"wrath": 1})
    let_bots_play(match, 6)
    assert match.world.progress.round == 7


def test_prestige_is_ones_own_and_the_tower_is_everybodys():
    world = new_match(RULESET, players=3).world
    even = prospects(world, 0)
    assert prospects(world, 1) == pytest.approx(even)
    leader(world, 0).prestige_by_source["kills"] = 3
    behind = prospects(world, 1)
    assert behind < even < prospects(world, 0)
    world.one(Babel).pieces.append(0)
    assert prospects(world, 1) > behind


def test_a_sample_keeps_ones_own_card_and_deals_the_others_afresh():
    world = (match := new_match(RULESET, players=2)).world
    for seat, card in enumerate(["false-prophet", "common-tongue"]):
        world.one(SchemeDeck).pile.remove(card)
        hand(world, seat).append(card)
    samples = [match.view(0).sample(Stream(n, "deal")).world for n in range(30)]
    assert {tuple(hand(one, 0)) for one in samples} == {("false-prophet",)}
    assert len({hand(one, 1)[0] for one in samples}) == 3
    assert {len(one.one(SchemeDeck).pile) for one in samples} == {4}
