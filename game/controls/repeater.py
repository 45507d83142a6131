"""Repeating a direction while it is held."""

from collections.abc import Callable

from game.controls.actions import Action

_FIRST_WAIT = 0.35
_LATER_WAIT = 0.09


class Repeater:
    def __init__(self, send: Callable[[Action], None]) -> None:
        self._send = send
        self.held: Action | None = None
        self._wait = 0.0

    def hold(self, action: Action | None) -> None:
        """Send `action` now and then repeatedly, until another or None is held."""
        if action is not self.held:
            self.held, self._wait = action, _FIRST_WAIT
            if action is not None:
                self._send(action)

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self.held is not None and self._wait <= 0:
            self._wait = _LATER_WAIT
            self._send(self.held)
