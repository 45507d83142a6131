import pytest

from plugins.borderlines.api import NAMES, square_of
from plugins.borderlines_conquest.grid.marshal import marshal
from tests.plugins.borderlines.view.test_borderlines_window import perform

GENERATED = {"mods": ["borderlines-conquest"], "settings": ["map=generated"]}


def test_the_march_is_foretold_and_can_be_scattered_by_mouse(ui):
    scenario = {
        "army": 19,
        "red_host": 25,
        "red_march": ["Frostmere", "Brine Coast"],
        "territories": [{"name": "Frostmere", "owner": "enemy"}],
    }
    match = ui.play("borderlines", mods=["borderlines-conquest"], scenario=scenario)
    assert "Red marches on Brine Coast 25 Defence 10. It will hold, at a cost of 15" in ui.text()
    ui.assert_tidy()
    ui.mouse.choose((1, -1))
    ui.mouse.press("Expand border")
    assert match.state()["red_march"] is None
    assert "It is mustering" in ui.text()
    while not match.world.progress.over:
        ui.mouse.press("End turn")
    assert match.state()["result"] == "lost"


@pytest.mark.parametrize("turns", [2, pytest.param(60, marks=pytest.mark.full)])
def test_a_war_is_fought_by_gamepad_and_no_button_ever_moves(ui, turns):
    match = ui.play("borderlines", seed=3, **GENERATED)

    def places():
        names = ("End turn", "Build fort", "Expand border", "Recruit army")
        top = ui.screen.surface.memory.scrolled.get(ui.spot("End turn").within[0], 0)
        return [ui.spot(name).rect.y + top for name in names]

    at_first = places()
    while not match.state()["result"] and match.state()["turn"] <= turns:
        command = next(marshal(match.view(0), None))
        perform(ui.gamepad, command)
        assert match.outcomes[-1].command == command
        assert match.state()["result"] or places() == at_first
    assert turns == 2 or match.state()["result"] == "won"


def test_buttons_say_what_they_give_and_a_land_explains_its_shield(ui):
    match = ui.play("borderlines", **GENERATED)
    for gain in ("+6 gold, +15 food a turn", "+20 defence here", "+8 army, 1 left this turn"):
        assert gain in ui.text()
    ui.mouse.move(ui.mouse.pixel_of(square_of(NAMES.index(match.state()["frontier"]["citadel"]))))
    ui.wait(1)
    assert "30 citadel + 5 red host" in ui.text()
