"""Scenarios, saves from strangers, the text board and the mod API."""

import msgspec
import pytest

from ecs import InputError
from ecs.core.ruleset import Source
from ecs.formats.saves import decode_save, encode_save, load_save, save_of
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from game.testing import assert_conforms, play, start
from plugins.babel import api
from tests.plugins.babel.positions import (
    START,
    building,
    held,
    host,
    legal,
    new,
    position,
    ruleset,
    tiles,
    told,
)


@pytest.mark.parametrize(
    ("key", "scenario"),
    [
        ("leaders", {"leaders": [{}]}),
        ("leaders", {"leaders": [{}] * 5}),
        ("leaders[0].wood", {"leaders": [{"wood": -1}, {}]}),
        ("leaders[1].army", {"leaders": [{}, {"army": 6}]}),
        ("leaders[1].army", {"leaders": [{}, {"army": 0}]}),
        ("leaders", {"leaders": [{"schemes": ["false-prophet"] * 3}, {}]}),
        ("leaders[0].schemes[0]", {"leaders": [{"schemes": ["hidden"]}, {}]}),
        ("first", {"first": 2}),
        ("active", {"active": 3}),
        ("active", {"step": "heaven", "first": 0, "active": 1}),
        ("confusion", {"confusion": "broken-swords"}),
        ("tiles", {"tiles": START + tiles("0,0 hills")}),
        ("tiles", {"tiles": START + tiles("1,0 hills", "1,0 forest")}),
        ("tiles", {"tiles": START + tiles("5,5 hills")}),
        ("tiles", {"tiles": START + tiles("0,2 hills")}),
        ("tiles[5].river", {"tiles": START + tiles("1,0 hills nesw")}),
        ("buildings", {"buildings": [building("0,1", "sawmill")]}),
        ("buildings", {"buildings": [building("1,1", "tower")]}),
        ("buildings", {"buildings": [building("0,1", "tower", 2)]}),
        ("buildings", {"buildings": [building("0,1", "tower"), building("0,1", "farmstead")]}),
        ("walls", {"walls": [{"at": [0, -1], "edge": "n"}]}),
        ("walls", {"walls": [{"at": [0, -2], "edge": "n"}] * 2}),
        ("beacons", {"beacons": [{"at": [0, -4], "bank": "ne"}]}),
        ("beacons", {"beacons": [{"at": [0, 0]}]}),
        ("beacons", {"beacons": [{"at": [0, 1]}, {"at": [0, 1], "bank": "ne"}]}),
        ("hosts", {"hosts": [host("3,3")]}),
        ("hosts", {"hosts": [host("0,1", "angel")]}),
        ("hosts", {"hosts": [host("0,1", bank="se")]}),
        ("hosts", {"hosts": [host("0,1", damage=1)]}),
        ("hosts", {"hosts": [host("0,1", id=3), host("0,1", id=3)]}),
        ("hosts", {"hosts": [host("0,1")], "preset": "v0.5"}),
        ("hosts", {"hosts": [host("1,0")], "tiles": START + tiles("1,0 lake")}),
        ("hosts", {"hosts": [host("0,0")], "babel": [0]}),
        ("dice", {"step": "hits", "dice": [6]}),
        ("dice", {"step": "hits", "dice": [1], "hosts": [host("0,1")]}),
        ("step", {"step": "bonus"}),
        ("step", {"step": "confusion"}),
        ("babel", {"babel": [2]}),
        ("babel", {"babel": [0] * 10}),
        ("stage", {"babel": [0] * 3, "stage": 1}),
        ("dice", {"dice": [3]}),
        ("dice", {"step": "hits", "dice": [6, 6], "hosts": [host("0,1")]}),
        ("step", {"step": "beacon"}),
        ("step", {"step": "wall", "preset": "v0.5"}),
        ("result", {"step": "over"}),
        ("result", {"babel": [0] * 9}),
        ("result", {"result": "won"}),
        ("result", {"result": "lost"}),
    ],
)
def test_an_impossible_scenario_names_the_key(key, scenario):
    with pytest.raises(InputError) as caught:
        new(scenario=scenario)
    assert str(caught.value).startswith(f"scenario: {key}: ")


def test_leaders_set_the_table_size_and_merge_by_seat():
    match = new(scenario={"leaders": [{}, {"wood": 9}, {}, {}]}, bots=["human", "engineer"])
    assert [seat.name for seat in match.seats] == ["Nimrod", "Kubaba", "Sargon", "Puabi"]
    assert (held(match, "wood"), held(match, "food")) == ([2, 9, 2, 2], [1] * 4)
    assert len(new(players=4, scenario={"leaders": [{}, {}]}).seats) == 2


def test_new_hosts_are_numbered_after_a_scenarios():
    lit = [{"at": [0, -4]}]
    match = position("heaven", round=3, beacons=lit, hosts=[host("0,-3", id=7), host("0,-3", id=2)])
    play(match, "heaven")
    assert [one["id"] for one in match.state()["hosts"]] == [2, 7, 8]


@pytest.mark.parametrize(
    ("component", "change"),
    [
        ("progress", {"shared": True}),
        ("progress", {"over": True}),
        ("turn", {"under_way": False}),
        ("turn", {"drawn": {"terrain": "hills"}}),
        ("round", {"first": 3}),
        ("round", {"taken": {"pass": 1}}),
        ("babel", {"reach": 1}),
        ("babel", {"hosts_sent": 0}),
        ("leader", {"seat": 1}),
        ("leader", {"goods": {"wood": 1}}),
        ("hand", {"cards": ["hidden"]}),
        ("scheme-deck", {"pile": []}),
        ("confusion-deck", {"discards": ["lost-ledgers"]}),
        ("host", {"misled": True}),
        ("host", {"fixed_defence": 1}),
        ("host", {"steered": [[[0, -3], "ne"]]}),
        ("position", {"at": [7, 7]}),
        *((name, None) for name in ("turn", "hand", "babel", "position", "scheme-deck")),
    ],
)
def test_an_impossible_save_is_refused(component, change):
    save = msgspec.json.decode(encode_save(save_of(position("action", hosts=[host("0,-4")]))))
    entity = next(one for one in save["snapshot"]["entities"] if component in one)
    if change:
        entity[component] |= change
    else:
        del entity[component]
    with pytest.raises(InputError) as caught:
        load_save(ruleset(), decode_save(msgspec.json.encode(save).decode()))
    assert "failed while" not in str(caught.value)


@pytest.mark.parametrize(
    "values",
    [
        {"terrain": {"forest": {"rivers": {"tee": 99}}}},
        {"terrain": {name: {"weight": 0} for name in (*api.PAYS.keys(), "desert")}},
        {"hosts": {"ophanim": {"faces": [0, 0, 0]}}},
        {"start": {"army": 9}},
        {"tables": {"two": {"cadence": [[], [1], [1]]}}},
    ],
)
def test_rule_values_that_could_not_be_played_are_refused(values):
    with pytest.raises(InputError, match=next(iter(values))):
        new(values=values)


@pytest.mark.parametrize(("name", "seats"), [("the-last-ascent", 3), ("after-the-fall", 2)])
def test_the_shipped_scenarios_open(name, seats):
    assert len(start("babel", scenario=name).seats) == seats


def test_the_text_board():
    match = position("action", buildings=[building("0,1", "tower", 1)], hosts=[host("0,-2")])
    lines = [" ".join(line.split()) for line in match.ruleset.text(match.world).splitlines()]
    assert {"1 . fa|T1 .", "0 . BABEL .", "-2 . de|! ."} <= set(lines)
    assert "Ophanim 1 at 0,-2 nw: Defence 4, 1 hit to kill, strikes in 2 rounds" in lines


def test_the_rules_screen_follows_the_rules_in_force():
    def entries(**options):
        world = new(**options).world
        return {e.title: e.text for c in ruleset().rulebook[0](world) for e in c.entries}

    assert "18 pieces" in entries(players=4)["The aim"]
    assert "Costs 7 wood" in entries(values={"costs": {"sawmill": {"wood": 7}}})["Sawmill"]
    assert not {"Wall", "Seraph"} & entries(preset="v0.5").keys()
    assert not {"Warded", "Babel's river"} & entries(preset="v0.1").keys()


@pytest.mark.parametrize(("earlier", "earned"), [(14, True), (16, False)])
def test_no_stone_lost_counts_every_piece_ever_built(earlier, earned):
    match = position("action", babel=[1] * 8)
    api.leader(match.world, 1).prestige_by_source["babel"] = earlier + 9
    (achievement,) = (one for one in ruleset().achievements if one.id == "no-stone-lost")
    assert achievement.earned(match.world, play(match, "babel")[-1]) == earned


def test_legality_previews_and_play_all_follow_a_wrapped_rule():
    def register(plugin):
        plugin.wrap(api.cost, lambda _rule, _world, _action: {})
        plugin.wrap(api.speed, lambda rule, world, one: 2 * rule(world, one))
        plugin.wrap(api.defence, lambda rule, world, one: rule(world, one) + 9)
        plugin.wrap(api.payout, lambda *_: api.Payout("metal", (api.Share(1, 5, "placing"),)))

    modded = assemble(*ruleset().sources, Source("generous", register=register))
    scenario = {"first": 0, "drawn": {"terrain": "desert"}, "hosts": [host("0,-4")]}
    match = new_match(modded, scenario=scenario)
    (invader,) = api.hosts(match.world)
    assert api.rounds_to_strike(match.world, invader) == 2
    assert api.hit_chance(match.world, invader) == 1 / 6
    assert api.preview(match.world, (1, 0)).payout.to(1) == 5
    play(match, "place 1,0", "babel")
    assert held(match, "metal") == [0, 5]


@pytest.mark.full
def test_it_conforms():
    assert_conforms("babel")


def test_a_mod_can_add_an_action_and_a_kind_of_host():
    class Pray(api.Action, frozen=True):
        form = "pray"

    def pray(world, _command):
        api.take(world, "pray")
        api.award(world, world.progress.active, 5, "piety")
        api.summon(world, "cherub", ((0, -4), "nw"))

    def register(plugin):
        plugin.commands(Pray)
        plugin.system("pray", pray, on=Pray)
        plugin.system("end-prayer", api.end_action, on=Pray)

    modded = assemble(*ruleset().sources, Source("devout", register=register))
    cherub = {"hosts": {"cherub": {"moves": 4, "hits": 1, "faces": [0, 0, 1]}}}
    match = new_match(modded, values=cherub, scenario={"first": 0, "step": "action"})
    assert "pray" in legal(match)
    assert "Nimrod earns 5 Prestige for piety." in told(match, play(match, "pray"))
    assert api.rounds_to_strike(match.world, api.hosts(match.world)[0]) == 1
    assert match.state()["active"] == 1


@pytest.mark.parametrize(
    ("scenario", "advice"),
    [
        ({"tiles": START[:1]}, "give that tile, or list the beacons"),
        ({"confusion": "broken-swords"}, "broken-swords is not in the deck at stage 1"),
        ({"step": "hits", "dice": [6, 5], "hosts": [host("0,1")]}, "Leader's army is 1"),
    ],
)
def test_a_clash_with_a_key_that_was_left_out_names_that_key(scenario, advice):
    with pytest.raises(InputError, match=advice):
        new(scenario=scenario)
