"""Dialogs, toasts and tooltips: what floats over a screen."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from game.ui.containers import Card, Column, Grid, Pin, Row, Scroll
from game.ui.geometry import Rect
from game.ui.layout import Layout, Widget, aligned
from game.ui.surface import Surface
from game.ui.widgets import Button, ButtonStyle, Picture, Text


@dataclass
class Answer:
    """A button along the bottom of a dialog, which closes it and then calls `then`."""

    label: str
    then: Callable[[], object] | None = None
    style: ButtonStyle = "plain"


@dataclass(eq=False)
class Dialog:
    """Takes all input until it is answered or cancelled. The first answer has the focus."""

    title: str
    #: Words, or a function that describes the body afresh after every press.
    body: str | Callable[[], Widget]
    answers: Sequence[Answer] = (Answer("OK"),)
    _: KW_ONLY
    width: float = 440
    focus: str | None = None
    closed: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        first = self.answers[0].label if self.answers else None
        self.surface = Surface(self._tree, self.focus or first)

    def close(self) -> None:
        self.closed = True

    def _button(self, answer: Answer) -> Widget:
        def press() -> None:
            self.close()
            if answer.then:
                answer.then()

        return Button(answer.label, press, style=answer.style)

    def _tree(self) -> Widget:
        body = Text(self.body) if isinstance(self.body, str) else self.body()
        buttons = [self._button(answer) for answer in self.answers]
        parts = [
            Text(self.title, "title"),
            Scroll(body, "dialog", grow=1),
            Grid(buttons, columns=len(buttons), least_width=120) if buttons else None,
        ]
        card = Card(Column(parts, gap=14), fill="panel", border="line", padding=20, radius=14)
        return _Dimmed(Pin(card, width=self.width, margin=14))


@dataclass(eq=False)
class _Dimmed(Widget):
    child: Widget

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.box(rect, "#000000a0")
        self.child.place(ui, rect)


def toast(text: str, icon: str, colour: str) -> Widget:
    line = Row([Picture(icon, 22, colour if icon.startswith("ui/") else ""), Text(text, "strong")])
    return Card(line, fill="card", border=colour, padding=10)


@dataclass(eq=False)
class Tooltip(Widget):
    """Stands above or below `anchor`, wherever it fits in the window."""

    content: Widget
    anchor: Rect
    below: bool = False
    #: What it speaks of. It goes to the side, or further off, rather than cover any.
    avoid: Sequence[Rect] = ()

    def place(self, ui: Layout, rect: Rect) -> None:
        card = Card(self.content, fill="background", border="muted", padding=8, radius=7)
        room, gap = rect.inset(ui.px(6)), ui.px(7)
        width, height = card.size(ui, min(room.width, ui.px(290)))
        x = self.anchor.x + aligned("centre", self.anchor.width, width)
        above, below = self.anchor.y - gap - height, self.anchor.bottom + gap
        goes_below = above < room.y or (self.below and below + height <= room.bottom)
        y = min(below, room.bottom - height) if goes_below else above
        places = [(x, y)]
        if self.avoid:
            level = self.anchor.y + aligned("centre", self.anchor.height, height)
            for thing in (self.anchor, *self.avoid):
                places += [(x, thing.y - gap - height), (x, thing.bottom + gap)]
                places += [(thing.right + gap, level), (thing.x - gap - width, level)]
        rects = [
            Rect(max(room.x, min(x, room.right - width)), max(room.y, y), width, height)
            for x, y in places
            if y + height <= room.bottom or (x, y) == places[0]
        ]
        named = self.anchor, *self.avoid
        card.place(ui, min(rects, key=lambda rect: sum(map(rect.touches, named))))
