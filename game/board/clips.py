"""The one form that every built-in effect takes: some items, and the poses that they go through."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.board.scene import Item


class Pose(NamedTuple):
    """What is done to an item: added to its place and angle, multiplied into its size and alpha."""

    x: float = 0
    y: float = 0
    #: Degrees clockwise.
    angle: float = 0
    scale: float = 1
    opacity: float = 1
    #: A sprite to show in place of the item's own.
    picture: str = ""


Flight = Sequence[Pose]


class Clip(NamedTuple):
    """An effect that a front end can be given once, and then play by itself."""

    #: The same in every frame that has this clip, and never used again on its board.
    number: int
    items: tuple[Item, ...]
    #: Two or more, evenly spaced from start to end. Between two, each number goes in a line.
    poses: tuple[Pose, ...]
    seconds: float
    #: Below zero while it waits to begin.
    elapsed: float

    def now(self) -> Iterator[Item]:
        if not 0 <= self.elapsed < self.seconds:
            return
        whole, part = divmod(self.elapsed / self.seconds * (len(self.poses) - 1), 1)
        first, second = self.poses[int(whole)], self.poses[min(int(whole) + 1, len(self.poses) - 1)]
        x, y, angle, scale, opacity = (
            a + (b - a) * part for a, b in zip(first[:5], second[:5], strict=True)
        )
        for item in self.items:
            yield item._replace(
                picture=first.picture or item.picture,
                x=item.x + x,
                y=item.y + y,
                width=item.width * scale,
                height=item.height * scale,
                angle=item.angle + angle,
                colour=(*item.colour[:3], round(item.colour[3] * opacity)),
            )


def sampled(steps: int, pose_at: Callable[[float], Pose]) -> tuple[Pose, ...]:
    """The poses of a motion, as its fraction goes from 0 to 1 in `steps`."""
    return tuple(pose_at(n / steps) for n in range(steps + 1))
