"""A press counts only for what the person could have seen.

A repeat is the same key, button or place again within a double tap's time. It presses only what
was there at the first press, and plays a second command only if both can be taken back.
"""

import contextlib
import math
from collections.abc import Iterator

from msgspec import Struct

from game.controls.pointer import Point
from game.ui.geometry import Rect
from game.ui.layout import Spot
from game.ui.surface import Surface

DOUBLE_TAP_SECONDS = 0.35
# How far a thumb strays between two taps, in points.
_SAME_PLACE = 40


class Sight(Struct):
    """What there is to press."""

    surface: Surface
    spots: dict[str, Spot]
    #: The key of the control that has the focus, or None if the board has it.
    focus: str | None
    scale: float
    #: The tip of a card that a finger has previewed, which may hide another control.
    tip: Rect | None

    def target(self, source: Point | str) -> tuple[Surface, str | None, bool]:
        """What a press there, or of that key, would meet, and whether that is greyed."""
        if isinstance(source, str):
            spot = self.spots.get(self.focus or "")
        else:
            spot = next(
                (s for s in reversed(self.spots.values()) if s.visible.holds(*source)), None
            )
        return self.surface, spot.key if spot else None, bool(spot and spot.reason)

    def hides(self, source: Point | str) -> bool:
        return not isinstance(source, str) and self.tip is not None and self.tip.holds(*source)


class Guard:
    def __init__(self) -> None:
        #: Whether the press that is now being answered is a repeat.
        self.repeating = False
        #: The last press, and what was in sight when its run of repeats began.
        self._source: Point | str | None = None
        self._sight: Sight | None = None
        self._since = math.inf
        self._measured: float | None = None
        #: What that run has played before this press, and with it: for each, whether it was final.
        self._earlier: list[bool] = []
        self._played: list[bool] = []

    def update(self, seconds: float) -> bool:
        """Returns whether a press would still be a repeat."""
        self._since += seconds
        return self._since < DOUBLE_TAP_SECONDS

    def comes_after(self, seconds: float = math.inf) -> None:
        """Say how long after the last press the next one was made, in place of the app's own time.

        A browser measures that where no network delays it. By default, the press is deliberate.
        """
        # Presses that never come here, such as a field's letters, add to the wait.
        self._measured = seconds + (self._measured or 0)

    @contextlib.contextmanager
    def press(self, source: Point | str, sight: Sight) -> Iterator[bool]:
        """Answer a press of a place, or of a named key, inside this. It yields whether the press
        meets what the person could have seen.
        """
        since = self._since if self._measured is None else self._measured
        self._since, self._measured = 0 if self._measured is None else math.inf, None
        self.repeating = since < DOUBLE_TAP_SECONDS and self._is_same(source, sight.scale)
        if not self.repeating:
            self._sight, self._played = sight, []
        elif self._sight is None:
            self._played = [True]  # Before a reload or a reconnect, it may have done anything.
        self._source, self._earlier = source, list(self._played)
        same = self._sight is not None and self._sight.target(source) == sight.target(source)
        try:
            yield same and not sight.hides(source)
        finally:
            self.repeating = False

    @property
    def follows_a_command(self) -> bool:
        return self.repeating and bool(self._earlier)

    @property
    def follows_a_final_command(self) -> bool:
        return self.repeating and any(self._earlier)

    def played(self, *, final: bool) -> None:
        self._played.append(final)

    def _is_same(self, source: Point | str, scale: float) -> bool:
        last = self._source
        if last is None:
            return True
        if isinstance(source, str) or isinstance(last, str):
            return source == last
        return math.dist(source, last) <= _SAME_PLACE * scale
