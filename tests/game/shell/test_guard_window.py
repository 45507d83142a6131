"""Double presses in the real window, which goes by the time of its own frames."""

import pytest
from pyglet.window import key, mouse


@pytest.mark.parametrize("device", ["mouse", "keyboard", "gamepad"])
def test_end_turn_twice_ends_one_turn(ui, device):
    match = ui.play("borderlines")
    end, back = ui.spot("End turn").rect.centre, ui.gamepad.pad.buttons["back"]
    for seconds, turns in ((0, 1), (0.14, 1), (0.4, 2)):
        ui.app.update(seconds)
        if device == "mouse":
            ui.mouse.send("press", end, mouse.LEFT, 0)
            ui.mouse.send("release", end, mouse.LEFT, 0)
        elif device == "keyboard":
            ui.window.dispatch_event("on_key_press", key.SPACE, 0)
            ui.window.dispatch_event("on_key_release", key.SPACE, 0)
        else:
            back.value = 1
            back.value = 0
        assert match.log.lines == ["end"] * turns
