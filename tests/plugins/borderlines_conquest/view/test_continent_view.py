import pytest

from ecs import let_bots_play
from game.cli.edit import draft_for
from game.headless import Headless
from game.launch import MatchOptions, reseated
from plugins.borderlines_conquest.continent.bots import TEMPERS, take_turn
from plugins.borderlines_conquest.continent.components import Map
from tests.plugins.borderlines_conquest.small_war import CONQUEST, HER_ROAD, YOURS, dealt, land, war

FRONT = {"lands": HER_ROAD | {"Falham": YOURS}, "marches": [("Gorham", "Falham", 12)]}


def square(match, name):
    return match.world.index(Map).square(land(match, name))


def test_a_land_is_chosen_on_the_map_and_its_card_says_what_will_happen():
    match = war(**FRONT, army=4)
    shown = Headless(match)
    assert "Ysolde marches on Falham 12 3 It will fall: you are 6 short." in shown.text()
    assert not any(word in shown.text() for word in ("Food", "Iron", "Map studio"))
    shown.choose(square(match, "Falham"))
    shown.press("Fort")
    assert "It holds, with 4 from home." in shown.text()
    shown.choose(square(match, "Halmere"))
    assert "Attack 3 2 will die" in shown.text()
    shown.choose(square(match, "Halmere"))
    assert land(match, "Halmere").owner == "player"


def test_neither_a_second_press_nor_a_fatal_one_ends_a_turn_unasked():
    shown = Headless(match := war())
    shown.press("End turn")
    shown.press("End turn")
    assert (match.state()["turn"], "End this turn too?" in shown.text()) == (2, True)

    siege = HER_ROAD | {"Falham": {"owner": "builder"}}
    shown = Headless(match := war(siege, marches=[("Falham", "Greymere", 12)], army=0))
    shown.press("End turn")
    assert match.state()["result"] is None
    shown.press("End turn anyway")
    assert match.state()["result"] == "lost"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_arrows_reach_every_land(seed):
    match = dealt(seed)
    view, hearts = Headless(match).screen.view, match.world.index(Map).atlas.hearts
    reached = [view.targets()[0]]
    for here in reached:
        steps = {view.step(here, *way) for way in ((1, 0), (0, 1), (-1, 0), (0, -1))}
        reached += steps - set(reached)
    assert set(reached) == set(hearts)


@pytest.mark.parametrize("turns", [2, pytest.param(60, marks=pytest.mark.full)])
def test_a_war_is_fought_by_each_device(ui, hands, turns):
    match = ui.play("borderlines", mods=CONQUEST, scenario={"continent": 20})
    view = ui.screen.view
    while not match.world.progress.over and match.world.progress.round <= turns:
        command = next(take_turn(TEMPERS["marshal"], match.view(0), None))
        if view.control_for(command) is None:
            hands.choose(*view.squares_of(command))
        hands.press(view.control_for(command))
        if ui.dialog in ("End this turn too?", "Your capital will fall"):
            hands.press("End turn anyway")
        assert match.outcomes[-1].command == command
    assert turns == 2 or ui.dialog == "The continent is yours"


@pytest.mark.parametrize("size", [(480, 800), (760, 600), (1280, 720)])
def test_the_layout_holds_on_the_largest_map(ui, size):
    match = dealt(3, bots=["marshal"])
    let_bots_play(match, 5)
    ui.go.play(match := reseated(match, ["human"]))
    ui.resize(*size)
    chart = match.world.index(Map)
    for chosen in (each for each in chart.lands if each.crown):
        ui.mouse.choose(chart.square(chosen))
        ui.assert_tidy()
    assert len(chart.lands) == 30


def test_the_editor_changes_maps_and_paints_a_continent(ui):
    draft = draft_for(ui.catalog, MatchOptions("borderlines", mods=CONQUEST))
    ui.go.edit(draft)
    ui.screen.put(("territories",), None)
    ui.screen.put(("continent",), 20)
    ui.settle()
    ui.mouse.press("Building: Fort")
    ui.mouse.choose(square(draft.preview, "Greymere"))
    assert land(draft.preview, "Greymere").building == "fort"
    ui.screen.put(("lands",), None)
    ui.screen.put(("continent",), None)
    ui.settle()
    assert type(ui.screen.view).__name__ == "BorderlinesView"


@pytest.mark.parametrize(("size", "numbers"), [((360, 640), ["12"]), ((1280, 720), ["12", "7"])])
def test_on_a_small_map_only_a_march_on_you_has_a_number(size, numbers):
    marches = [*FRONT["marches"], ("Elmton", "Thornwick", 7)]
    match = war(FRONT["lands"], {"army": 19}, marches)
    labels = Headless(match, size).frame().board.fleeting.labels
    assert sorted(label.picture.text for row in labels.values() for label in row) == numbers


def test_a_defeat_says_how_it_came():
    siege = HER_ROAD | {"Falham": {"owner": "builder"}}
    stormed = war(siege, marches=[("Falham", "Greymere", 12)], army=0)
    stormed.play("end")
    assert Headless(stormed).screen.view.headline() == "Your capital has fallen"

    crowned = war(HER_ROAD | {name: {"owner": "builder"} for name in ("Crowham", "Linton")})
    while not crowned.world.progress.over:
        crowned.play("end")
    assert Headless(crowned).screen.view.headline() == "Ysolde holds the crowns"
