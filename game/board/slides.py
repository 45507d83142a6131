"""Whatever moved between two scenes slides there, and whatever is new makes its entrance."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from game.board.scene import Drawing, Item

SLIDE_SECONDS = 0.2

Group = Literal["sprites", "labels"]


class Slide(NamedTuple):
    """The item at `drawing.<group>[z][slot]` is on its way there from `start`."""

    group: Group
    z: float
    slot: int
    start: Item


def slid(drawing: Drawing, slides: Sequence[Slide], fraction: float) -> Drawing:
    """`drawing` as it looks when `fraction` of `SLIDE_SECONDS` has passed."""
    if not slides:
        return drawing
    sprites = {z: list(items) for z, items in drawing.sprites.items()}
    labels = {z: list(items) for z, items in drawing.labels.items()}
    for group, z, slot, start in slides:
        items = (sprites if group == "sprites" else labels)[z]
        items[slot] = _between(start, items[slot], fraction)
    return drawing._replace(sprites=sprites, labels=labels)


class Slides:
    """Compares each drawing with the one before it, by the keys of their items."""

    def __init__(self) -> None:
        self.under_way: tuple[Slide, ...] = ()
        self._ends: list[Item] = []
        self._keyed: dict[Hashable, Item] = {}
        self._elapsed = 0.0

    @property
    def fraction(self) -> float:
        return min(1.0, self._elapsed / SLIDE_SECONDS) if self.under_way else 1.0

    def show(self, drawing: Drawing, *, animate: bool) -> None:
        """Without `animate`, anything already sliding carries on if its goal is unchanged."""
        starts = {end: slide.start for end, slide in zip(self._ends, self.under_way, strict=True)}
        before = self._keyed
        before |= {end.key: _between(start, end, self.fraction) for end, start in starts.items()}
        slides, self._ends, self._keyed = [], [], {}
        for group, z, slot, item in _keyed_items(drawing):
            self._keyed[item.key] = item
            if start := _start_of(item, before.get(item.key)) if animate else starts.get(item):
                slides.append(Slide(group, z, slot, start._replace(key=None)))
                self._ends.append(item)
        self.under_way = tuple(slides)
        if animate:
            self._elapsed = 0.0

    def update(self, seconds: float) -> None:
        self._elapsed += seconds
        if self._elapsed >= SLIDE_SECONDS:
            self.under_way, self._ends = (), []


def _keyed_items(drawing: Drawing) -> list[tuple[Group, float, int, Item]]:
    groups: tuple[Group, ...] = "sprites", "labels"
    return [
        (group, z, slot, item)
        for group in groups
        for z, items in getattr(drawing, group).items()
        for slot, item in enumerate(items)
        if item.key is not None
    ]


def _start_of(item: Item, before: Item | None) -> Item | None:
    if before is not None:
        moved = before.x != item.x or before.y != item.y
        return item._replace(x=before.x, y=before.y) if moved else None
    if item.entrance is None:
        return None
    scale = {"drop": 1.5, "grow": 0.2, "fade": 1.0}[item.entrance]
    clear = (*item.colour[:3], 0)
    return item._replace(width=item.width * scale, height=item.height * scale, colour=clear)


def _between(start: Item, end: Item, fraction: float) -> Item:
    left = (1 - fraction) ** 3

    def blend(first: float, last: float) -> float:
        return last + (first - last) * left

    return end._replace(
        x=blend(start.x, end.x),
        y=blend(start.y, end.y),
        width=blend(start.width, end.width),
        height=blend(start.height, end.height),
        colour=(*end.colour[:3], round(blend(start.colour[3], end.colour[3]))),
    )
