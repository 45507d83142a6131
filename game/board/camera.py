"""A smooth, zooming camera over a board without bounds."""

import math
from typing import NamedTuple

from ecs import Square
from game.ui.geometry import Rect

#: A place on the board, in squares. The square (3, 4) has its centre at (3.0, 4.0).
Point = tuple[float, float]

_EASING = 16
_NOT_LAID_OUT = Rect(0, 0, 1, 1)
# 32-bit floats on the GPU are exact enough this far from the origin.
_FARTHEST_FROM_ORIGIN = 512


class Framing(NamedTuple):
    """A view of the board: its centre, and how many squares must fit across and down."""

    centre: Point
    width: float
    height: float
    #: Fit between the chips at the top and the prompt at the bottom, not behind them.
    clear_of_hud: bool = False


class Area(NamedTuple):
    """A rectangle of squares, edges included."""

    left: int
    bottom: int
    right: int
    top: int

    def holds(self, square: Square) -> bool:
        return self.left <= square[0] <= self.right and self.bottom <= square[1] <= self.top

    def grown(self, margin: int) -> "Area":
        return Area(
            self.left - margin, self.bottom - margin, self.right + margin, self.top + margin
        )


class Viewpoint(NamedTuple):
    """Where a camera is at one moment."""

    viewport: Rect
    #: The square that items and backdrops are measured from. It may be as far out as 10¹⁸.
    origin: Square
    #: What is in the middle of the viewport, in squares from the origin. Up is positive.
    x: float
    y: float
    #: Pixels to a square.
    zoom: float

    def to_pixel(self, x: float, y: float) -> Point:
        """Where a place that is measured from the origin is drawn."""
        middle_x, middle_y = self.viewport.centre
        return middle_x + (x - self.x) * self.zoom, middle_y - (y - self.y) * self.zoom


class Camera:
    """Its centre is small floats from a whole-number `origin`, so far squares never jitter."""

    def __init__(self, spans: tuple[float, float]) -> None:
        #: The fewest and the most squares that the shorter side of the view may show.
        self._spans = spans
        self.viewport = _NOT_LAID_OUT
        #: The part of the viewport that the HUD leaves clear.
        self.clear = self.viewport
        self.origin: Square = 0, 0
        self.x = self.y = 0.0
        #: Pixels to a square.
        self.zoom = 1.0
        #: Whether it still shows the last framing, untouched by the player.
        self.framed = True
        self._goal = 0.0, 0.0, 1.0

    @property
    def moving(self) -> bool:
        return self._goal != (self.x, self.y, self.zoom)

    @property
    def final_zoom(self) -> float:
        return self._goal[2]

    @property
    def zoom_limits(self) -> tuple[float, float]:
        shorter = max(1, min(self.viewport.width, self.viewport.height))
        return shorter / self._spans[1], shorter / self._spans[0]

    def local(self, at: Point) -> Point:
        return at[0] - self.origin[0], at[1] - self.origin[1]

    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.viewport, self.origin, self.x, self.y, self.zoom)

    def to_pixel(self, at: Point) -> Point:
        return self.viewpoint().to_pixel(*self.local(at))

    def under(self, pixel: Point) -> tuple[Square, Point]:
        """The square under a pixel, and how far the pixel is from that square's centre."""
        middle_x, middle_y = self.viewport.centre
        x = self.x + (pixel[0] - middle_x) / self.zoom
        y = self.y - (pixel[1] - middle_y) / self.zoom
        column, row = math.floor(x + 0.5), math.floor(y + 0.5)
        return (self.origin[0] + column, self.origin[1] + row), (x - column, y - row)

    def visible(self) -> Area:
        left, top = self.under((self.viewport.x, self.viewport.y))[0]
        right, bottom = self.under((self.viewport.right, self.viewport.bottom))[0]
        return Area(left, bottom, right, top)

    def frame(self, framing: Framing) -> None:
        room = self.clear if framing.clear_of_hud else self.viewport
        zoom = self._limited(min(room.width / framing.width, room.height / framing.height))
        x, y = self.local(framing.centre)
        aside, lowered = (a - b for a, b in zip(room.centre, self.viewport.centre, strict=True))
        self._aim(framing.centre, (x - aside / zoom, y + lowered / zoom), zoom)
        self.framed = True

    def look_at(self, at: Point) -> None:
        self._aim(at, self.local(at), self.final_zoom)
        self.framed = False

    def keep_in_sight(self, at: Point, spare: float = 0) -> None:
        """Move just enough that `at` is well inside the clear part of the view.

        If it must move at all, it goes `spare` squares further, where there is room.
        """
        if self.viewport == _NOT_LAID_OUT:  # Moving now would keep it from being framed.
            return
        (x, y), (goal_x, goal_y, zoom) = self.local(at), self._goal
        middle_x, middle_y = self.viewport.centre
        room = self.clear.inset(int(min(zoom / 2, self.clear.width / 9, self.clear.height / 9)))
        new_x = min(max(goal_x, x - (room.right - middle_x) / zoom), x + (middle_x - room.x) / zoom)
        new_y = min(
            max(goal_y, y - (middle_y - room.y) / zoom), y + (room.bottom - middle_y) / zoom
        )
        if (new_x, new_y) != (goal_x, goal_y):
            spare = min(spare, room.width / zoom / 4, room.height / zoom / 4)
            new_x += spare * ((new_x > goal_x) - (new_x < goal_x))
            new_y += spare * ((new_y > goal_y) - (new_y < goal_y))
            self._aim(at, (new_x, new_y), zoom)
            self.framed = False

    def drag(self, by: Point) -> None:
        """Move the board with the pointer, at once."""
        dx, dy = -by[0] / self.zoom, by[1] / self.zoom
        self.x, self.y = self.x + dx, self.y + dy
        self._goal = self._goal[0] + dx, self._goal[1] + dy, self.final_zoom
        self.framed = False
        self._keep_origin_near()

    def zoom_by(self, factor: float, pixel: Point | None = None) -> None:
        """Zoom, keeping what is under `pixel` there."""
        middle_x, middle_y = self.viewport.centre
        across, down = (pixel[0] - middle_x, pixel[1] - middle_y) if pixel else (0, 0)
        x, y, before = self._goal
        zoom = self._limited(before * factor)
        shrink = 1 / before - 1 / zoom
        self._goal = x + across * shrink, y - down * shrink, zoom
        self.framed = False

    def pinch(self, start: Point, end: Point, factor: float) -> None:
        """Stop any glide, and at once zoom and move what was under `start` to `end`."""
        self._goal = self.x, self.y, self.zoom
        self.zoom_by(factor, start)
        self.arrive()
        self.drag((end[0] - start[0], end[1] - start[1]))

    def update(self, seconds: float) -> None:
        x, y, zoom = self._goal
        part = 1 - math.exp(-_EASING * seconds)
        self.x += (x - self.x) * part
        self.y += (y - self.y) * part
        # Easing the reciprocal keeps the point under the pointer still throughout.
        self.zoom = 1 / (1 / self.zoom + (1 / zoom - 1 / self.zoom) * part)
        if math.hypot(x - self.x, y - self.y) * zoom < 0.4 and abs(self.zoom / zoom - 1) < 0.002:
            self.arrive()

    def arrive(self) -> None:
        self.x, self.y, self.zoom = self._goal
        self._keep_origin_near()

    def _aim(self, near: Point, goal: Point, zoom: float) -> None:
        self._goal = *goal, zoom
        if max(abs(goal[0] - self.x), abs(goal[1] - self.y)) > _FARTHEST_FROM_ORIGIN:
            # Too far to glide. The new origin comes from `near`, whose whole numbers are exact.
            x, y = self.local(near)
            self.origin = round(near[0]), round(near[1])
            left_x, left_y = self.local(near)
            self._goal = goal[0] - x + left_x, goal[1] - y + left_y, zoom
            self.arrive()

    def _limited(self, zoom: float) -> float:
        least, most = self.zoom_limits
        return min(max(zoom, least), most)

    def _keep_origin_near(self) -> None:
        if max(abs(self.x), abs(self.y)) > _FARTHEST_FROM_ORIGIN:
            dx, dy = round(self.x), round(self.y)
            self.origin = self.origin[0] + dx, self.origin[1] + dy
            self.x, self.y = self.x - dx, self.y - dy
            self._goal = self._goal[0] - dx, self._goal[1] - dy, self.final_zoom
