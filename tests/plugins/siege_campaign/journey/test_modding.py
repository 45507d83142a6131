"""The data mod of docs/campaign.md, played."""

import re
from pathlib import Path

import pytest

from ecs import InputError
from game.testing import play, start
from plugins.siege_campaign.journey.rules import offers
from plugins.siege_campaign.journey.rules.army import army
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.values import terms
from tests.plugins.siege_campaign.journey.fields import progress

PAGE = Path(__file__).parents[4] / "docs" / "campaign.md"
MANIFEST = 'id = "north"\nname = "North"\nversion = "1.0.0"\napi = 2\nneeds = ["siege-campaign"]\n'


@pytest.fixture
def rules():
    return re.search(r"```toml\n(\[journey.*?)```", PAGE.read_text("utf-8"), re.S)[1]


def modded(folder, rules, **options):
    (folder / "mod.toml").write_text(MANIFEST)
    (folder / "rules.toml").write_text(rules, "utf-8")
    return start("siege", mods=["siege-campaign", folder], values={"road": "map"}, **options)


def test_a_data_mod_adds_a_battlefield_an_objective_an_event_and_a_trait(tmp_path, rules):
    match = modded(tmp_path, rules)
    world, stops = match.world, progress(match).stops
    assert "glacier" in {stop.field for stop in stops}
    assert "vigil" in {stop.objective for stop in stops}

    offers.make(world, terms(world).events["hermit"])
    play(match, "pick 1", "pick 1")
    king = next(one for one in army(world).values() if one.kind == "king")
    assert (king.traits, king.gifts.most_hearts, match.state()["points"]) == (("stout",), 5, 15)

    first = {"place": (0, 1), "kind": "battle", "objective": "vigil", "field": "glacier"}
    match = modded(tmp_path, rules, scenario={"journey": {"stops": [first]}})
    play(match, "travel 1")
    battle = Battle(match.world)
    assert "drift" in battle.ground.values()
    assert (battle.objective.name, len(battle.marks)) == ("Keep the vigil", 4)


def test_a_slip_in_a_mod_is_named(tmp_path, rules):
    with pytest.raises(InputError, match=r"events\.hermit.*did you mean 'stout'"):
        modded(tmp_path, rules.replace('trait = "stout"', 'trait = "stuot"'))
