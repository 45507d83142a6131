"""A game's page, the pause menu and the end screen, with no display."""

import pytest

from ecs import InputError, let_bots_play
from game.controls.actions import Action
from game.hall.hall import Hall
from game.headless import NoDisplay
from game.launch import from_the_start
from game.mods.catalog import Catalog
from game.play.story import story_of
from game.screens.navigator import Navigator
from game.shell.app import App
from game.storage.records import load_records, unlock
from game.testing import play, start
from game.ui.marks import Words

CONQUEST = "borderlines-conquest"
SPRINT = """
from ecs import Achievement, Option

def register(plugin):
    plugin.options(Option("recruits", "Levy", choices=(8, 20), labels=("Small", "Great")))
    plugin.achievements(Achievement("ran", "Ran", "Finish a sprint.", lambda *_: False))
    plugin.lock("recruits", 20, until="ran")
    plugin.lock("preset", "leg-2", until="ran")
    plugin.suggest(values={"start": {"gold": 7}})
"""


class Menus:
    def __init__(self, catalog=None):
        self.app, hall = App(NoDisplay()), Hall(catalog or Catalog())
        self.app.meanwhile = lambda seconds: hall.update(seconds) is not None
        self.go = Navigator(self.app, hall)
        self.go.main_menu()

    def spots(self):
        self.app.settle()
        return self.app.surface.spots

    def press(self, *keys):
        for key in keys:
            self.app.router.press(self.spots()[key])

    def text(self):
        self.app.settle()
        return " ".join(m.look.text for m in self.app.marks if isinstance(m.look, Words))

    @property
    def match(self):
        return self.app.screen.session.match


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


@pytest.fixture
def sprint(home):
    """A player's own mode of Borderlines, switched on."""
    (folder := home / "mods" / "sprint").mkdir(parents=True)
    (folder / "mod.toml").write_text(
        'id = "sprint"\nname = "Sprint"\nversion = "1"\napi = 2\nkind = "code"\n'
        'needs = ["borderlines"]\nmode = "offered"'
    )
    (folder / "rules.toml").write_text('preset = "leg-1"\n[presets.leg-1]\n[presets.leg-2]')
    (folder / "plugin.py").write_text(SPRINT)
    catalog = Catalog()
    catalog.reload()
    assert [mode.id for mode in catalog.modes_of("borderlines")] == ["borderlines", CONQUEST]
    catalog.set_enabled("sprint", True)
    menus = Menus(catalog)
    yield menus
    menus.app.quit()


def test_one_press_plays_the_suggested_mode_with_its_suggested_values(menus):
    menus.press("Borderlines")
    assert menus.app.surface.memory.focus == "Start"
    assert "Seed" not in menus.spots()
    menus.press("Start")
    assert (menus.match.ruleset.mode.id, menus.match.setup.values["map"]) == (CONQUEST, "continent")


def test_each_mode_has_its_own_tutorial(menus):
    menus.press("Borderlines", "Tutorial")
    assert "Hold four lands with a crown" in menus.text()
    assert menus.app.settings.tutorials_seen == [CONQUEST]
    menus.go.new_game("borderlines")
    menus.press("Classic", "Tutorial")
    assert "The two gold territories" in menus.text()


def test_no_choice_resets_another(menus):
    menus.press("Endless Siege", "Classic", "Preset: Hard", "Fog of war", "Advanced")
    menus.app.screen.choices.seed = "9"
    menus.press("Fairy pieces", "Preset: Easy", "Scenario", "Scenario left", "Start")
    terms = menus.match.setup
    assert (terms.preset, terms.values["fog"], menus.match.world.seed) == ("easy", True, 9)
    assert [mod.id for mod in menus.match.ruleset.mods] == ["siege-fairy"]

    menus.go.new_game("borderlines")
    menus.press("Preset: Onslaught", "Map: Classic", "Classic", "Conquest", "Start")
    assert (menus.match.setup.preset, menus.match.setup.values["map"]) == ("onslaught", "classic")


def test_a_locked_choice_says_what_opens_it_and_the_command_line_opens_any(sprint):
    sprint.press("Borderlines", "Sprint", "Levy: Great", "Preset: Leg 2")
    assert sprint.spots()["Levy: Great"].reason == "To open it: Finish a sprint."
    assert "Tutorial" not in sprint.spots()
    sprint.press("Start")
    terms = sprint.match.setup
    assert (terms.preset, terms.values["recruits"], sprint.match.state()["gold"]) == ("leg-1", 8, 7)
    assert start("borderlines", mods=["sprint"], preset="leg-2").state()["gold"] == 125

    unlock("borderlines", "ran")
    sprint.go.new_game("borderlines", "sprint")
    sprint.press("Levy: Great", "Preset: Leg 2", "Start")
    assert (sprint.match.setup.preset, sprint.match.setup.values["recruits"]) == ("leg-2", 20)


def test_a_mode_that_is_switched_on_stays_out_of_the_others(sprint):
    sprint.press("Borderlines", "Classic", "Start")
    assert sprint.match.ruleset.mods == ()


def test_a_game_cannot_be_a_mode(tmp_path):
    manifest = 'id = "odd"\nversion = "1"\napi = 2\nkind = "ruleset"\nmode = "offered"'
    (tmp_path / "mod.toml").write_text(manifest)
    with pytest.raises(InputError, match="only a mod can be a mode"):
        start(tmp_path)


def won_war():
    options = {"mods": [CONQUEST], "settings": ["map=generated"]}
    match = start("borderlines", seed=3, bots=["marshal"], **options)
    let_bots_play(match)
    assert match.state()["result"] == "won"
    return match


@pytest.fixture
def ending(menus):
    """The last command of a war, played by a person."""
    *earlier, last = won_war().log.lines
    match = start("borderlines", seed=3, mods=[CONQUEST], settings=["map=generated"])
    play(match, *earlier)
    menus.go.play(match, plain=True).play(last)
    return menus


def test_the_story_follows_the_lands_and_ends_at_the_citadel():
    match = won_war()
    story = story_of(match, 0)
    yours, red = story.lines.values()
    assert (yours[0], red[0], yours[-1], red[-1]) == (2, 2, 12, 0)
    assert len(yours) == 1 + match.state()["turn"]
    assert len({moment.kind for moment in story.turning_points}) == 4
    assert "citadel" in story.turning_points[-1].text


def test_a_turning_point_opens_the_replay_there_and_the_ending_comes_back(ending):
    moment = story_of(ending.match, 0).turning_points[1]
    ending.press("Charts", "Turning point 2")
    assert ending.app.screen.replay.position == moment.position
    assert moment.text in [line.text for line in ending.app.screen.session.log]
    ending.press("Close the replay", "Charts")
    assert "Resources spent" in ending.text()
    assert "Action shares" not in ending.text()
    ending.press("Back", "Retry this seed")
    again = start("borderlines", seed=3, mods=[CONQUEST], settings=["map=generated"])
    assert ending.match.state() == again.state()


def test_a_mode_keeps_its_own_best_score_and_achievements(ending):
    score, records = ending.match.state()["score"], load_records()[0]
    assert records.best_score("borderlines", CONQUEST) == score
    assert records.best_score("borderlines") is None
    ending.press("Main menu", "Statistics")
    ending.app.router.wheel((640, 400), -50, control=False)
    assert "Win the war" in ending.text()
    ending.press("Borderlines")
    assert "Finish a game" in ending.text()
    assert "Win the war" not in ending.text()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("borderlines", {"scenario": "two-crowns"}),
        ("siege", {"preset": "hard", "settings": ["fog=true"]}),
        ("babel", {"bots": ["architect"] * 3}),
    ],
)
def test_retrying_brings_back_the_same_start(game, options):
    match = start(game, seed=2**60, **options)
    before, seats = match.state(), match.setup.seats
    if not match.people():
        let_bots_play(match, 2)
    else:
        play(match, "end")
    again = from_the_start(match)
    assert (again.state(), again.setup.seats, len(again)) == (before, seats, 0)


def test_the_pause_menu_never_has_more_than_seven_entries(ending):
    ending.press("Keep playing")
    ending.app.router.act(Action.PAUSE)
    entries = [key for key, spot in ending.spots().items() if spot.press]
    assert (len(entries) <= 7, "Results" in entries) == (True, True)
    ending.press("Editor and tools")
    assert {"Inspector", "Reload mods"} <= set(ending.spots())
    ending.press("Back", "Results")
    assert "Retry this seed" in ending.spots()


@pytest.mark.parametrize(("land", "goal"), [("continent", "Win a cont"), ("classic", "Overrun")])
def test_what_is_still_to_earn_can_be_earned_on_this_map(menus, land, goal):
    menus.go.play(start("borderlines", mods=[CONQUEST], values={"map": land}))
    menus.press("Menu", "Leave", "Give up", "Give up")
    assert f"Still to earn: {goal}" in menus.text()
