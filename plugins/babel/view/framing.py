"""Where the camera rests."""

from collections.abc import Sequence

from ecs import Square
from game.toolkit import Area, Camera, Framing

# Its shorter side shows at most so many squares.
_SPAN = 15
# When the board overflows the view, Babel is at most this share of the view from its middle.
_OFF_CENTRE = 0.17
_LEAST_ZOOM = 34
_ELBOW_ROOM = 0.7


def home(bounds: Area, camera: Camera, needed: Sequence[Square]) -> Framing:
    """The whole board if it is legible so, or else Babel's part of it, moved to what is needed."""
    room = camera.clear
    zoom = max(_LEAST_ZOOM, min(room.width, room.height) / _SPAN)
    x, wide = _span(bounds.left, bounds.right, room.width / zoom, [at[0] for at in needed])
    y, high = _span(bounds.bottom, bounds.top, room.height / zoom, [at[1] for at in needed])
    return Framing((x, y), wide, high, clear_of_hud=True)


def in_sight(camera: Camera, at: Square) -> bool:
    return camera.clear.inset(int(camera.zoom / 2)).holds(*camera.to_pixel(at))


def _span(low: int, high: int, most: float, needed: Sequence[int]) -> tuple[float, float]:
    """The middle and length of a stretch of `low` to `high`."""
    length, middle = min(high - low + 1, most), (low + high) / 2
    if length == most:
        middle = max(-length * _OFF_CENTRE, min(length * _OFF_CENTRE, middle))
    if needed:
        first, last = min(needed) - _ELBOW_ROOM, max(needed) + _ELBOW_ROOM
        length = max(length, last - first)
        middle = max(last - length / 2, min(first + length / 2, middle))
    return middle, length
