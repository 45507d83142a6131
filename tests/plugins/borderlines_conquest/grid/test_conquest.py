import ast
from pathlib import Path

import pytest

import plugins.borderlines_conquest
from ecs import InputError, let_bots_play
from game.testing import play, start

RICH = {"gold": 900, "food": 900, "iron": 900}
FROSTMERE_IS_RED = [{"name": "Frostmere", "owner": "enemy"}]


def war(seed=1, bots=(), preset=None, **scenario):
    mods = ["borderlines-conquest"]
    return start("borderlines", seed=seed, mods=mods, bots=bots, preset=preset, scenario=scenario)


def under_attack(**scenario):
    """25 red march on Brine Coast, whose defence is 10."""
    march = ["Frostmere", "Brine Coast"]
    return war(red_host=25, red_march=march, territories=FROSTMERE_IS_RED, **scenario)


def owner(match, name):
    return next(land["owner"] for land in match.state()["territories"] if land["name"] == name)


def test_defence_counts_people_terrain_works_and_the_red_host():
    match = war(red_host=11, territories=[{"name": "Brine Coast", "forts": 2}])
    defence = match.state()["defence"]
    assert defence["Alder Reach"] == 9 + 2
    assert defence["Brine Coast"] == 10 + 2 * 14
    assert (defence["Ironwood"], defence["Dawnmarch"]) == (4 + 4, 5 + 8)
    assert defence["Larkspur"] == 8 + 5


def test_people_pay_tax_and_high_ground_yields_iron():
    match = war(territories=[{"name": "Dawnmarch", "owner": "player"}])
    income = match.state()["income"]
    assert (income["gold"], income["iron"]) == (10 + 6 + (9 + 10 + 5) // 2, 1 + 3)


def test_people_limit_buildings_and_barracks_raise_the_levy():
    match = war(**RICH)
    play(match, "recruit", "build barracks", "recruit")
    assert match.state()["army"] == 18 + 8 + 12
    assert match.play("build farm").error == "Alder Reach has too few people for another building."
    assert "cannot be changed" in match.play("terrain Alder Reach").error


def test_expansion_takes_the_weakest_neighbour_for_its_defence():
    match = war(selected="Brine Coast")
    play(match, "expand")
    assert (owner(match, "Frostmere"), match.state()["army"]) == ("player", 18 - 7)


def test_selecting_a_border_land_aims_at_it():
    match = war()
    play(match, "select Cinder Vale")
    assert (match.state()["selected"], match.state()["aim"]) == ("Brine Coast", "Cinder Vale")
    play(match, "expand")
    assert (owner(match, "Cinder Vale"), match.state()["army"]) == ("player", 18 - 9)
    play(match, "select Larkspur")
    assert (match.state()["selected"], match.state()["aim"]) == ("Larkspur", None)


@pytest.mark.parametrize(
    ("army", "orders", "outlook", "holder", "army_left"),
    [
        (15, [], "holding it will cost 15 army", "player", 0),
        (14, [], "it will fall", "enemy", 14),
        (14, ["build fort"], "holding it will cost 1 army", "player", 13),
        (14, ["build fort", "build fort"], "it will hold", "player", 14),
    ],
)
def test_the_march_goes_as_foretold(army, orders, outlook, holder, army_left):
    match = under_attack(army=army, routes=[["Alder Reach", "Brine Coast"]], **RICH)
    play(match, "select Brine Coast", *orders)
    assert match.ruleset.text(match.world).endswith(f"{outlook}.")
    play(match, "end")
    assert (owner(match, "Brine Coast"), match.state()["army"]) == (holder, army_left)
    assert len(match.state()["routes"]) == (holder == "player")


def test_taking_the_camp_scatters_the_march():
    match = under_attack(army=19)
    play(match, "select Frostmere", "expand")
    assert [match.state()[key] for key in ("army", "red_host", "red_march")] == [0, 12, None]


def test_hunger_thins_the_army():
    match = war(army=100, food=0)
    play(match, "end")
    assert (match.state()["army"], match.state()["food"]) == (75, 0)


def test_an_impossible_march_is_refused():
    with pytest.raises(InputError, match="red_march: it goes from a red land"):
        war(red_march=["Larkspur", "Alder Reach"])


@pytest.mark.parametrize("preset", ["skirmish", "war", "onslaught"])
def test_a_passive_player_loses_and_every_loss_was_foretold(preset, soak):
    for seed in range(soak(2, 30)):
        match = war(seed, preset=preset)
        while match.legal():
            before = match.state()
            assert before["turn"] < 40
            taken = [e.territory for e in play(match, "end") if type(e).__name__ == "LandTaken"]
            assert taken in ([], (before["red_march"] or [])[1:])
        assert (match.state()["result"], owner(match, "Alder Reach")) == ("lost", "enemy")


def test_the_marshal_wins_some_and_loses_some(soak):
    results = set()
    for seed in range(soak(12, 100)):
        match = war(seed, bots=["marshal"])
        let_bots_play(match)
        results.add(match.state()["result"])
    assert results == {"won", "lost"}


def test_plain_borderlines_is_untouched():
    war()
    match = start("borderlines")
    play(match, "expand")
    assert (match.state()["gold"], match.state()["army"]) == (55, 10)
    assert "red_host" not in match.state()


def test_it_uses_the_public_api_alone():
    imported = {
        node.module
        for file in Path(plugins.borderlines_conquest.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("ecs", "game", "plugins"))
    }
    outside = {name for name in imported if not name.startswith("plugins.borderlines_conquest")}
    assert outside <= {"ecs", "game.toolkit", "plugins.borderlines", "plugins.borderlines.api"}
