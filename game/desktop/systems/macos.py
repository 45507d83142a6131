"""macOS. This is written from pyglet's source and Apple's reference, and has never been run."""

import ctypes
import signal
import sys
from collections.abc import Mapping
from typing import Any

import pyglet
from pyglet.window import key

from game.desktop.pad_layouts import find_layout
from game.desktop.systems.system import System

assert sys.platform == "darwin"

from pyglet.app.cocoa import CocoaAlternateEventLoop, NSApplication  # noqa: E402
from pyglet.input.macos import darwin_hid  # noqa: E402
from pyglet.libs.darwin import get_selector  # noqa: E402
from pyglet.window.cocoa import pyglet_view  # noqa: E402

#: The US character at each key code. The gaps are keys that type none.
_CHARACTERS = {
    code: character
    for code, character in enumerate("asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")
    if character != " "
}
_KEY_DISPLAY, _NO_DEAD_KEYS = 3, 1
_TIMER_SECONDS = 1 / 120

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
_carbon.TISGetInputSourceProperty.restype = ctypes.c_void_p
_carbon.LMGetKbdType.restype = ctypes.c_uint8
_core = ctypes.CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
_core.CFDataGetBytePtr.restype = ctypes.c_void_p


class MacOS(System):
    # pyglet turns the wheel over, along with the pointer's y.
    wheel_direction = -1
    icon_format = "ARGB"

    def __init__(self) -> None:
        """Scales are whole here and the system counts in points, so Arcade's way is kept."""
        symbol_of, modifiers_of = pyglet_view.getSymbol, pyglet_view.getModifiers

        def place_of(event: Any) -> int:
            character = _CHARACTERS.get(event.keyCode())
            return ord(character) if character else symbol_of(event) or 0

        # pyglet knows a key by what it types, and gives None for a letter that is not Latin.
        pyglet_view.getSymbol = place_of
        # The number pad always types digits.
        pyglet_view.getModifiers = lambda event: modifiers_of(event) | key.MOD_NUMLOCK

    def attach(self, window: Any) -> None:
        """pyglet's Quit ends the process with nothing saved, so it is made the close button."""
        super().attach(window)
        menu = NSApplication.sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        quit_item = menu.itemAtIndex_(menu.numberOfItems() - 1)
        # Not `performClose:`, which does nothing in full screen, where there is no such button.
        quit_item.setAction_(get_selector("windowShouldClose:"))
        quit_item.setTarget_(window._delegate)

    def set_full_screen(self, on: bool) -> None:
        super().set_full_screen(on)
        self.attach(self.window)  # It has a new delegate.

    def size_of(self, screen: Any, points: tuple[int, int]) -> tuple[int, int]:
        return points

    def printed_keys(self) -> Mapping[str, str]:
        source = ctypes.c_void_p(_carbon.TISCopyCurrentKeyboardLayoutInputSource())
        if not source:
            return {}
        wanted = ctypes.c_void_p.in_dll(_carbon, "kTISPropertyUnicodeKeyLayoutData")
        printed = {}
        if data := _carbon.TISGetInputSourceProperty(source, wanted):
            layout = ctypes.c_void_p(_core.CFDataGetBytePtr(ctypes.c_void_p(data)))
            printed = {us: _typed_by(code, layout) for code, us in _CHARACTERS.items()}
        _core.CFRelease(source)
        return printed

    def run(self) -> None:
        def close(*_signal: object) -> None:
            pyglet.clock.schedule_once(lambda _elapsed: self.window.close(), 0)
            self.rouse()

        # pyglet ends the process for these too, and an exception would be lost in Cocoa's loop.
        signal.signal(signal.SIGINT, close)
        signal.signal(signal.SIGTERM, close)
        # On an M1 pyglet's loop is a timer, which fires every 0.1 ms unless it is given a pace.
        by_timer = isinstance(pyglet.app.event_loop, CocoaAlternateEventLoop)
        pyglet.app.run(_TIMER_SECONDS if by_timer else None)

    def mend_gamepads(self) -> None:
        # pyglet says that every pad is on USB, so it misses those that it lists under Bluetooth.
        darwin_hid.get_mapping = find_layout


def _typed_by(code: int, layout: ctypes.c_void_p) -> str:
    state, length, text = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
    press = code, _KEY_DISPLAY, 0, _carbon.LMGetKbdType(), _NO_DEAD_KEYS, ctypes.byref(state)
    _carbon.UCKeyTranslate(layout, *press, ctypes.c_ulong(len(text)), ctypes.byref(length), text)
    return chr(text[0]) if length.value else ""
