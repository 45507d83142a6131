import pytest
from msgspec.structs import replace

from game.controls.actions import Action
from game.headless import Headless
from game.testing import start
from tests.plugins.borderlines_conquest.small_war import CONQUEST, HER_ROAD, YOURS, war


def continent():
    return war(HER_ROAD | {"Falham": YOURS}, marches=[("Gorham", "Falham", 12)], army=17)


def grid(army):
    scenario = {
        "army": army,
        "red_host": 25,
        "red_march": ["Frostmere", "Brine Coast"],
        "territories": [{"name": "Frostmere", "owner": "enemy"}],
    }
    return start("borderlines", mods=CONQUEST, scenario=scenario)


def words_of_the_scene(shown):
    labels = shown.frame().board.fleeting.labels
    return [item.picture.text.replace("\N{MINUS SIGN}", "-") for item in labels.get(50, [])]


def fought(match, *lines, reduced_motion=False):
    shown = Headless(match)
    shown.app.settings = replace(shown.app.settings, reduced_motion=reduced_motion)
    for line in lines:
        shown.settle()
        assert shown.screen.play(line)
    shown.app.update(0.9)
    return shown


@pytest.mark.parametrize(
    ("position", "lines", "words"),
    [
        (continent, ["attack gorham"], ["17", "-9", "17", "-9", "Taken"]),
        (continent, ["end"], ["12", "-6", "13", "-5", "Held"]),
        (lambda: grid(19), ["end"], ["25", "-25", "25", "-15", "Held"]),
        (lambda: grid(0), ["end"], ["25", "-10", "10", "Taken"]),
        (lambda: grid(40), ["select frostmere", "expand"], ["40", "-19", "19", "Taken"]),
    ],
)
def test_a_battle_shows_both_forces_and_the_losses(position, lines, words):
    assert words_of_the_scene(fought(position(), *lines)) == words


def test_any_input_skips_a_battle_and_reduced_motion_leaves_it_to_the_log():
    shown = fought(continent(), "end")
    shown.act(Action.CANCEL)
    assert words_of_the_scene(shown) == []
    still = fought(continent(), "end", reduced_motion=True)
    assert words_of_the_scene(still) == []
    assert "Falham held, 12 against 13. Ysolde lost 6, and you 5." in still.text()
