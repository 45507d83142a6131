"""Windows."""

import ctypes
import functools
import sys
import threading
from collections.abc import Mapping
from typing import Any

import pyglet
from pyglet.window import key

from game.controls.keyboard import CHARACTERS
from game.desktop.pad_layouts import find_layout
from game.desktop.systems.system import PATIENCE_SECONDS, PLACES, System

assert sys.platform == "win32"

from pyglet.input.win32 import directinput, xinput  # noqa: E402
from pyglet.libs.win32 import constants, winkey  # noqa: E402

# A handle of our own, so that the types declared here do not change pyglet's.
_user32 = ctypes.WinDLL("user32")
_user32.GetKeyboardLayout.restype = ctypes.c_void_p

_PRESSES = constants.WM_KEYDOWN, constants.WM_SYSKEYDOWN
_RELEASES = constants.WM_KEYUP, constants.WM_SYSKEYUP
_EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30
_ON_THE_RIGHT = {key.LCTRL: key.RCTRL, key.LALT: key.RALT}
_TO_SCAN_CODE, _TO_VIRTUAL_KEY = 0, 1
_LEAVE_DEAD_KEYS_ALONE = 4


class Windows(System):
    def attach(self, window: Any) -> None:
        super().attach(window)
        # pyglet knows a key by its letter, and the number pad by what NumLock makes of it.
        window._event_handlers.update(dict.fromkeys(_PRESSES + _RELEASES, self._key))
        # pyglet would keep the window's size in pixels on a monitor with another scale.
        del window._event_handlers[constants.WM_GETDPISCALEDSIZE]

    def printed_keys(self) -> Mapping[str, str]:
        return _printed_keys(_user32.GetKeyboardLayout(0))

    def paste(self) -> str:
        """The owner may make the text only now, and Windows would wait 30 s for it."""
        texts: list[str] = []
        read = super().paste
        reader = threading.Thread(target=lambda: texts.append(read()), daemon=True)
        reader.start()
        reader.join(PATIENCE_SECONDS)
        return "".join(texts)

    def rouse(self) -> None:
        super().rouse()
        # While the frame is dragged only a timer runs, and it was set while the window slept.
        if getattr(self.window, "_moving", False):
            pyglet.app.platform_event_loop.set_timer(pyglet.app.event_loop._blocking_timer, 0)

    def mend_gamepads(self) -> None:
        # pyglet's list lacks the newer models.
        directinput.get_mapping = find_layout
        # pyglet's thread writes over a state that the window has not yet seen, so a quick press
        # during a slow frame is lost.
        xinput.XInputGetState = _read_pad_once_seen

    def _key(self, message: int, virtual_key: int, details: int) -> None:
        # pyglet reports the Shift keys by another way.
        if virtual_key == constants.VK_SHIFT:
            return
        symbol = winkey.keymap.get(virtual_key) or key.user_key(virtual_key or 1)
        if details & _EXTENDED:
            symbol = _ON_THE_RIGHT.get(symbol, symbol)
        else:
            # A key on the screen, or one that a program presses, may have no scan code.
            code = details >> 16 & 0xFF or _user32.MapVirtualKeyW(virtual_key, _TO_SCAN_CODE)
            symbol = PLACES.get(code, symbol)
        if message in _RELEASES:
            self.window.dispatch_event("on_key_release", symbol, _modifiers())
        elif not details & _WAS_DOWN:
            self.window.dispatch_event("on_key_press", symbol, _modifiers())


def _read_pad_once_seen(index: int, state: Any, read: Any = xinput.XInputGetState) -> int:
    pad = xinput._device_manager.all_devices[index]
    unseen = pad.is_open and pad.xinput_state.dwPacketNumber != pad.packet_number
    return 0 if unseen else int(read(index, state))


def _modifiers() -> int:
    """Asked afresh, since pyglet forgets a Shift that is held through a change of focus."""
    shift, control, alt = (
        bool(_user32.GetKeyState(each) & 0x8000)
        for each in (constants.VK_SHIFT, constants.VK_CONTROL, constants.VK_MENU)
    )
    num_lock = _user32.GetKeyState(constants.VK_NUMLOCK) & 1
    # AltGr comes as Ctrl with Alt, and AltGr+A is a letter in Polish.
    return key.MOD_SHIFT * shift | key.MOD_CTRL * (control and not alt) | key.MOD_NUMLOCK * num_lock


@functools.cache
def _printed_keys(layout: int) -> dict[str, str]:
    """Read once, since later a dead key that is waiting would put its accent on the answers."""
    handle, none_held = ctypes.c_void_p(layout), (ctypes.c_ubyte * 256)()
    printed = {}
    for code, us in CHARACTERS.items():
        text = ctypes.create_unicode_buffer(8)
        virtual_key = _user32.MapVirtualKeyExW(code, _TO_VIRTUAL_KEY, handle)
        _user32.ToUnicodeEx(virtual_key, code, none_held, text, 7, _LEAVE_DEAD_KEYS_ALONE, handle)
        printed[us] = text.value[:1]
    return printed
