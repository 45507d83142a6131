"""The camera on a phone, which shows fewer squares than a piece can cross."""

from collections.abc import Sequence

from ecs import Square
from game.toolkit import Camera, Framing

#: The side of a square, in pixels.
_THUMB = 36
#: In squares, and enough for a prompt that grows by a line.
_MARGIN = 1.2


def framing(camera: Camera, centre: Square, needed: Sequence[Square]) -> Framing:
    """Around `centre`, moved and widened no more than it takes to hold what is needed."""
    room = camera.clear
    x, wide = _stretch(centre[0], room.width / _THUMB, [x for x, _ in needed])
    y, high = _stretch(centre[1], room.height / _THUMB, [y for _, y in needed])
    return Framing((x, y), wide, high, clear_of_hud=True)


def hides(camera: Camera, squares: Sequence[Square]) -> bool:
    room = camera.clear.inset(int(camera.zoom / 2))
    return not all(room.holds(*camera.to_pixel(at)) for at in squares)


def _stretch(middle: float, length: float, needed: Sequence[int]) -> tuple[float, float]:
    if not needed:
        return middle, length
    first, last = min(needed) - _MARGIN, max(needed) + _MARGIN
    length = max(length, last - first)
    return max(last - length / 2, min(first + length / 2, middle)), length
