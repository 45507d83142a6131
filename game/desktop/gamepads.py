"""The gamepads that are plugged in. Any of them acts for whoever's turn it is."""

import contextlib
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager

import pyglet.input
from pyglet.input import Controller
from pyglet.input.base import Button, DeviceException
from pyglet.math import Vec2

from game.desktop.pad_layouts import family_of
from game.desktop.systems.system import System
from game.shell.app import App

_TRIGGERS = "lefttrigger", "righttrigger"


class Gamepads:
    def __init__(
        self, app: App, system: System, guard: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._app, self._system, self._router = app, system, app.router
        #: Every event is handled inside this, as the window's own events are.
        self._guard = guard
        self.connected: list[Controller] = []
        #: pyglet reads the pads even while the player is using them in another program.
        self.resting = False
        self._manager: object = None

    def search(self) -> None:
        """Open what is plugged in, and watch for more. Some systems have no device list at all."""
        warnings.filterwarnings("ignore", "(?s).*Linux gamepad specification")
        with contextlib.suppress(OSError, AttributeError, ImportError):
            self._system.mend_gamepads()
            manager = self._manager = pyglet.input.ControllerManager()
            manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Controller) -> None:
        if controller in self.connected or not self._system.wants_gamepad(_guid(controller)):
            return
        # pyglet reports the first value of every button, and "down is not held" cancels "up".
        for control in controller.device.get_controls():
            if isinstance(control, Button):
                control.value = False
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

    def on_button_press(self, controller: Controller, button: str) -> None:
        devices = self._app.devices
        # A Switch pad's triggers are buttons. They zoom, unless the player has another use for one.
        if button in _TRIGGERS and not (devices.capture or devices.buttons.action_for(button)):
            self.on_trigger_motion(controller, button, 1)
        else:
            self._pass_on(controller, lambda: self._router.button(button))

    def on_button_release(self, controller: Controller, button: str) -> None:
        if button in _TRIGGERS:
            self.on_trigger_motion(controller, button, 0)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self._pass_on(controller, lambda: self._router.gamepad.dpad(vector.x, vector.y))

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        self._pass_on(controller, lambda: self._router.gamepad.stick(stick, vector.x, vector.y))

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        self._pass_on(controller, lambda: self._router.gamepad.trigger(trigger, value))

    def _pass_on(self, controller: Controller, event: Callable[[], None]) -> None:
        if not self.resting:
            with self._guard():
                self._router.gamepad.sender = family_of(_guid(controller))
                event()


def _guid(controller: Controller) -> str:
    return str(controller.device.get_guid())
