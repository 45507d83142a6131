"""Rectangles in pixels, measured from the top left."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def inset(self, across: int, down: int | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Rect":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Rect(x, y, width, height)

    def overlap(self, other: "Rect") -> "Rect":
        (x, y, width, height), (left, top, across, down) = self, other
        right, bottom = min(x + width, left + across), min(y + height, top + down)
        if left <= x and top <= y and (right, bottom) == (x + width, y + height):
            return self  # Most marks lie wholly inside their clip.
        x, y = max(x, left), max(y, top)
        return Rect(x, y, right - x, bottom - y)

    def contains(self, other: "Rect") -> bool:
        return other.overlap(self) is other

    def touches(self, other: "Rect") -> bool:
        x, y, width, height = other
        return (
            x < self.x + self.width
            and self.x < x + width
            and y < self.y + self.height
            and self.y < y + height
        )

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)


def merged(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover all of `rects` and do not overlap each other."""
    regions: list[Rect] = []
    left = top = right = bottom = 0
    for rect in rects:
        x, y, width, height = rect
        if left <= x and top <= y and x + width <= right and y + height <= bottom:
            continue  # Most marks lie on the one before.
        while touching := [region for region in regions if region.touches(rect)]:
            for region in touching:
                regions.remove(region)
                rect = rect.union(region)
        regions.append(rect)
        left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    return regions
