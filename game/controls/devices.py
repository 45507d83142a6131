"""Which device is in use, and what its keys or buttons are bound to."""

from collections.abc import Callable, Mapping, Sequence

from game.controls.actions import Action
from game.controls.bindings import Bindings, Device


class Devices:
    def __init__(self) -> None:
        self.in_use: Device = "mouse"
        #: Whether controls and text are sized for fingers, whichever device is in use.
        self.fingers = False
        #: Takes the next key or button by name, in place of whatever it is bound to.
        self.capture: Callable[[Device, str], None] | None = None
        self.rebind({}, {})

    def rebind(
        self, keys: Mapping[str, Sequence[str]], buttons: Mapping[str, Sequence[str]]
    ) -> None:
        self.keys, self.buttons = Bindings("keyboard", keys), Bindings("gamepad", buttons)

    @property
    def pointing(self) -> bool:
        """Whether the device in use points straight at things, with no focus to move."""
        return self.in_use in ("mouse", "touch")

    def prompt(self, action: Action) -> str:
        """The key or button for `action` on the device in use; "" while `pointing`."""
        if self.pointing:
            return ""
        return (self.buttons if self.in_use == "gamepad" else self.keys).label(action)
