"""The gamepads that are plugged in. Any of them acts for whoever's turn it is."""

import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager

import pyglet.input
from pyglet.input import Controller
from pyglet.input.base import DeviceException
from pyglet.math import Vec2

from game.shell.router import Router


class Gamepads:
    def __init__(self, router: Router, guard: Callable[[], AbstractContextManager[None]]) -> None:
        self._router = router
        #: Every event is handled inside this, as the window's own events are.
        self._guard = guard
        self.connected: list[Controller] = []
        self._manager: object = None

    def search(self) -> None:
        """Open what is plugged in, and watch for more. Some systems have no device list at all."""
        with contextlib.suppress(OSError, AttributeError, ImportError):
            manager = self._manager = pyglet.input.ControllerManager()
            manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Controller) -> None:
        if controller in self.connected:
            return
        with contextlib.suppress(DeviceException, OSError):
            controller.open()
        controller.push_handlers(self)
        self.connected.append(controller)

    def on_disconnect(self, controller: Controller) -> None:
        if controller in self.connected:
            self.connected.remove(controller)
            controller.remove_handlers(self)
        with self._guard():
            self._router.gamepad.unplugged()

    def on_button_press(self, _controller: Controller, button: str) -> None:
        with self._guard():
            self._router.button(button)

    def on_dpad_motion(self, _controller: Controller, vector: Vec2) -> None:
        with self._guard():
            self._router.gamepad.dpad(vector.x, vector.y)

    def on_stick_motion(self, _controller: Controller, stick: str, vector: Vec2) -> None:
        with self._guard():
            self._router.gamepad.stick(stick, vector.x, vector.y)

    def on_trigger_motion(self, _controller: Controller, trigger: str, value: float) -> None:
        with self._guard():
            self._router.gamepad.trigger(trigger, value)
