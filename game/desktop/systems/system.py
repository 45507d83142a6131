"""What the window asks of an operating system."""

from collections.abc import Mapping
from typing import Any

import pyglet
from pyglet.window import key

from game.controls.keyboard import CHARACTERS
from game.ui.geometry import Rect

_KEYPAD = "7 8 9 SUBTRACT 4 5 6 ADD 1 2 3 0 DECIMAL"
#: The symbol of a US keyboard at each scan code that a layout, Shift or NumLock would change.
PLACES: dict[int, int] = {
    **{code: ord(character) for code, character in CHARACTERS.items()},
    **{code: getattr(key, f"NUM_{name}") for code, name in enumerate(_KEYPAD.split(), 0x47)},
}
#: The longest wait for another program, such as the one that owns the clipboard.
PATIENCE_SECONDS = 1.0
# In points, on each side: for the frame, the title bar and a task bar.
_MARGINS = 16, 48


class System:
    """Made before the window. Once attached, `on_key_press` names keys by their `PLACES`."""

    #: Turns pyglet's scrolling into notches away from the player.
    wheel_direction = 1
    #: The bytes of each pixel of the window's icon.
    icon_format = "BGRA"
    #: pyglet's window, with the private parts that the mends need.
    window: Any

    def __init__(self) -> None:
        # Arcade has pyglet count in points, which it truncates, leaving a black strip at 125%, and
        # forgets for the wheel and on leaving full screen. So sizes and positions stay in pixels.
        pyglet.options.dpi_scaling = "platform"  # type: ignore[assignment]

    def attach(self, window: Any) -> None:
        self.window = window

    def size_of(self, screen: Any, points: tuple[int, int]) -> tuple[int, int]:
        """In the units of `screen`'s own size."""
        return round(points[0] * screen.get_scale()), round(points[1] * screen.get_scale())

    def room_on(self, screen: Any) -> Rect:
        """Where the inside of a window is sure to show."""
        whole = Rect(screen.x, screen.y, screen.width, screen.height)
        return whole.inset(*self.size_of(screen, _MARGINS))

    def printed_keys(self) -> Mapping[str, str]:
        """For each US character, the one that its key types in the layout now in use."""
        raise NotImplementedError

    def paste(self) -> str:
        return str(self.window.get_clipboard_text())

    def set_full_screen(self, on: bool) -> None:
        self.window.set_fullscreen(on)

    def run(self) -> None:
        pyglet.app.run(None)

    def rouse(self) -> None:
        """Something has been put on the clock."""
        # pyglet hands over a gamepad's events, then sleeps for as long as it had meant to before.
        pyglet.app.platform_event_loop.notify()

    def mend_gamepads(self) -> None:
        """Called before the search for them."""
        raise NotImplementedError

    def wants_gamepad(self, guid: str) -> bool:
        return True
