"""Which button is which, and when a pad is listened to."""

import pytest
from pyglet.input import controller_db
from pyglet.input.base import AbsoluteAxis, Button, Controller, Device

from game.controls.actions import Action
from game.desktop import pad_layouts
from game.desktop.pad_layouts import find_layout
from game.desktop.systems.linux_gamepads import guess_layout

SERIES_USB = "030000005e040000120b000009050000"
SERIES_BLUETOOTH = "050000005e040000130b000013050000"
DUALSENSE = "030000004c050000e60c000011810000"
SWITCH_PRO = "030000007e0500000920000011810000"
STEAM = "03000000de280000ff11000001000000"
FACE = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137]


class KernelPad(Device):
    """Controls by the event codes that a Linux driver gives them."""

    def __init__(self, guid, buttons, axes):
        super().__init__(None, "Pad")
        self.guid = guid
        self.controls = {code: Button(None) for code in buttons}
        self.controls |= {code: AbsoluteAxis(None, 0, 255) for code in axes}
        for code, control in self.controls.items():
            control.event_code = code
        self.controller = Controller(self, guess_layout(self))

    def get_controls(self):
        return list(self.controls.values())

    def get_guid(self):
        return self.guid


@pytest.fixture
def plug(ui):
    def plug(*description):
        pad = KernelPad(*description)
        ui.window.gamepads.on_connect(pad.controller)
        return pad

    return plug


@pytest.mark.parametrize(
    ("guid", "left_button"), [(SERIES_USB, 0x133), (STEAM, 0x133), (DUALSENSE, 0x134)]
)
def test_the_left_face_button_is_x_whatever_the_driver_calls_it(guid, left_button):
    pad = KernelPad(guid, FACE, range(6))
    pad.controls[left_button].value = 1
    assert (pad.controller.x, pad.controller.y) == (True, False)


def test_an_xbox_pad_over_bluetooth_has_its_stick_and_triggers():
    pad = KernelPad(SERIES_BLUETOOTH, FACE, [0, 1, 2, 5, 9, 10])
    pad.controls[2].value = pad.controls[9].value = 255
    controller = pad.controller
    assert (controller.rightx, controller.righttrigger, controller.lefttrigger) == (1, 1, 0)


def test_each_of_steams_lines_is_for_its_own_pad(monkeypatch):
    lines = f"{STEAM},Steam,a:b0,platform:Linux,\n0300abcd{DUALSENSE[8:]},Other,a:b7,\n"
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", lines)
    monkeypatch.setattr(pad_layouts, "mapping_list", [lines, *controller_db.mapping_list])
    assert [find_layout(guid)["a"].index for guid in (STEAM, DUALSENSE)] == [0, 7]


def test_a_pad_that_steam_stands_in_for_is_left_alone(ui, plug, monkeypatch):
    monkeypatch.setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x045e/0x028e,0x054C/0x0CE6")
    pads = [plug(guid, FACE, ()).controller for guid in (DUALSENSE, STEAM)]
    assert [pad in ui.window.gamepads.connected for pad in pads] == [False, True]


def test_a_model_is_known_on_any_cable_and_by_its_forerunner(monkeypatch):
    listed = [
        "050000004c050000e60c000000010000,P,a:b1,",
        "030000005e040000200b000011050000,X,a:b2,",
    ]
    monkeypatch.setattr(pad_layouts, "mapping_list", listed)
    assert [find_layout(guid)["a"].index for guid in (DUALSENSE, SERIES_BLUETOOTH)] == [1, 2]
    assert find_layout(DUALSENSE, exact=True) is find_layout(SWITCH_PRO) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_players_own_list_comes_before_pyglets(home, encoding):
    lines = [
        f" {DUALSENSE.upper()}, For a Mac, a:b1, platform:Mac OS X,",
        "# A comment, and then a line with a slip.",
        f"{DUALSENSE},Broken,a:bx,",
        f"{DUALSENSE.upper()} , Mine, A:B9, platform: Linux",
    ]
    home.mkdir()
    (home / "gamecontrollerdb.txt").write_bytes("\r\n".join(lines).encode(encoding))
    assert find_layout(DUALSENSE)["a"].index == 9


def test_triggers_that_are_buttons_zoom_and_prompts_follow_the_pad(ui, plug):
    ui.play("siege")
    pad, zoom = plug(SWITCH_PRO, [*FACE, 0x138, 0x139], range(2)), ui.screen.camera.zoom
    pad.controls[0x139].value = 1
    ui.app.update(0.1)
    pad.controls[0x139].value = 0
    ui.settle()
    assert ui.screen.camera.zoom == pytest.approx(zoom * 4**0.1)
    assert ui.app.devices.prompt(Action.CONFIRM) == "B"
    ui.gamepad.tap("guide")
    assert ui.app.devices.prompt(Action.CONFIRM) == "A"


def test_a_pad_rests_while_another_window_has_the_focus(ui):
    match = ui.play("borderlines")
    ui.gamepad.pad.axes["rx"].value = 30_000
    ui.window.dispatch_event("on_deactivate")
    ui.gamepad.act(Action.END_TURN)
    assert (len(match), ui.app.router.gamepad.pan) == (0, (0, 0))
    ui.window.dispatch_event("on_activate")
    ui.gamepad.act(Action.END_TURN)
    assert len(match) == 1
