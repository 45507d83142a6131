"""Widgets that set a value: switch, choice, slider and text field."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from game.ui.caret import nearest_gap
from game.ui.containers import Pin
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Spot, Typing, Widget
from game.ui.lettering import letters_fitting, width_of
from game.ui.theme import faded, mix
from game.ui.widgets import Meter, Text

T = TypeVar("T")

_HEIGHT = 34
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")


@dataclass(eq=False)
class Switch(Widget):
    key: str
    on: bool
    change: Callable[[bool], object]
    _: KW_ONLY
    reason: str | None = None

    def measure(self, ui: Layout, width: int) -> Size:
        return ui.px(48), ui.target(26)

    def place(self, ui: Layout, rect: Rect) -> None:
        width, height = self.size(ui, rect.width)
        rect = rect.centred(rect.width, height)._replace(x=rect.right - width, width=width)
        spot = Spot(self.key, rect, lambda: self.change(not self.on), self.reason)
        spot.label = f"{self.key}: {'on' if self.on else 'off'}"
        rect = rect.centred(width, height := ui.px(26))
        hovered = ui.spot(spot)
        track = ui.theme.accent if self.on and not self.reason else ui.theme.control
        ui.box(rect, mix(track, "#ffffff", 0.12 * hovered), 13, "line")
        knob = Rect(rect.right - height if self.on else rect.x, rect.y, height, height)
        ui.box(knob.inset(ui.px(4)), "panel" if self.on else "muted", 13)
        if self.on:
            ui.art("ui/check", knob.inset(ui.px(6)), "accent")
        ui.focus_ring(spot, 13)


@dataclass(eq=False)
class Choice(Widget, Generic[T]):
    """One of several, stepped through with its arrows or with left and right."""

    key: str
    labels: Mapping[T, str]
    value: T
    change: Callable[[T], object]

    def _step(self, by: int) -> None:
        values = list(self.labels)
        now = values.index(self.value) if self.value in values else -1
        self.change(values[(now + by) % len(values)])

    def _text(self) -> Widget:
        return Text(self.labels.get(self.value, str(self.value)), "strong", align="centre")

    def measure(self, ui: Layout, width: int) -> Size:
        width = min(width, ui.px(200))
        return width, max(ui.target(_HEIGHT), self._text().size(ui, width - 2 * ui.target(26))[1])

    def place(self, ui: Layout, rect: Rect) -> None:
        spot = Spot(self.key, rect, lambda: self._step(1), adjust=self._step)
        ui.box(rect, mix(ui.theme.control, "#ffffff", 0.08 * ui.spot(spot)), 8, "line")
        spot.label = f"{self.key}: {self.labels.get(self.value, self.value)}"
        side = ui.target(26)
        for by, name, x in ((-1, "left", rect.x), (1, "right", rect.right - side)):
            arrow = Rect(x, rect.y, side, rect.height)
            press = (lambda: self._step(-1)) if by < 0 else spot.press
            lit = ui.spot(Spot(f"{self.key} {name}", arrow, press, focusable=False))
            ui.art(f"ui/{name}", arrow.centred(ui.px(16), ui.px(16)), "accent" if lit else "muted")
        Pin(self._text()).place(ui, rect.inset(side, 0))
        ui.focus_ring(spot, 8)


@dataclass(eq=False)
class Slider(Widget):
    key: str
    fraction: float
    change: Callable[[float], object]
    #: How far left and right move it.
    step: float = 0.1

    def _set(self, fraction: float) -> None:
        self.change(min(1.0, max(0.0, fraction)))

    def measure(self, ui: Layout, width: int) -> Size:
        return min(width, ui.px(200)), ui.target(26)

    def place(self, ui: Layout, rect: Rect) -> None:
        spot = Spot(
            self.key,
            rect,
            adjust=lambda by: self._set(self.fraction + by * self.step),
            slide=self._set,
        )
        hovered, knob = ui.spot(spot), ui.px(18)
        Meter(self.fraction, height=6).place(ui, rect.centred(rect.width, ui.px(6)))
        x = rect.x + round((rect.width - knob) * self.fraction)
        ui.box(rect.centred(knob, knob)._replace(x=x), "#ffffff" if hovered else "text", 9)
        ui.focus_ring(spot, 8)


@dataclass(eq=False)
class Field(Widget):
    """One line of text. Enter calls `submit`."""

    key: str
    text: str
    change: Callable[[str], None]
    _: KW_ONLY
    placeholder: str = ""
    most: int = 24
    submit: Callable[[], object] | None = None

    def measure(self, ui: Layout, width: int) -> Size:
        return min(width, ui.px(200)), ui.target(_HEIGHT)

    def place(self, ui: Layout, rect: Rect) -> None:
        spot = Spot(self.key, rect)
        spot.typing = Typing(self.text, self.change, self.key, self.most, self.submit)
        hovered, editing = ui.spot(spot), ui.memory.editing == spot.key
        ui.box(rect, "background", 8, "accent" if editing else "muted" if hovered else "line")
        font, room = ui.font("body"), rect.inset(ui.px(10), 0)
        y = rect.y + (rect.height - font.line_height) // 2
        whole = (self.text or ("" if editing else self.placeholder)).translate(_ON_ONE_LINE)
        caret, first = ui.memory.caret, 0
        if editing:
            shown, first = caret.shown(whole, font, room.width), caret.first
            start, end, at = (
                room.x + width_of(shown[: max(0, place - first)], font)
                for place in (*caret.span, caret.at)
            )
            ui.box(Rect(start, y, end - start, font.line_height), faded(ui.theme.accent, 0.4))
            ui.box(Rect(at - ui.px(1), y, ui.px(2), font.line_height), "accent")
        else:
            fits = letters_fitting(whole[:300], font, room.width)
            shown = whole if fits == len(whole) else f"{whole[: max(0, fits - 2)]}…"
        ui.words(shown, font, "text" if self.text else "muted", room.x, y)

        def place_at(x: float) -> int:
            # Past either end is one letter further, so that a drag there scrolls.
            beyond = (x > room.right) - (x < room.x)
            place = first + nearest_gap(shown, font, x - room.x) + beyond
            return max(0, min(len(self.text), place))

        spot.typing.place_at = place_at
        ui.focus_ring(spot, 8)
