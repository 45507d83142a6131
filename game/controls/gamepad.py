"""Gamepads. Any that is connected acts for whoever's turn it is."""

import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import ParamSpec

import pyglet.input
from pyglet.input import Controller
from pyglet.input.base import DeviceException
from pyglet.math import Vec2

from game.controls.actions import DIRECTIONS, Action

P = ParamSpec("P")

# A stick must go further to start a step than to keep it, or it stutters at the boundary.
_STEP_BEGINS, _STEP_ENDS = 0.55, 0.35
_DEAD_ZONE = 0.2


class Gamepads:
    def __init__(
        self,
        on_button: Callable[[str], None],
        on_direction: Callable[[Action | None], None],
        on_stir: Callable[[], None],
    ) -> None:
        self._on_button = self._guarded(on_button)
        self._on_direction = self._guarded(on_direction)
        self._on_stir = self._guarded(on_stir)
        self.connected: list[Controller] = []
        #: Every event is handled inside this, as the window's own events are.
        self.guard: Callable[[], AbstractContextManager[None]] = contextlib.nullcontext
        self._manager: object = None
        self._release_all()

    def search(self) -> None:
        """Open what is plugged in, and watch for more. Some systems have no device list at all."""
        with contextlib.suppress(OSError, AttributeError, ImportError):
            manager = self._manager = pyglet.input.ControllerManager()
            manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    @property
    def zoom(self) -> float:
        return self._triggers.get("righttrigger", 0.0) - self._triggers.get("lefttrigger", 0.0)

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
        self._release_all()
        self._on_direction(None)

    def on_button_press(self, _controller: Controller, button: str) -> None:
        self._on_button(button)

    def on_dpad_motion(self, _controller: Controller, vector: Vec2) -> None:
        self._on_direction(_direction_of(vector) if vector.length() else None)

    def on_stick_motion(self, _controller: Controller, stick: str, vector: Vec2) -> None:
        length = vector.length()
        if stick == "rightstick":
            self.pan = (vector.x, vector.y) if length > _DEAD_ZONE else (0.0, 0.0)
            if length > _DEAD_ZONE:
                self._on_stir()
        elif length > _STEP_BEGINS:
            self._stepping = True
            self._on_direction(_direction_of(vector))
        elif length < _STEP_ENDS and self._stepping:
            self._stepping = False
            self._on_direction(None)

    def on_trigger_motion(self, _controller: Controller, trigger: str, value: float) -> None:
        self._triggers[trigger] = value if value > _DEAD_ZONE else 0.0
        if value > _DEAD_ZONE:
            self._on_stir()

    def _guarded(self, handler: Callable[P, None]) -> Callable[P, None]:
        def handle(*args: P.args, **kwargs: P.kwargs) -> None:
            with self.guard():
                handler(*args, **kwargs)

        return handle

    def _release_all(self) -> None:
        self.pan = 0.0, 0.0
        self._triggers: dict[str, float] = {}
        self._stepping = False


def _direction_of(vector: Vec2) -> Action:
    return max(DIRECTIONS, key=lambda action: vector.dot(Vec2(*DIRECTIONS[action])))
