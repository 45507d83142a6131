"""Widgets that show something, and the button."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from game.controls.actions import Action
from game.ui.containers import Card, Column, Flow, Pin, Row
from game.ui.geometry import Rect
from game.ui.layout import Align, Layout, Size, Spot, Traits, Widget, aligned
from game.ui.lettering import Font, keeping_words_whole, width_of, wrap
from game.ui.marks import Words
from game.ui.theme import Style, faded, mix

ButtonStyle = Literal["plain", "primary", "good", "danger", "quiet"]

_ANY_WIDTH = 10_000


@dataclass(eq=False)
class Text(Widget):
    text: str
    style: Style = "body"
    colour: str = "text"
    align: Align = "start"

    def traits(self, ui: Layout) -> Traits:
        return self.text, self.style, self.colour, self.align

    def _font(self, ui: Layout, width: int) -> Font:
        font = ui.font(self.style)
        return keeping_words_whole(self.text, font, width) if font.face == "display" else font

    def measure(self, ui: Layout, width: int) -> Size:
        font = self._font(ui, width)
        lines = wrap(self.text, font, width)
        return max(width_of(line, font) for line in lines), len(lines) * font.line_height

    def place(self, ui: Layout, rect: Rect) -> None:
        if not ui.shows(rect):
            return
        font = self._font(ui, rect.width)
        for n, line in enumerate(wrap(self.text, font, max(1, rect.width))):
            x = rect.x + aligned(self.align, rect.width, width_of(line, font))
            ui.words(line, font, self.colour, x, rect.y + n * font.line_height)


@dataclass(eq=False)
class Counter(Text):
    """A number that ticks to its new value. `text` is the value as it should end up."""

    _: KW_ONLY
    key: str
    value: float

    def traits(self, ui: Layout) -> Traits:
        return self.text, self.style, self.colour, self.key, self.value

    def place(self, ui: Layout, rect: Rect) -> None:
        words = Words(self.text, self._font(ui, rect.width), ui.theme.colour(self.colour))
        ui.figure(self.key, self.value, words, rect.right, rect.y)


@dataclass(eq=False)
class Picture(Widget):
    sprite: str
    points: float = 24
    tint: str = ""
    _: KW_ONLY
    #: Degrees clockwise.
    angle: float = 0

    def traits(self, ui: Layout) -> Traits:
        return self.sprite, self.points, self.tint, self.angle

    def measure(self, ui: Layout, width: int) -> Size:
        side = min(width, ui.px(self.points))
        return side, side

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.art(self.sprite, rect.centred(*self.size(ui, rect.width)), self.tint, angle=self.angle)


@dataclass(eq=False)
class Cover(Widget):
    """A picture as wide as its room, cropped to a shape."""

    sprite: str
    #: Height over width.
    shape: float = 0.625

    def measure(self, ui: Layout, width: int) -> Size:
        return width, round(width * self.shape)

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.art(self.sprite, rect, radius=8)


@dataclass(eq=False)
class Meter(Widget):
    fraction: float
    colour: str = "accent"
    height: float = 8

    def traits(self, ui: Layout) -> Traits:
        return self.fraction, self.colour, self.height

    def measure(self, ui: Layout, width: int) -> Size:
        return width, ui.px(self.height)

    def place(self, ui: Layout, rect: Rect) -> None:
        radius, filled = self.height / 2, round(rect.width * min(1.0, self.fraction))
        ui.box(rect, "control", radius)
        if filled > 0:
            ui.box(rect._replace(width=max(filled, rect.height)), self.colour, radius)


def section(title: str, *children: Widget | None, gap: float = 6) -> Widget:
    """Children under a small heading."""
    return Column([Text(title, "section", "muted"), *children], gap=gap)


def amount(sprite: str, text: object, colour: str = "text", style: Style = "small") -> Widget:
    """An icon with a figure beside it."""
    return Row([Picture(sprite, 16), Text(str(text), style, colour)], gap=3)


def chip(
    label: str,
    value: float | str | None = None,
    *,
    icon: str = "",
    note: str = "",
    note_colour: str = "muted",
    tip: str = "",
) -> Widget:
    """A pill such as "Gold 125 +28". A number ticks when it changes."""
    figure: Widget | None = None
    if isinstance(value, str):
        figure = Text(value, "strong")
    elif value is not None:
        figure = Counter(str(value), "strong", key=f"{label} {icon}", value=value)
    parts = [
        Picture(icon, 18) if icon else None,
        Text(label, "body", "muted") if figure and label else None,
        figure or Text(label, "strong", "accent"),
        Text(note, "small", note_colour) if note else None,
    ]
    padded = Row([Widget(), *parts, Widget()], gap=5)
    return Card(padded, fill="panel", border="line", padding=6, radius=16, tip=tip)


@dataclass(eq=False)
class Button(Widget):
    label: str
    press: Callable[[], object]
    _: KW_ONLY
    icon: str = ""
    style: ButtonStyle = "plain"
    #: A second line: words, or (sprite, figure) pairs such as a price.
    detail: str | Sequence[tuple[str, object]] = ""
    #: A last line, across the whole button: what pressing it brings.
    gives: str = ""
    #: Why it is unavailable. It is then greyed, and says so when pointed at or pressed.
    reason: str | None = None
    tip: str = ""
    selected: bool = False
    #: The action that does the same, whose key or button is shown.
    shortcut: Action | None = None
    #: Names it for the focus; the label by default.
    key: str = ""
    icon_size: float = 18
    #: For a card: whether a finger's first tap only marks it, and a second presses it.
    previews: bool = False

    def traits(self, ui: Layout) -> Traits:
        prompt = ui.skin.prompt(self.shortcut) if self.shortcut and self.label else ""
        detail = self.detail
        prices = detail if isinstance(detail, str) else tuple((a, str(b)) for a, b in detail)
        look = self.icon, self.icon_size, self.style, bool(self.reason)
        return self.label, prices, self.gives, prompt, *look

    def _colours(self, ui: Layout) -> tuple[str, str]:
        theme = ui.theme
        if self.reason:
            return mix(theme.panel, theme.control, 0.45), mix(theme.panel, theme.muted, 0.8)
        return {
            "plain": (theme.control, theme.text),
            "quiet": (faded(theme.panel, 0.92), theme.text),
            "primary": (theme.accent, mix(theme.background, "#000000", 0.3)),
            "good": (mix(theme.panel, theme.good, 0.42), "#ffffff"),
            "danger": (mix(mix(theme.bad, "#ff0000", 0.15), theme.panel, 0.42), "#ffffff"),
        }[self.style]

    def face(self, ui: Layout, width: int) -> Widget:
        ink = self._colours(ui)[1]
        soft_ink = faded(ink, 0.85)
        detail: Widget | None = None
        if self.detail and isinstance(self.detail, str):
            detail = Text(self.detail, "tiny", soft_ink, "centre")
        elif not isinstance(self.detail, str) and self.detail:
            prices = [amount(sprite, text, soft_ink, "tiny") for sprite, text in self.detail]
            detail = Flow(prices, gap=5, align="centre")
        art_tint = ink if self.icon.startswith("ui/") else "#ffffff80" if self.reason else ""
        prompt = ui.skin.prompt(self.shortcut) if self.shortcut and self.label else ""
        words = Column([Text(self.label, "strong", ink, "centre"), detail], gap=0, align="centre")
        icon = Picture(self.icon, self.icon_size, art_tint) if self.icon else None
        cap = key_cap(prompt, ink) if prompt else None
        # Sooner than break a word, it does without its key and then its icon.
        spare = width - max(width_of(word, ui.font("strong")) for word in self.label.split(" "))
        if icon and self.label and (spare := spare - icon.size(ui, width)[0] - ui.px(6)) < 0:
            icon = None
        if cap and spare < cap.size(ui, _ANY_WIDTH)[0] + ui.px(6):
            cap = None
        face = Row([icon, words if self.label else None, cap], gap=6)
        if not self.gives:
            return face
        gain = Text(self.gives, "tiny", soft_ink if self.reason else "hint", "centre")
        return Column([face, gain], gap=0, align="centre")

    def measure(self, ui: Layout, width: int) -> Size:
        padding = 2 * ui.px(8)
        across, down = self.face(ui, width - padding).size(ui, width - padding)
        roomy = across + padding + (ui.px(8) if self.label else 0)
        return min(width, max(roomy, ui.target())), max(ui.target(34), down + ui.px(8))

    def place(self, ui: Layout, rect: Rect) -> None:
        tip = self.tip
        if self.shortcut and not self.label and (prompt := ui.skin.prompt(self.shortcut)):
            tip = f"{tip} ({prompt})"
        spot = Spot(self.key or self.label or self.tip, rect, self.press, self.reason, tip)
        spot.previews = self.previews
        hovered = ui.spot(spot)
        marked = self.selected or (hovered and self.previews and not self.reason)
        ui.solid.append(spot.visible)
        if not ui.shows(rect):
            spot.label = self.label or tip
            return
        fill = self._colours(ui)[0]
        fill = mix(fill, "#ffffff", 0.13) if hovered and not self.reason else fill
        border = "accent" if marked else mix(fill, "#ffffff", 0.04 if self.reason else 0.12)
        ui.box(rect, fill, 8, border, 2 if marked else 1)
        ui.put(_Face(self), rect.inset(ui.px(8), 0))
        ui.focus_ring(spot, 8)


@dataclass(eq=False)
class _Face(Widget):
    """What is on a button. Having no spot, it is not even built while it stays the same."""

    button: Button

    def traits(self, ui: Layout) -> Traits:
        return (self.button.memo(ui),)

    def place(self, ui: Layout, rect: Rect) -> None:
        Pin(self.button.face(ui, rect.width)).place(ui, rect)


def key_cap(name: str, ink: str = "#f4ecd6") -> Widget:
    """The name of a key or a gamepad button, in a frame."""
    label = Row([Widget(), Text(name, "tiny", ink), Widget()], gap=3)
    return Card(label, fill="#00000000", border=faded(ink, 0.55), padding=1, radius=5)
