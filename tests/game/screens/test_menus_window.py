"""The screens around a match, through the real window."""

import errno
import os

import pytest
from pyglet.window import key

from game.controls.actions import DIRECTIONS, Action
from game.storage.library import list_saves
from game.storage.records import load_records
from game.storage.settings import load_settings
from game.table.session import Session
from game.ui.marks import Art

GAMES = {"borderlines": "Borderlines", "siege": "Endless Siege", "babel": "BABEL"}


SAVES = "Saves and replay"


def open_saves(ui, hands):
    hands.press("Menu") if hands is ui.mouse else hands.act(Action.PAUSE)
    hands.press(SAVES)


def test_every_game_has_a_card_with_its_own_picture(ui):
    ui.app.lay_out()
    pictures = {m.look.file.parent.name for m in ui.app.marks if isinstance(m.look, Art)}
    assert pictures >= set(GAMES)
    assert all(ui.spot(title) for title in GAMES.values())
    assert "Continue" not in ui.text()


def test_setting_up_a_table(ui, hands):
    hands.press("BABEL")
    hands.press("Advanced")
    hands.fill("Name 1", "Ada")
    hands.press("Colour 1")
    hands.press("Preset: v0.5")
    hands.press("Seraphs")
    players = [seat.player for seat in ui.screen.choices.seats]
    hands.press("Player 2")
    hands.fill("Seed", "42")
    hands.press("Start")
    match = ui.match
    colours = list(match.ruleset.table.colours)
    assert (match.seats[0].name, match.seats[0].colour) == ("Ada", colours[len(players)])
    assert (match.seats[0].player, match.seats[1].player != players[1]) == ("human", True)
    assert (match.setup.preset, match.world.seed) == ("v0.5", 42)
    assert (match.setup.values["seraphs"], match.setup.values["walls"]) == (True, False)


def test_a_seed_that_is_no_number_is_explained(ui):
    ui.keyboard.press("Borderlines")
    ui.keyboard.press("Advanced")
    ui.keyboard.fill("Seed", "soon")
    ui.keyboard.press("Start")
    assert "A seed is a whole number" in ui.text()


@pytest.mark.parametrize("game", GAMES)
def test_each_game_offers_two_scenarios_that_start(ui, game):
    states = []
    for presses in range(3):
        ui.go.new_game(game)
        ui.mouse.press("Advanced")
        ui.keyboard.fill("Seed", "1")
        for _ in range(presses):
            ui.mouse.press("Scenario")
        ui.mouse.press("Start")
        states.append(str(ui.match.state()))
    assert len(set(states)) == 3


def test_continue_opens_the_last_match_and_a_new_game_overwrites_none(ui):
    ui.play("borderlines")
    ui.mouse.press("End turn")
    second = ui.play("borderlines", seed=2)
    ui.mouse.press("Expand border")
    ui.restart()
    assert len(list_saves()) == 2
    ui.mouse.press("Continue")
    assert ui.match.state() == second.state()
    assert "Borders expanded into Ember Pass." in ui.log
    ui.mouse.press("Take back")
    assert ui.match.state()["gold"] == 125


def test_continue_falls_back_past_a_damaged_autosave_and_says_so(ui):
    ui.play("borderlines")
    for _ in range(2):
        ui.mouse.press("End turn")
        ui.screen.table.flush()
    ui.app.quit()
    list_saves()[0].path.write_text('{"format": 1, "rules')
    ui.restart()
    ui.mouse.press("Continue")
    assert ui.dialog == "An earlier save was opened"
    assert ui.match.state()["turn"] == 2


def test_saving_under_a_name_and_loading_it(ui, hands):
    ui.play("borderlines")
    hands.press("End turn")
    open_saves(ui, hands)
    hands.press("Save")
    hands.fill("Name", "My war")
    hands.press("Save")
    hands.press("End turn")
    open_saves(ui, hands)
    hands.press("Load")
    assert [entry.auto for entry in list_saves()] == [True, False]
    assert "My war" in ui.text()
    hands.press("Load #2")
    assert ui.match.state()["turn"] == 2


def test_replacing_and_deleting_a_save_ask_first(ui):
    ui.play("borderlines")
    for _ in range(2):
        for name in ("Menu", SAVES, "Save", "Save"):
            ui.mouse.press(name)
    assert ui.dialog == "Replace it?"
    for name in ("Replace", "Menu", SAVES, "Load", "Delete", "Keep it"):
        ui.mouse.press(name)
    assert len(list_saves()) == 2
    ui.mouse.press("Delete")
    ui.mouse.press("Delete")
    assert len(list_saves()) == 1


def test_a_full_disk_gives_a_message_and_play_goes_on(ui, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    match = ui.play("borderlines")
    monkeypatch.setattr(os, "fsync", full)
    ui.mouse.press("End turn")
    ui.screen.table.flush()
    ui.settle()
    assert "No space left" in ui.text()
    for name in ("Menu", SAVES, "Save", "Save"):
        ui.mouse.press(name)
    assert ui.dialog == "Not saved"
    ui.mouse.press("OK")
    ui.mouse.press("End turn")
    assert match.state()["turn"] == 3


def test_settings_persist(ui, hands):
    hands.press("Settings")
    for name in (
        "Interface scale",
        "Animation speed",
        "Reduced motion",
        "Colour-blind palette",
        "Mute",
    ):
        hands.press(name)
    ui.restart()
    now = ui.app.settings
    assert (now.interface_scale, now.animation_speed) == (1.15, 1.5)
    assert (now.reduced_motion, now.colour_blind, now.muted) == (True, True, True)
    assert ui.app.theme.good != ui.screen.theme.good


def test_the_volume_slides_and_steps(ui):
    ui.mouse.press("Settings")
    ui.mouse.press("Effects")
    assert load_settings()[0].volume == 0.5
    ui.gamepad.act(Action.LEFT)
    assert load_settings()[0].volume == 0.4
    ui.mouse.press("Music")
    assert (load_settings()[0].music_volume, load_settings()[0].volume) == (0.5, 0.4)


def test_a_rebound_key_or_button_trades_places_with_its_old_owner(ui):
    ui.mouse.press("Settings")
    ui.mouse.press("End turn: keyboard")
    ui.keyboard.tap(key.H)
    ui.mouse.press("End turn: gamepad")
    ui.gamepad.tap("x")
    assert load_settings()[0].keys == {"end-turn": ["H"], "hint": ["SPACE"]}
    ui.restart()
    match = ui.play("borderlines")
    ui.keyboard.tap(key.H)
    ui.gamepad.tap("x")
    assert match.state()["turn"] == 3


def test_a_finished_game_is_recorded_with_its_achievements(ui):
    match = ui.play("borderlines")
    while not match.state()["result"]:
        ui.screen.play(next(Session(match.fork()).hint()))
    assert "Achievement" in ui.text()
    ui.settle()
    assert "Retry this seed" in ui.text()
    records = load_records()[0]
    assert [game.score for game in records.games] == [match.state()["score"]]
    assert "borderlines/united" in records.achievements
    ui.mouse.press("Main menu")
    assert f"Best score {match.state()['score']:,}" in ui.text()
    ui.mouse.press("Statistics")
    assert "Score, game by game" in ui.text()
    ui.assert_tidy()


def test_a_scenario_earns_no_achievement(ui):
    ui.play("borderlines", scenario={"territories": [{"name": "Ember Pass", "owner": "enemy"}]})
    ui.mouse.press("Expand border")
    assert load_records()[0].achievements == {}


def test_the_rules_screen_shows_the_rules_in_force(ui):
    ui.play("borderlines", settings=["costs.farm.gold=37"])
    ui.keyboard.act(Action.RULES)
    assert "Costs 37 gold, 5 food" in ui.text()


def test_the_tutorial_waits_for_each_deed_and_can_be_skipped(ui, hands):
    hands.press("Borderlines")
    hands.press("Classic")
    hands.press("Tutorial")
    hands.press("Next lesson")
    hands.press("End turn")
    assert "Tutorial 2 of" in ui.text()
    hands.press("Build farm")
    assert "Tutorial 3 of" in ui.text()
    hands.press("Skip tutorial")
    hands.press("Start a real game")
    assert ui.screen.table.notes.plain


def every_page(ui):
    go = ui.go
    for game in GAMES:
        go.new_game(game)
        yield
        ui.mouse.press("Advanced")
        yield
        ui.mouse.press("Rules")
        yield
        go.main_menu()
    ui.play("borderlines")
    ui.mouse.press("Menu")
    yield
    for show in (go.main_menu, go.saves, go.mods, go.settings, go.statistics):
        show()
        yield


@pytest.mark.parametrize("size", [(480, 800), (700, 900), (1280, 720), (2560, 1440)])
@pytest.mark.parametrize("scale", [1.0, 2.0])
def test_every_page_is_tidy(ui, size, scale):
    ui.app.change_settings(interface_scale=scale)
    ui.resize(*size)
    for _ in every_page(ui):
        ui.assert_tidy()


@pytest.mark.parametrize("size", [(480, 800), (1280, 720)])
def test_the_arrows_alone_reach_every_control(ui, size):
    ui.resize(*size)
    for _ in every_page(ui):
        ui.app.lay_out()
        surface = ui.app.surface
        controls = {name for name, spot in surface.spots.items() if spot.focusable}
        reached, queue = set(), [next(name for name in surface.spots if name in controls)]
        while queue and reached != controls:
            if (name := queue.pop()) not in reached:
                reached.add(name)
                queue += filter(
                    None,
                    (surface.neighbour(surface.spots[name], *way) for way in DIRECTIONS.values()),
                )
        assert reached == controls


def test_the_menus_count_in_the_games_own_word_for_a_round(ui):
    ui.play("borderlines")
    ui.mouse.press("End turn")
    ui.go.main_menu()
    assert "Borderlines, turn 2" in ui.text()
    ui.mouse.press("Load")
    assert "turn 2 · " in ui.text()


def test_escape_backs_out_of_rebinding(ui):
    ui.mouse.press("Settings")
    ui.mouse.press("Confirm: keyboard")
    ui.keyboard.act(Action.CANCEL)
    assert (ui.dialog, ui.app.settings.keys) == (None, {})
