"""Cocoa is a stand-in here. The window, and what closing it does, are real."""

import ctypes
import importlib
import signal
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

COCOA = "pyglet.app.cocoa", "pyglet.input.macos", "pyglet.libs.darwin", "pyglet.window.cocoa"


class MenuItem:
    action, target = "terminate:", None

    def setAction_(self, action):  # noqa: N802
        self.action = action

    def setTarget_(self, target):  # noqa: N802
        self.target = target

    def choose(self):
        getattr(self.target, self.action.replace(":", "_"))(self)


@pytest.fixture
def mac(ui, monkeypatch):
    name, items = "game.desktop.systems.macos", [MenuItem(), MenuItem(), MenuItem()]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(ctypes, "CDLL", MagicMock())
        for module in COCOA:
            patch.setitem(sys.modules, module, MagicMock(get_selector=str))
        macos = importlib.import_module(name)
    del sys.modules[name]
    macos.CocoaAlternateEventLoop = MenuItem
    macos.NSApplication.sharedApplication().mainMenu().itemAtIndex_().submenu.return_value = (
        SimpleNamespace(itemAtIndex_=items.__getitem__, numberOfItems=items.__len__)
    )

    def make_anew(_full_screen):
        """As pyglet does, whose delegate answers the close button so."""
        window._delegate.windowShouldClose_ = None
        window._delegate = SimpleNamespace(
            windowShouldClose_=lambda _sender: ui.window.dispatch_event("on_close")
        )

    window = SimpleNamespace(_delegate=MagicMock(), set_fullscreen=make_anew, close=ui.app.quit)
    make_anew(False)
    system = macos.MacOS()
    system.attach(window)
    return SimpleNamespace(system=system, quit_item=items[-1])


@pytest.mark.parametrize("full_screen", [False, True])
def test_cmd_q_closes_the_window_as_its_button_does(ui, mac, full_screen):
    match = ui.play("borderlines")
    ui.screen.play("end")
    if full_screen:
        mac.system.set_full_screen(True)
    mac.quit_item.choose()
    assert ui.app.quitting
    ui.restart()
    ui.mouse.press("Continue")
    assert ui.match.state() == match.state()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_request_to_stop_closes_the_window_from_its_own_loop(ui, mac, monkeypatch, number):
    handlers, clock = {}, pyglet.clock.Clock()
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(pyglet.app, "run", lambda _pace: handlers[number](number, None))
    monkeypatch.setattr(pyglet.clock, "schedule_once", clock.schedule_once)
    mac.system.run()
    assert not ui.app.quitting
    clock.tick()
    assert ui.app.quitting
