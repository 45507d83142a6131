"""Linux, under X11 or XWayland."""

import contextlib
import ctypes
import locale
from collections.abc import Mapping
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib as _xlib
from pyglet.window import key

from game.controls.keyboard import CHARACTERS
from game.desktop.systems import linux_gamepads
from game.desktop.systems.linux_clipboard import Clipboard
from game.desktop.systems.system import PLACES, System
from game.ui.geometry import Rect

xlib: Any = _xlib

# An X key code is the scan code plus this.
_FIRST_CODE = 8
_CORE_KEYBOARD = 0x100
# A key event's state has the number of the layout in use from this bit up.
_LAYOUT_SHIFT = 13
_DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", 0xFE50))  # noqa: RUF001
_LEVEL_SHIFTS = range(0xFE01, 0xFE14)
_FUNCTION_KEYS = range(0xFF00, 0xFF80)
_USUAL_DPI = 96


class Linux(System):
    # X11 takes each pixel as a C long.
    icon_format = "BGRAAAAA"

    def __init__(self) -> None:
        super().__init__()
        # pyglet takes `Xft.dpi` for a whole number, and stops at 115.2.
        XlibScreen.get_dpi = _dpi  # type: ignore[method-assign,assignment]
        self._held: set[int] = set()

    def attach(self, window: Any) -> None:
        super().attach(window)
        self._clipboard = Clipboard(window)
        window._event_handlers[xlib.SelectionRequest] = self._clipboard.answer
        # pyglet knows a key by what it types, which the layout, Shift and NumLock all change.
        for handlers in (window._event_handlers, window._view_event_handlers):
            handlers[xlib.KeyPress] = handlers[xlib.KeyRelease] = self._key
        # A key that is let go in another window would seem held, and lose its next press.
        window.push_handlers(on_deactivate=self._held.clear)

    def room_on(self, screen: Any) -> Rect:
        """With no window manager, there is no frame to leave room for."""
        managed = xlib.XInternAtom(screen.display._display, b"_NET_SUPPORTING_WM_CHECK", True)
        whole = Rect(screen.x, screen.y, screen.width, screen.height)
        return super().room_on(screen) if managed else whole

    def printed_keys(self) -> Mapping[str, str]:
        display, state = self.window._x_display, (ctypes.c_ubyte * 32)()
        xlib._lib.XkbGetState(display, _CORE_KEYBOARD, state)
        press = xlib.XKeyEvent(type=xlib.KeyPress, display=display, state=state[0] << _LAYOUT_SHIFT)
        printed = {}
        for code, us in CHARACTERS.items():
            press.keycode = code + _FIRST_CODE
            symbol, text = _look_up(press)
            printed[us] = _DEAD_KEYS.get(symbol, text)
        return printed

    def paste(self) -> str:
        return self._clipboard.text()

    def set_full_screen(self, on: bool) -> None:
        """pyglet makes a new X window for this."""
        window = self.window
        if on != window.fullscreen and window._x_ic:
            # Dead keys would go on being composed for the old one.
            xlib.XDestroyIC(window._x_ic)
            window._x_ic = None
        super().set_full_screen(on)
        # The key that asked for this may be let go while there is no window to hear it.
        self._held.clear()

    def rouse(self) -> None:
        """Here pyglet looks at the clock after every event."""

    def mend_gamepads(self) -> None:
        linux_gamepads.mend()

    def wants_gamepad(self, guid: str) -> bool:
        return not linux_gamepads.steam_stands_in_for(guid)

    def _key(self, event: Any) -> None:
        window, code = self.window, event.xkey.keycode
        symbol = _symbol_at(event.xkey)
        modifiers = window._translate_modifiers(event.xkey.state)
        # Under the pointer a key goes to pyglet's inner window, where dead keys are not composed.
        event.xkey.window = window._window
        text, _ = window._event_text_symbol(event)
        if event.type == xlib.KeyRelease:
            self._held.discard(code)
            window.dispatch_event("on_key_release", symbol, modifiers)
            return
        # A composed letter comes from no key, and a held key comes again and again.
        if code and code not in self._held:
            self._held.add(code)
            window.dispatch_event("on_key_press", symbol, modifiers)
        if text and not modifiers & (key.MOD_CTRL | key.MOD_ALT):
            window.dispatch_event("on_text", text)


def _symbol_at(press: Any) -> int:
    """Keys that type nothing go by what they do, since people swap Caps Lock, Ctrl and Esc."""
    plain = int(xlib.XLookupKeysym(ctypes.byref(press), 0))
    if plain in _FUNCTION_KEYS:
        return plain
    return key.RALT if plain in _LEVEL_SHIFTS else PLACES.get(press.keycode - _FIRST_CODE, plain)


def _look_up(press: Any) -> tuple[int, str]:
    symbol, text = xlib.KeySym(), ctypes.create_string_buffer(16)
    xlib.XLookupString(press, text, len(text) - 1, ctypes.byref(symbol), None)
    return symbol.value, text.value.decode(locale.getencoding(), "ignore")


def _dpi(screen: Any) -> float:
    with contextlib.suppress(ValueError):
        dpi = float(xlib.XGetDefault(screen.display._display, b"Xft", b"dpi") or "")
        if _USUAL_DPI / 2 <= dpi <= _USUAL_DPI * 8:
            return dpi
    return _USUAL_DPI
