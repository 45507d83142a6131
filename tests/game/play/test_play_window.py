"""What every match gets from the window: bots, hints, replays, input and rest."""

import wave

import pytest
from PIL import ImageChops
from pyglet.window import key

from ecs import let_bots_play
from ecs.formats.saves import save_of
from game.controls.actions import Action
from game.storage.library import list_saves
from game.table.session import Session
from game.testing import start

GAMES = ["borderlines", "siege", "babel"]


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_shown_and_can_be_followed(ui, hands, game):
    match = ui.play(game)
    before = len(match)
    hands.press("Hint")
    assert len(match) == before
    hands.press("Do it")
    assert len(match) > before


def test_a_hint_to_the_whole_table_names_nobodys_card(ui):
    hands = [{"schemes": ["common-tongue"]}, {}]
    danger = {
        "step": "confusion",
        "confusion": "stalled-works",
        "stage": 2,
        "first": 0,
        "leaders": hands,
    }
    alone = start("babel", scenario=danger, bots=["human", "merchant"])
    together = start("babel", scenario=danger)
    assert str(next(filter(None, Session(alone).hint()))) == "play common-tongue 0"
    assert str(next(filter(None, Session(together).hint()))) == "continue"


def test_bots_that_reach_the_round_limit_say_so(ui):
    ui.play("borderlines", bots=["steward"], scenario={"turn": 100})
    assert "leave it unfinished" in ui.text()


def test_input_during_the_enemys_move_is_not_lost(ui):
    match = ui.play("siege")
    ui.keyboard.act(Action.END_TURN, settle=False)
    assert ui.screen.session.referee.enemys_turn
    ui.keyboard.act(Action.END_TURN)
    assert match.state()["round"] == 3


@pytest.mark.parametrize("game", GAMES)
def test_when_nothing_moves_nothing_is_redrawn(ui, game):
    ui.play(game)
    ui.wait(0.2)
    assert ui.window.tick(0.02) is False
    assert ui.app.changed() is False


def test_repainting_only_what_changed_gives_the_same_picture_as_repainting_all(ui):
    ui.play("borderlines")
    for name in ("Build farm", "Map studio", "Generate code", "Menu", "Resume", "End turn"):
        ui.mouse.press(name)
    piecemeal = ui.picture()
    ui.window.renderer._sheet.forget()  # The board's atlas would be packed another way.
    ui.app.refresh()
    assert ImageChops.difference(piecemeal, ui.picture()).getbbox() is None


def test_the_replay_viewer(ui, hands):
    played = start("borderlines", bots=["steward"])
    let_bots_play(played)
    ui.go.replay(save_of(played))
    replay = ui.screen.replay
    for name in ("Step forward", "Step forward", "Step back"):
        hands.press(name)
    assert replay.position == 1
    hands.press("Speed")
    hands.press("Play or pause")
    assert replay.match.state() == played.state()
    if hands is ui.mouse:
        hands.press("Position")
    else:
        hands.focus("Position")
        hands.act(Action.LEFT)
    assert 0 < replay.position < replay.length
    position = replay.position
    hands.press("Play on from here")
    assert ui.match.log.lines == played.log.lines[:position]
    assert ui.screen.can_act


def test_a_replay_pauses_and_takes_no_commands(ui):
    played = start("borderlines", bots=["steward"])
    let_bots_play(played)
    ui.go.replay(save_of(played))
    ui.keyboard.act(Action.END_TURN, settle=False)
    ui.wait(1)
    ui.keyboard.act(Action.END_TURN)
    position = ui.screen.replay.position
    ui.mouse.press("End turn")
    assert 0 < position == len(ui.match) < len(played)
    assert list_saves() == []


def test_sticks_have_a_dead_zone_and_repeat_and_unplugging_is_harmless(ui):
    ui.play("siege")
    ui.gamepad.point((0, 0))
    axes, camera = ui.gamepad.pad.axes, ui.screen.camera
    axes["x"].value = 8000
    ui.wait(0.6)
    assert ui.screen.cursor == (0, 0)
    axes["x"].value = 32000
    assert ui.screen.cursor == (1, 0)
    ui.wait(0.7)
    assert ui.screen.cursor[0] > 3
    zoom = camera.zoom
    axes["ry"].value, axes["rz"].value = -32000, 255
    ui.wait(0.3)
    assert camera.y > 1
    assert camera.zoom > zoom
    ui.window.gamepads.on_disconnect(ui.gamepad.pad.controller)
    cursor = ui.screen.cursor
    ui.settle()
    assert ui.screen.cursor == cursor
    assert not ui.app.router.update(0.1)


def test_prompts_follow_the_device_last_used(ui):
    ui.play("borderlines")
    assert "Panel" not in ui.text()
    ui.gamepad.act(Action.RIGHT)
    assert "Y Panel" in ui.text()
    ui.keyboard.act(Action.RIGHT)
    assert "E Panel" in ui.text()


def test_wasd_pans_while_held_and_c_recentres(ui):
    ui.play("siege")
    camera = ui.screen.camera
    home = camera.x
    ui.window.dispatch_event("on_key_press", key.D, 0)
    ui.wait(0.3)
    ui.window.dispatch_event("on_key_release", key.D, 0)
    assert camera.x > home + 2
    ui.keyboard.act(Action.CENTRE)
    assert camera.x == pytest.approx(home)


def test_the_inspector_shows_components_and_timed_systems(ui):
    match = ui.play("borderlines")
    ui.keyboard.act(Action.INSPECT)
    ui.keyboard.act(Action.END_TURN)
    ui.mouse.move(ui.mouse.pixel_of((1, -1)))
    assert "territory: number 5, owner neutral" in ui.text()
    assert "advise-after-build" in ui.text()
    assert match.ruleset.schedule.named("income").seconds > 0


def test_events_make_their_sounds_unless_muted(ui, monkeypatch):
    heard = []
    monkeypatch.setattr("pyglet.media.Player.play", lambda player: heard.append(player.source))
    ui.play("borderlines")
    ui.keyboard.act(Action.END_TURN)
    with wave.open(str(ui.app.sounds["turn"])) as turn:
        assert [sound.get_audio_data(10**7).length for sound in heard] == [
            len(turn.readframes(10**7))
        ]
    ui.app.change_settings(muted=True)
    ui.mouse.press("Build farm")
    assert len(heard) == 1


def test_an_upright_window_keeps_the_panel_under_the_board_for_longer(ui):
    ui.play("borderlines")
    ui.resize(800, 1000)
    assert ui.screen.camera.viewport.width == 800
    ui.resize(800, 600)
    assert ui.screen.camera.viewport.width < 800


def test_the_log_words_what_undo_took_back(ui):
    ui.play("borderlines")
    ui.mouse.press("Expand border")
    ui.mouse.press("Take back")
    assert ui.log[-1] == "Took back: Expand the border into Ember Pass."


def test_a_toast_keeps_clear_of_a_dialog(ui):
    ui.play("borderlines")
    ui.mouse.press("Menu")
    ui.app.toast("Achievement")
    ui.app.lay_out()
    toast = next(m for m in ui.app.marks if getattr(m.look, "text", "") == "Achievement")
    assert toast.rect.x > ui.spot("Resume").rect.right
