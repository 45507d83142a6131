"""Random input of every kind, during animations too, must raise nothing."""

import random

import pytest
from pyglet.window import key, mouse

from game.controls.actions import DEFAULTS, Action
from game.play.board_screen import BoardScreen
from tests.fake_gamepad import BUTTONS

# Xvfb has no window manager to go full screen with.
KEYS = [
    getattr(key, keys[0]) for a, (_, keys, _) in DEFAULTS.items() if a is not Action.FULL_SCREEN
]
SIZES = [(320, 320), (480, 800), (700, 900), (761, 400), (900, 600), (1280, 720)]


class Monkey:
    def __init__(self, ui, seed):
        self.ui, self.dice = ui, random.Random(seed)

    def point(self):
        width, height = self.ui.window.get_size()
        return self.dice.uniform(-5, width + 5), self.dice.uniform(-5, height + 5)

    def click_anywhere(self):
        button = self.dice.choice([mouse.LEFT] * 5 + [mouse.RIGHT, mouse.MIDDLE])
        self.ui.mouse.click(self.point(), button, settle=False)

    def click_something(self):
        """A control or a useful square, which blind clicks would seldom hit."""
        ui = self.ui
        ui.app.lay_out()
        points = [s.visible.centre for s in ui.app.surface.spots.values() if not s.visible.empty]
        if isinstance(ui.screen, BoardScreen) and not ui.dialog and self.dice.random() < 0.5:
            points = [ui.mouse.pixel_of(square) for square in ui.screen.view.targets()] or points
        ui.mouse.click(self.dice.choice(points or [(0, 0)]), settle=False)

    def half_a_gesture(self):
        event, more = self.dice.choice(
            [
                ("press", (mouse.LEFT, 0)),
                ("release", (mouse.LEFT, 0)),
                ("drag", (0, 0, mouse.LEFT, 0)),
                ("motion", (0, 0)),
                ("scroll", (0, self.dice.uniform(-4, 4))),
            ]
        )
        self.ui.mouse.send(event, self.point(), *more)

    def press_key(self):
        self.ui.keyboard.tap(
            self.dice.choice(KEYS), self.dice.choice([0, 0, key.MOD_SHIFT, key.MOD_CTRL])
        )
        self.ui.window.dispatch_event("on_text", self.dice.choice("7é \r語"))

    def use_gamepad(self):
        pad = self.ui.gamepad
        if self.dice.random() < 0.6:
            pad.tap(self.dice.choice(BUTTONS))
        else:
            axis = self.dice.choice(list(pad.pad.axes.values()))
            axis.value = self.dice.choice([0, 0, 0, axis.min, axis.max])

    def replug(self):
        pads, controller = self.ui.window.gamepads, self.ui.gamepad.pad.controller
        self.dice.choice([pads.on_connect, pads.on_connect, pads.on_disconnect])(controller)

    def resize(self):
        self.ui.window.set_size(*self.dice.choice(SIZES))
        self.ui.pump()

    def let_go(self):
        for axis in self.ui.gamepad.pad.axes.values():
            axis.value = 0
        self.ui.app.router.release_all()

    def act(self):
        deeds = {
            self.click_anywhere: 12,
            self.click_something: 30,
            self.half_a_gesture: 15,
            self.press_key: 22,
            self.use_gamepad: 19,
            self.replug: 1.5,
            self.resize: 0.5,
        }
        self.dice.choices(list(deeds), list(deeds.values()))[0]()
        if self.dice.random() < 0.08:
            self.ui.window.tick(0.03)
        else:
            self.ui.app.update(0.03)


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
def test_random_input_raises_nothing(ui, game, soak, monkeypatch):
    monkeypatch.setattr(ui.app, "quit", lambda: None)
    monkeypatch.setattr(ui.window.system, "set_full_screen", lambda _on: None)
    monkeypatch.setattr("game.screens.file_manager._show_in_file_manager", lambda _folder: None)
    monkeypatch.setattr("game.screens.export.Export._start", lambda _screen, _arguments: None)
    monkey, commands = Monkey(ui, game), 0
    match = ui.play(game)
    for count in range(1, 20_001):
        if count > soak(250, 20_000) and commands + len(match):
            break
        monkey.act()
        # It would otherwise spend most of its time lost in the menus.
        if count % 40 == 0 and not hasattr(ui.screen, "autosave"):
            ui.app.change_settings(keys={}, buttons={})
            monkey.let_go()
            commands += len(match)
            match = ui.play(game, seed=count)
    assert commands + len(match) > 0
