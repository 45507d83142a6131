"""Widgets that arrange other widgets. A child that is None is left out."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from game.ui.geometry import Rect
from game.ui.layout import Align, Layout, Memo, Size, Spot, Traits, Widget, aligned
from game.ui.theme import mix


@dataclass(eq=False)
class _Group(Widget):
    children: Sequence[Widget | None]
    _: KW_ONLY
    gap: float = 8

    def __post_init__(self) -> None:
        self.items = [child for child in self.children if child is not None]

    def _memos(self, ui: Layout) -> list[Memo]:
        return [child.memo(ui) for child in self.items]

    def _gaps(self, ui: Layout, count: int) -> int:
        return ui.px(self.gap) * max(0, count - 1)


@dataclass(eq=False, kw_only=True)
class Column(_Group):
    #: None stretches each child across.
    align: Align | None = None

    def traits(self, ui: Layout) -> Traits:
        return self.gap, self.align, *self._memos(ui)

    def measure(self, ui: Layout, width: int) -> Size:
        sizes = [child.size(ui, width) for child in self.items]
        height = sum(height for _, height in sizes) + self._gaps(ui, len(sizes))
        return max((across for across, _ in sizes), default=0), height

    def place(self, ui: Layout, rect: Rect) -> None:
        y, gap, spare = rect.y, ui.px(self.gap), 0
        if shares := sum([child.grow for child in self.items]):
            fixed = sum(child.size(ui, rect.width)[1] for child in self.items if not child.grow)
            spare = max(0, rect.height - fixed - self._gaps(ui, len(self.items)))
        for child in self.items:
            width, height = child.size(ui, rect.width)
            height = int(spare * child.grow / shares) if child.grow else height
            x = rect.x + aligned(self.align, rect.width, width) if self.align else rect.x
            ui.put(child, Rect(x, y, width if self.align else rect.width, height))
            y += height + gap


@dataclass(eq=False, kw_only=True)
class Row(_Group):
    #: None stretches each child to the row's height.
    align: Align | None = "centre"

    def traits(self, ui: Layout) -> Traits:
        return self.gap, self.align, *self._memos(ui)

    def _widths(self, ui: Layout, width: int) -> list[int]:
        room = width - self._gaps(ui, len(self.items))
        widths = [0 if child.grow else child.size(ui, room)[0] for child in self.items]
        if (left := room - sum(widths)) < 0:  # The widest give way, and wrap.
            left = room
            for count, n in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
                widths[n] = min(widths[n], left // (len(widths) - count))
                left -= widths[n]
        if not (shares := sum([child.grow for child in self.items])):
            return widths
        return [
            int(left * child.grow / shares) if child.grow else fixed
            for child, fixed in zip(self.items, widths, strict=True)
        ]

    def measure(self, ui: Layout, width: int) -> Size:
        widths = self._widths(ui, width)
        heights = [child.size(ui, w)[1] for child, w in zip(self.items, widths, strict=True)]
        grows = any(child.grow for child in self.items)
        return width if grows else sum(widths) + self._gaps(ui, len(widths)), max(
            heights, default=0
        )

    def place(self, ui: Layout, rect: Rect) -> None:
        x, gap = rect.x, ui.px(self.gap)
        for child, width in zip(self.items, self._widths(ui, rect.width), strict=True):
            height = min(rect.height, child.size(ui, width)[1]) if self.align else rect.height
            y = rect.y + aligned(self.align or "start", rect.height, height)
            ui.put(child, Rect(x, y, width, height))
            x += width + gap


@dataclass(eq=False, kw_only=True)
class Grid(_Group):
    """Equal cells: as many across as fit at `least_width`, up to `columns`."""

    columns: int = 2
    least_width: float = 0

    def traits(self, ui: Layout) -> Traits:
        return self.gap, self.columns, self.least_width, *self._memos(ui)

    def _rows(self, ui: Layout, width: int) -> tuple[int, list[tuple[list[Widget], int]]]:
        gap = ui.px(self.gap)
        columns = max(1, min(self.columns, (width + gap) // max(1, ui.px(self.least_width) + gap)))
        cell = (width - self._gaps(ui, columns)) // columns
        rows = [self.items[n : n + columns] for n in range(0, len(self.items), columns)]
        return cell, [(row, max(child.size(ui, cell)[1] for child in row)) for row in rows]

    def measure(self, ui: Layout, width: int) -> Size:
        _, rows = self._rows(ui, width)
        return width, sum(height for _, height in rows) + self._gaps(ui, len(rows))

    def place(self, ui: Layout, rect: Rect) -> None:
        (cell, rows), y, gap = self._rows(ui, rect.width), rect.y, ui.px(self.gap)
        for row, height in rows:
            for n, child in enumerate(row):
                ui.put(child, Rect(rect.x + n * (cell + gap), y, cell, height))
            y += height + gap


@dataclass(eq=False, kw_only=True)
class Flow(_Group):
    """Children at their own size, running on to new lines like words."""

    align: Align = "start"

    def traits(self, ui: Layout) -> Traits:
        return self.gap, self.align, *self._memos(ui)

    def _lines(self, ui: Layout, width: int) -> Column:
        lines: list[list[Widget]] = []
        used = width
        for child in self.items:
            across = child.size(ui, width)[0]
            if used + across > width or not lines:
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += across + ui.px(self.gap)
        return Column([Row(line, gap=self.gap) for line in lines], gap=self.gap, align=self.align)

    def measure(self, ui: Layout, width: int) -> Size:
        return self._lines(ui, width).size(ui, width)

    def place(self, ui: Layout, rect: Rect) -> None:
        self._lines(ui, rect.width).place(ui, rect)


@dataclass(eq=False)
class Stack(Widget):
    """Children on top of each other, first at the bottom."""

    children: Sequence[Widget | None]

    def traits(self, ui: Layout) -> Traits:
        return tuple(child.memo(ui) for child in self.children if child)

    def measure(self, ui: Layout, width: int) -> Size:
        sizes = [child.size(ui, width) for child in self.children if child] or [(0, 0)]
        return max(across for across, _ in sizes), max(down for _, down in sizes)

    def place(self, ui: Layout, rect: Rect) -> None:
        for child in filter(None, self.children):
            ui.put(child, rect)


@dataclass(eq=False)
class Pin(Widget):
    """Holds a child at its own size, or at `width`, against a side or corner of the room it has."""

    child: Widget
    across: Align = "centre"
    down: Align = "centre"
    _: KW_ONLY
    margin: float = 0
    width: float | None = None
    most_width: float = 100_000

    def traits(self, ui: Layout) -> Traits:
        return self.child.memo(ui), self.across, self.down, self.margin, self.width, self.most_width

    def measure(self, ui: Layout, width: int) -> Size:
        margins = 2 * ui.px(self.margin)
        room = min(width - margins, ui.px(self.width or self.most_width))
        across, down = self.child.size(ui, room)
        return (room if self.width else across) + margins, down + margins

    def place(self, ui: Layout, rect: Rect) -> None:
        width, height = self.size(ui, rect.width)
        height = rect.height if self.child.grow else min(height, rect.height)
        x = rect.x + aligned(self.across, rect.width, width)
        y = rect.y + aligned(self.down, rect.height, height)
        ui.put(self.child, Rect(x, y, width, height).inset(ui.px(self.margin)))


@dataclass(eq=False)
class Card(Widget):
    """A padded, rounded ground for a child. With `press` it works as a button called `key`."""

    child: Widget
    _: KW_ONLY
    fill: str = "card"
    border: str = ""
    padding: float = 10
    radius: float = 10
    press: Callable[[], object] | None = None
    key: str = ""
    tip: str = ""

    def traits(self, ui: Layout) -> Traits:
        ground = self.fill, self.border, self.padding, self.radius
        return self.child.memo(ui), *ground, bool(self.press), bool(self.key or self.tip)

    def measure(self, ui: Layout, width: int) -> Size:
        padding = 2 * ui.px(self.padding)
        across, down = self.child.size(ui, width - padding)
        least = ui.target() if self.press else 0
        return max(least, across + padding), max(least, down + padding)

    def place(self, ui: Layout, rect: Rect) -> None:
        key, spot = self.key or self.tip, None
        if key or self.press:
            spot = Spot(key, rect, self.press, tip=self.tip, focusable=bool(self.press))
            if self.press and not ui.shows(rect):  # Its words are not laid out, to name it.
                spot.label = key
        lit = spot and ui.spot(spot) and self.press
        fill = mix(ui.theme.colour(self.fill), "#ffffff", 0.07) if lit else self.fill
        ui.box(rect, fill, self.radius, "accent" if lit else self.border, 1.5 if lit else 1)
        ui.solid.append(rect)
        ui.put(self.child, rect.inset(ui.px(self.padding)))
        if spot:
            ui.focus_ring(spot, self.radius)


@dataclass(eq=False)
class Scroll(Widget):
    """Shows as much of a child as there is room for, or `height` of it."""

    child: Widget
    key: str
    _: KW_ONLY
    height: float | None = None

    def traits(self, ui: Layout) -> Traits:
        return self.child.memo(ui), self.height

    def measure(self, ui: Layout, width: int) -> Size:
        across, down = self.child.size(ui, width)
        return across, down if self.height is None else ui.px(self.height)

    def place(self, ui: Layout, rect: Rect) -> None:
        length = self.child.size(ui, rect.width)[1]
        overflow = max(0, length - rect.height)
        offset = ui.memory.scrolled[self.key] = min(ui.memory.scrolled.get(self.key, 0), overflow)
        spot = Spot(self.key, rect, overflow=overflow, focusable=False)
        ui.spot(spot)
        spots_before = len(ui.spots)
        # The margin leaves room for focus rings.
        opening = rect.inset(-ui.px(4), 0 if overflow else -ui.px(4))
        with ui.scrolling(self.key, opening, offset, overflow):
            ui.put(self.child, Rect(rect.x, rect.y - offset, rect.width, max(length, rect.height)))
        if not overflow:
            return
        # With nothing inside to take the focus, it takes it itself, so that keys can scroll it.
        spot.focusable = not any(s.focusable for s in list(ui.spots.values())[spots_before:])
        ui.focus_ring(spot, 4)
        thumb = max(ui.px(24), rect.height * rect.height // length)
        top = rect.y + (rect.height - thumb) * offset // overflow
        ui.box(Rect(rect.right + ui.px(4), top, ui.px(4), thumb), "muted", 2)
