"""Set-up, tiles, payouts and Babel's river."""

from collections import Counter

import pytest

from game.testing import play
from plugins.babel import api
from plugins.babel.rules.steps import TurnBegins
from tests.plugins.babel.positions import (
    POOR,
    PRESETS,
    START,
    building,
    held,
    host,
    legal,
    new,
    position,
    refusal,
    square,
    tiles,
    told,
)


def test_a_new_game():
    state = new().state()
    assert list(state) == [
        "round", "stage", "step", "first", "active", "confusion", "drawn", "leaders", "tiles",
        "buildings", "walls", "beacons", "hosts", "babel", "reach", "dice", "result", "winners",
        "score",
    ]  # fmt: skip
    fresh = {"food": 1, "wood": 2, "brick": 0, "metal": 0, "army": 1, "prestige": 0, "schemes": []}
    assert state["leaders"] == [fresh] * 2
    assert state["tiles"] == START
    assert state["beacons"] == [{"at": [0, -4], "bank": "nw"}]
    assert (state["round"], state["stage"], state["step"], state["reach"]) == (1, 1, "place", 4)
    assert state["active"] == state["first"]


@pytest.mark.parametrize("preset", PRESETS[1:])
def test_older_presets_have_no_lane(preset):
    state = new(preset=preset).state()
    assert (state["tiles"], state["beacons"], state["reach"]) == (START[:1], [], 1)


def test_any_leader_may_be_first():
    assert {new(seed=seed, players=4).state()["first"] for seed in range(20)} == {0, 1, 2, 3}


def test_the_bag_follows_its_weights():
    world, drawn = new().world, Counter()
    for _ in range(20_000):
        world.run(TurnBegins())
        tile = world.one(api.Turn).drawn
        drawn[tile.terrain, tile.river] += 1 / 200
    wet = {"none": 0.77, "straight": 0.09, "bend": 0.09, "tee": 0.05}
    percent = {
        (t, shape): 24 * share for t in ("farmland", "forest") for shape, share in wet.items()
    }
    percent |= {("hills", "none"): 22, ("desert", "none"): 14}
    percent |= {("mountain", "none"): 14.4, ("mountain", "source"): 1.6}
    assert dict(drawn) == pytest.approx(percent, rel=0.2)


def test_a_dry_tile_goes_beside_a_tile_or_babel_but_not_against_a_river():
    match = position("place", drawn={"terrain": "hills"})
    sides = [f"place {x},{y}" for x in (-1, 1) for y in range(-4, 2)]
    assert legal(match) == sorted([*sides, "place 0,-5"])
    assert "south edge does not match" in refusal(match, "place 0,2")
    assert "share a side" in refusal(match, "place 5,5")
    assert "not empty" in refusal(match, "place 0,0")
    assert "not empty" in refusal(match, "place 0,1")
    assert "no river" in refusal(match, "place 1,0 ns")


@pytest.mark.parametrize(
    ("shape", "at_the_river", "by_babel"),
    [("source", "s", 4), ("straight", "ns", 2), ("bend", "es sw", 4), ("tee", "nes esw nsw", 4)],
)
def test_rivers_turn_freely_and_must_match(shape, at_the_river, by_babel):
    match = position("place", drawn={"terrain": "forest", "river": shape})
    assert api.placements(match.world)[0, 2] == tuple(at_the_river.split())
    assert len(legal(match, "place 1,0 ")) == by_babel
    assert not any("w" in line.split()[2] for line in legal(match, "place 1,1 "))
    assert "Give the edges" in refusal(match, "place 1,0")


def test_edges_may_be_typed_in_any_order():
    match = position("place", drawn={"terrain": "forest", "river": "bend"})
    assert str(match.play("PLACE 0, 2 SE").command) == "place 0,2 es"


# Every open square of this ring needs a river.
RING = tiles(
    "0,1 forest n", "1,1 forest ne", "1,0 forest e", "1,-1 forest es",
    "0,-1 forest s", "-1,-1 forest sw", "-1,0 forest w", "-1,1 forest nw",
)  # fmt: skip


def test_a_tile_that_fits_nowhere_is_logged_and_redrawn():
    match = position("place", tiles=RING, drawn={"terrain": "hills"})
    assert "Nimrod draws hills, which fits nowhere, and draws again." in told(match, match.opening)
    assert match.state()["drawn"]["river"] != "none"


def test_a_modded_bag_in_which_nothing_fits_skips_the_tile():
    only_dry = {name: {"weight": 0} for name in ("farmland", "forest", "mountain")}
    assert position("place", tiles=RING, rules={"terrain": only_dry}).state()["step"] == "action"


@pytest.mark.parametrize(("terrain", "resource"), api.PAYS.items())
def test_a_lone_tile_pays_one(terrain, resource):
    match = position("place", drawn={"terrain": terrain})
    play(match, "place 1,0")
    assert match.state()["leaders"][0] == match.state()["leaders"][1] | {resource: 21}


@pytest.mark.parametrize("terrain", ["desert", "lake"])
def test_barren_tiles_pay_nothing(terrain):
    match = position("place", drawn={"terrain": terrain})
    play(match, "place 1,-1")
    assert match.state()["leaders"][0] == match.state()["leaders"][1]


def woods(*owners, **keys):
    sites = ["1,0", "2,0", "2,1"]
    mills = [building(at, "sawmill", owner) for at, owner in zip(sites, owners, strict=False)]
    forests = [f"{at} forest" for at in sites]
    keys |= {"leaders": [POOR] * 3, "buildings": mills, "drawn": {"terrain": "forest"}}
    return position("place", *forests, **keys)


@pytest.mark.parametrize(
    ("owners", "confusion", "wood"),
    [
        ((1, 2), None, [4, 3, 3]),
        ((1, 2), "lost-ledgers", [1, 3, 3]),
        ((1, 2), "silent-workshops", [3, 0, 0]),
        ((), None, [3, 0, 0]),
        ((), "lost-ledgers", [0, 0, 0]),
        ((0,), None, [3, 0, 0]),
        ((1, 1, 0), None, [4, 3, 0]),
    ],
)
def test_a_forest_beside_two_forests(owners, confusion, wood):
    match = woods(*owners, confusion=confusion)
    promised = api.preview(match.world, (1, 1)).payout
    play(match, "place 1,1")
    assert held(match, "wood") == wood == [promised.to(seat) for seat in range(3)]


def test_the_log_explains_a_payout():
    match = woods(1)
    assert told(match, play(match, "place 1,1")) == [
        "Nimrod places forest at 1,1.",
        "Nimrod gets 3 wood for the tile and the like tiles beside it.",
        "Kubaba gets 3 wood from a harvester in that feature.",
        "Nimrod gets 1 wood more for feeding another's harvester.",
    ]


def test_an_occupied_feature_pays_nobody():
    match = woods(1, 2, hosts=[host("2,0")])
    assert api.occupied_features(match.world) == [api.feature_at(match.world, (2, 1))]
    assert "occupies" in told(match, play(match, "place 1,1"))[-1]
    assert held(match, "wood") == [0, 0, 0]


@pytest.mark.parametrize(("hosts", "food"), [([], [24, 23]), ([host("2,1")], [20, 20])])
def test_a_tile_merges_features_across_a_river(hosts, food):
    more = "-1,1 farmland", "1,0 hills", "2,0 hills", "2,1 farmland"
    farm = [building("-1,1", "farmstead", 1)]
    match = position("place", *more, buildings=farm, hosts=hosts, drawn={"terrain": "farmland"})
    play(match, "place 1,1")
    assert held(match, "food") == food
    assert len(api.feature_at(match.world, (2, 1)).squares) == 4


def river_game(preset, reach, *river):
    keys = {"tiles": tiles("0,1 farmland ns", *river), "preset": preset, "reach": reach}
    return position("place", drawn={"terrain": "forest", "river": "straight"}, **keys)


@pytest.mark.parametrize(
    ("preset", "record", "river", "line", "reach", "prestige"),
    [
        ("v0.5", 1, [], "0,2 ns", 2, 1),
        ("v0.4", 1, [], "0,2 ns", 2, 1),
        ("v0.1", 1, [], "0,2 ns", 2, 0),
        ("v0.6", 4, [], "0,2 ns", 4, 0),
        ("v0.6", 2, [], "0,2 ns", 2, 0),
        ("v0.6", 1, ["1,0 forest ew"], "2,0 ew", 2, 1),
        ("v0.5", 1, ["1,0 forest ew"], "2,0 ew", 1, 0),
        ("v0.6", 1, ["1,0 forest e"], "2,0 ew", 1, 0),
        # Joining a stranded stretch lifts the reach by two, for the same 1 Prestige.
        ("v0.5", 1, ["1,1 hills", "1,2 hills", "1,3 hills", "0,3 forest s"], "0,2 ns", 3, 1),
    ],
)
def test_river_prestige(preset, record, river, line, reach, prestige):
    match = river_game(preset, record, *river)
    at, edges = line.split()
    assert api.preview(match.world, tuple(square(at)), edges).river_prestige == prestige
    play(match, f"place {line}")
    assert (match.state()["reach"], held(match, "prestige")[0]) == (reach, prestige)


def test_reach_is_by_the_shortest_way_and_its_record_never_falls():
    loop = "0,2 forest es", "1,2 forest sw", "1,1 forest ns"
    keys = {"tiles": tiles("0,1 farmland ns", *loop), "reach": 4}
    match = position("place", drawn={"terrain": "forest", "river": "bend"}, **keys)
    play(match, "place 1,0 nw")
    assert match.world.index(api.Water).reach == 3
    assert (match.state()["reach"], held(match, "prestige")[0]) == (4, 0)


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ("-1,0", "1 wood for the tile."),
        ("2,0", "2 wood for the tile and the like tiles beside it."),
    ],
)
def test_the_log_names_like_tiles_only_when_there_are_some(at, words):
    match = position("place", "1,0 forest", drawn={"terrain": "forest"})
    assert told(match, match.play(f"place {at}").events)[-1] == f"Nimrod gets {words}"
