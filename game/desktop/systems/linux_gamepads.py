"""Gamepads on Linux, where the order of a pad's buttons depends on its driver."""

import os
from typing import Any

from pyglet.input.base import AbsoluteAxis, Button
from pyglet.input.controller import Relation
from pyglet.input.linux import evdev

from game.desktop.pad_layouts import NINTENDO, SONY, find_layout, model_of

# By the kernel's event codes.
_BUTTONS = {
    0x130: "a",
    0x131: "b",
    0x133: "x",
    0x134: "y",
    **dict(enumerate(("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"), 0x136)),
    **dict(enumerate(("back", "start", "guide", "leftstick", "rightstick"), 0x13A)),
    **dict(enumerate(("dpup", "dpdown", "dpleft", "dpright"), 0x220)),
}
# Two codes have two names each. Sony's and Nintendo's drivers mean north and west, not X and Y.
_BY_COMPASS = {0x133: "y", 0x134: "x"}
_AXES = dict(enumerate(("leftx", "lefty", "lefttrigger", "rightx", "righty", "righttrigger")))
# Over Bluetooth, an Xbox pad's triggers are an accelerator and a brake.
_BRAKE = 10
_WITH_PEDALS = {0: "leftx", 1: "lefty", 2: "rightx", 5: "righty"}
_WITH_PEDALS |= {9: "righttrigger", _BRAKE: "lefttrigger"}
_HAT = {"dpup": 1, "dpright": 2, "dpdown": 4, "dpleft": 8}


def mend() -> None:
    module: Any = evdev
    # Another version of the same model may have another driver, so only an exact match will do.
    module.get_mapping = lambda guid: find_layout(guid, exact=True)
    # pyglet's guess swaps X and Y on Xbox pads, and over Bluetooth takes a stick for the triggers.
    module._detect_controller_mapping = guess_layout


def guess_layout(device: Any) -> dict[str, Any]:
    """For a pad that no list has, from what its driver calls each control."""
    guid = device.get_guid()
    controls = {control.event_code: control for control in device.get_controls()}
    buttons = [code for code, control in controls.items() if isinstance(control, Button)]
    axes = [code for code, control in controls.items() if isinstance(control, AbsoluteAxis)]
    hats = [code for code in axes if controls[code].name in ("hat_x", "hat_y")]
    axes = [code for code in axes if code not in hats]
    button_names = _BUTTONS | (_BY_COMPASS if model_of(guid)[0] in (SONY, NINTENDO) else {})
    axis_names = _WITH_PEDALS if _BRAKE in axes else _AXES
    layout: dict[str, Any] = {"guid": guid, "name": device.name}
    for kind, codes, names in (("button", buttons, button_names), ("axis", axes, axis_names)):
        layout |= {names[code]: Relation(kind, n) for n, code in enumerate(codes) if code in names}
    return layout | {name: Relation("hat0", bit) for name, bit in _HAT.items() if hats}


def steam_stands_in_for(guid: str) -> bool:
    """Steam adds a pad of its own for each of these, so every press would come twice."""
    listed = os.environ.get("SDL_GAMECONTROLLER_IGNORE_DEVICES", "")
    return "0x{:04x}/0x{:04x}".format(*model_of(guid)) in listed.lower()
