"""Repeating a direction or a key while it is held."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_FIRST_WAIT = 0.35


class Repeater(Generic[T]):
    def __init__(self, send: Callable[[T], None], every: float = 0.09) -> None:
        self._send, self._every = send, every
        self.held: T | None = None
        self._wait = 0.0

    def hold(self, press: T | None) -> None:
        """Send `press` now and then repeatedly, until another or None is held."""
        if press != self.held:
            self.held, self._wait = press, _FIRST_WAIT
            if press is not None:
                self._send(press)

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self.held is not None and self._wait <= 0:
            self._wait = self._every
            self._send(self.held)
