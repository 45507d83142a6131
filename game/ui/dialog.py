"""Dialogs, toasts and tooltips: what floats over a screen."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import reduce

from game.ui.containers import Card, Column, Grid, Pin, Row, Scroll
from game.ui.geometry import Rect
from game.ui.layout import Layout, Widget
from game.ui.surface import Surface
from game.ui.widgets import Button, ButtonStyle, Picture, Text


@dataclass
class Answer:
    """A button along the bottom of a dialog, which closes it and then calls `then`."""

    label: str
    then: Callable[[], object] | None = None
    style: ButtonStyle = "plain"
    #: A second line on it.
    detail: str = ""
    #: Why it cannot be given. It is then greyed.
    reason: str | None = None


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

        return Button(
            answer.label, press, style=answer.style, detail=answer.detail, reason=answer.reason
        )

    def _tree(self) -> Widget:
        body = Text(self.body) if isinstance(self.body, str) else self.body()
        buttons = [self._button(answer) for answer in self.answers]
        parts = [
            Text(self.title, "title") if self.title else None,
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
    """Stands beside `anchor`, on whichever side covers least of it and of `avoid`."""

    content: Widget
    anchor: Rect
    below: bool = False
    #: What else it speaks of.
    avoid: Sequence[Rect] = ()

    def place(self, ui: Layout, rect: Rect) -> None:
        card = Card(self.content, fill="background", border="muted", padding=8, radius=7)
        room, gap, anchor = rect.inset(ui.px(6)), ui.px(7), self.anchor
        width, height = card.size(ui, min(room.width, ui.px(290)))
        middle = anchor.centred(width, height)
        places = []
        for around in (anchor, reduce(Rect.union, self.avoid, anchor)):
            above, below = (middle.x, around.y - gap - height), (middle.x, around.bottom + gap)
            places += [below, above] if self.below else [above, below]
            places += [(around.right + gap, middle.y), (around.x - gap - width, middle.y)]
        in_room = (
            Rect(
                max(room.x, min(x, room.right - width)),
                max(room.y, min(y, room.bottom - height)),
                width,
                height,
            )
            for x, y in places
        )
        card.place(ui, min(in_room, key=self._covered))

    def _covered(self, place: Rect) -> list[int]:
        overlaps = (place.overlap(other) for other in (self.anchor, *self.avoid))
        areas = [0 if part.empty else part.width * part.height for part in overlaps]
        return [areas[0], sum(areas)]
