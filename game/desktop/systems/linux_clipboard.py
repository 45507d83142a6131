"""The X clipboard, which is a conversation with whichever program copied last.

pyglet waits for ever for an answer, drops one that comes in parts, and cuts short the text that it
gives if any letter is not ASCII.
"""

import contextlib
import ctypes
import select
import time
from typing import Any

from pyglet.libs.x11 import xlib as _xlib

from game.desktop.systems.system import PATIENCE_SECONDS

xlib: Any = _xlib

_ATOM = 4
_ANY_TYPE = 0


class Clipboard:
    def __init__(self, window: Any) -> None:
        self._window, self._display = window, window._x_display
        self._clipboard, self._utf8 = window._clipboard_atom, window._utf8_atom

    def text(self) -> str:
        """What is on it, or "" if its owner has not said in time."""
        display, ours = self._display, self._window._window
        if xlib.XGetSelectionOwner(display, self._clipboard) == ours:
            return self._window._clipboard_str or ""
        # Into a window of its own, so that a late answer is not taken for that of the next paste.
        inbox = xlib.XCreateSimpleWindow(display, ours, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSelectInput(display, inbox, xlib.PropertyChangeMask)
        data = b""
        with contextlib.suppress(TimeoutError):
            data = self._ask(inbox, time.monotonic() + PATIENCE_SECONDS)
            # One that is late stays, since its owner may die of writing to a window that has gone.
            xlib.XDestroyWindow(display, inbox)
        return data.decode(errors="replace")

    def answer(self, event: Any) -> None:
        """Another program is pasting what was copied here."""
        request, reply = event.xselectionrequest, xlib.XEvent()
        reply.type = xlib.SelectionNotify
        for name in ("requestor", "selection", "target", "time", "property"):
            setattr(reply.xselection, name, getattr(request, name))
        where = self._display, request.requestor, request.property
        if request.target == self._window._target_atom:
            _put(where, _ATOM, 32, (xlib.Atom * 1)(self._utf8))
        elif request.target == self._utf8:
            data = (self._window._clipboard_str or "").encode()
            _put(where, self._utf8, 8, (ctypes.c_ubyte * len(data)).from_buffer_copy(data))
        else:
            reply.xselection.property = 0
        xlib.XSendEvent(self._display, request.requestor, False, 0, ctypes.byref(reply))
        xlib.XFlush(self._display)

    def _ask(self, inbox: int, deadline: float) -> bytes:
        name = self._clipboard
        xlib.XConvertSelection(self._display, name, self._utf8, name, inbox, xlib.CurrentTime)
        self._wait(inbox, xlib.SelectionNotify, deadline)
        kind, data = self._take(inbox)
        if kind != self._window._incr_atom:
            return data
        parts = []
        while True:
            self._wait(inbox, xlib.PropertyNotify, deadline)
            kind, data = self._take(inbox)
            parts.append(data)
            if kind and not data:
                return b"".join(parts)

    def _wait(self, inbox: int, kind: int, deadline: float) -> None:
        event = ctypes.byref(xlib.XEvent())
        while (left := deadline - time.monotonic()) > 0:
            if xlib.XCheckTypedWindowEvent(self._display, inbox, kind, event):
                return
            select.select([self._window.display], [], [], left)
        raise TimeoutError

    def _take(self, inbox: int) -> tuple[int, bytes]:
        """The type and the bytes of what has come. Taking them asks for the next part."""
        pointer, length, kind = self._window.get_single_property(inbox, self._clipboard, _ANY_TYPE)
        data = ctypes.string_at(pointer, length) if pointer else b""
        xlib.XFree(pointer)
        if kind:
            xlib.XDeleteProperty(self._display, inbox, self._clipboard)
            xlib.XFlush(self._display)
        return kind, data


def _put(where: tuple[Any, int, int], kind: int, bits: int, items: Any) -> None:
    data = ctypes.cast(items, ctypes.POINTER(ctypes.c_ubyte))
    xlib.XChangeProperty(*where, kind, bits, xlib.PropModeReplace, data, len(items))
