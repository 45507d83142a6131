"""Which device is in use, and what its keys or buttons are bound to."""

from collections.abc import Callable

from game.controls.actions import Action
from game.controls.bindings import ButtonBindings, Changes, Device, KeyBindings
from game.controls.gamepad import Family
from game.controls.keyboard import Keyboard
from game.controls.wording import worded


class Devices:
    def __init__(self) -> None:
        self.in_use: Device = "mouse"
        #: Whether controls and text are sized for fingers, whichever device is in use.
        self.fingers = False
        #: An iPhone's browser cannot.
        self.can_fill_screen = True
        #: Takes the next key or button by name, in place of whatever it is bound to.
        self.capture: Callable[[Device, str], None] | None = None
        self.keyboard = Keyboard()
        #: That of the gamepad last used.
        self.family: Family = "xbox"
        self.rebind({}, {})

    def rebind(self, keys: Changes, buttons: Changes) -> None:
        self._changes = keys, buttons
        self.keys = KeyBindings(keys, self.keyboard)
        self.buttons = ButtonBindings(buttons, self.family)

    def change_keyboard(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard
        self.rebind(*self._changes)

    def change_family(self, family: Family) -> None:
        self.family = family
        self.rebind(*self._changes)

    def worded(self, instruction: str) -> str:
        """Words that were written for the mouse, as they should read for the device in use."""
        return worded(instruction, self.in_use)

    @property
    def pointing(self) -> bool:
        """Whether the device in use points straight at things, with no focus to move."""
        return self.in_use in ("mouse", "touch")

    def prompt(self, action: Action) -> str:
        """The key or button for `action` on the device in use; "" while `pointing`."""
        if self.pointing:
            return ""
        return (self.buttons if self.in_use == "gamepad" else self.keys).label(action)
