"""A gamepad's sticks, triggers and direction pad, turned into steps, panning and zooming."""

import math
from collections.abc import Callable
from typing import Literal

from game.controls.actions import DIRECTIONS, Action

#: Pads of one family have the same marks on their buttons.
Family = Literal["xbox", "playstation", "switch"]

# A stick must go further to start a step than to keep it, or it stutters at the boundary.
_STEP_BEGINS, _STEP_ENDS = 0.55, 0.35
_DEAD_ZONE = 0.2


class Gamepad:
    """Axes run from -1 to 1, and up is positive."""

    def __init__(
        self, on_direction: Callable[[Action | None], None], on_stir: Callable[[], None]
    ) -> None:
        self._on_direction, self._on_stir = on_direction, on_stir
        #: The kind of pad that the input now being given comes from.
        self.sender: Family = "xbox"
        self.pan = 0.0, 0.0
        self._triggers: dict[str, float] = {}
        self._stepping = False

    @property
    def zoom(self) -> float:
        return self._triggers.get("righttrigger", 0.0) - self._triggers.get("lefttrigger", 0.0)

    def dpad(self, x: float, y: float) -> None:
        self._on_direction(_direction_of(x, y) if x or y else None)

    def stick(self, name: str, x: float, y: float) -> None:
        length = math.hypot(x, y)
        if name == "rightstick":
            self.pan = (x, y) if length > _DEAD_ZONE else (0.0, 0.0)
            if length > _DEAD_ZONE:
                self._on_stir()
        elif length > _STEP_BEGINS:
            self._stepping = True
            self._on_direction(_direction_of(x, y))
        elif length < _STEP_ENDS and self._stepping:
            self._stepping = False
            self._on_direction(None)

    def trigger(self, name: str, value: float) -> None:
        self._triggers[name] = value if value > _DEAD_ZONE else 0.0
        if value > _DEAD_ZONE:
            self._on_stir()

    def unplugged(self) -> None:
        """Or as good as, as when the window loses the focus."""
        self.pan, self._triggers, self._stepping = (0.0, 0.0), {}, False
        self._on_direction(None)


def _direction_of(x: float, y: float) -> Action:
    return max(DIRECTIONS, key=lambda way: x * DIRECTIONS[way][0] + y * DIRECTIONS[way][1])
