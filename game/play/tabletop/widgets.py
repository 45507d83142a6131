"""Cards, dice, tracks and seats' markers, and the marks that say what can be touched."""

from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from ecs import Track
from game.play.tabletop.things import Touch
from game.ui.face_layout import gists, lay_out
from game.ui.faces import Design
from game.ui.flights import Flights
from game.ui.geometry import Rect
from game.ui.icon_text import least_pixels, put_pieces
from game.ui.layout import Layout, Size, Spot, Traits, Widget
from game.ui.lettering import Font, width_of
from game.ui.pieces import Wording, centred
from game.ui.playing_card import PlayingCard, card_tip, outline_of
from game.ui.theme import faded, mix

_INK, _IVORY = "#1b2430", "#f7f1e1"
_LEAST_TITLED, _LEAST_WITH_ICONS = 66, 40
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def _write(ui: Layout, text: str, font: Font, colour: str, rect: Rect) -> None:
    put_pieces(ui, [centred(text, font, colour, rect)])


def _pill(ui: Layout, text: str, x: float, y: float, fill: str, ink: str = "background") -> None:
    font = ui.font("section")
    size = width_of(text, font) + ui.px(12), font.line_height + ui.px(1)
    ui.box(rect := Rect(round(x), round(y), 0, 0).centred(*size), fill, 9, "background")
    _write(ui, text, font, ink, rect)


def _glow(ui: Layout, rect: Rect, touch: Touch, radius: float, *, lit: bool) -> None:
    """What has only a lesser move open is outlined faintly."""
    if touch.selected or touch.verb:
        colour = ui.theme.accent if touch.selected or lit else ui.theme.good
        strong = touch.selected or touch.rank < 2
        fill, border = faded(colour, 0.14 * strong), faded(colour, 1 if strong or lit else 0.3)
        ui.box(rect, fill, radius, border, 3 if touch.selected else 2 if strong else 1)


@dataclass(eq=False)
class Touchable(Widget):
    child: Widget
    key: str
    touch: Touch
    #: For a screen reader.
    name: str
    _: KW_ONLY
    padding: float = 4
    radius: float = 12
    fill: str = ""
    border: str = ""
    #: Its tooltip, where that is not its name.
    tip: str | None = None
    #: Not where the child marks itself.
    glows: bool = True

    def measure(self, ui: Layout, width: int) -> Size:
        padding, least = 2 * ui.px(self.padding), ui.target() if self.touch.press else 0
        across, down = self.child.size(ui, width - padding)
        return max(least, across + padding), max(least, down + padding)

    def place(self, ui: Layout, rect: Rect) -> None:
        touch = self.touch
        tip = self.name if self.tip is None else self.tip
        spot = Spot(self.key, rect, touch.press, touch.reason, tip)
        spot.focusable, spot.previews = bool(touch.press), touch.previews
        lit = ui.spot(spot) and bool(touch.press) and not touch.reason
        if self.fill:
            fill = mix(ui.theme.colour(self.fill), "#ffffff", 0.06 * lit)
            ui.box(rect, fill, self.radius, self.border or "line", 2 if self.border else 1)
        if self.glows:
            _glow(ui, rect, touch, self.radius, lit=lit)
        spots = len(ui.spots)
        ui.put(self.child, rect.inset(ui.px(self.padding)))
        for card in list(ui.spots.values())[spots:]:  # It is enlarged on hover, and no more.
            card.press, card.reason, card.focusable = touch.press, touch.reason, False
            if ui.skin.fingers:
                del ui.spots[card.key]
        ui.focus_ring(spot, self.radius)
        if touch.verb and (lit or (ui.memory.show_focus and ui.memory.focus == spot.key)):
            _pill(ui, touch.verb, rect.centre[0], rect.bottom, "accent")
        spot.label = f"{touch.verb}: {self.name}" if touch.verb else self.name


@dataclass(eq=False)
class TableCard(Widget):
    card: PlayingCard
    touch: Touch = Touch()  # noqa: RUF009 - it is a tuple
    #: How many lie in the stack that it tops.
    count: int = 0

    def measure(self, ui: Layout, width: int) -> Size:
        return self.card.size(ui, width)

    def place(self, ui: Layout, rect: Rect) -> None:
        touch, face = self.touch, outline_of(self.card, ui, rect)
        across, radius = face.width, self.card.width / 14
        for depth in range(min(2, self.count - 1), 0, -1):
            under = face._replace(x=face.x + depth * across // 60, y=face.y + depth * across // 50)
            ui.box(under, "#b9b09a", radius, "#00000070")
        _glow(ui, face.inset(-ui.px(3)), touch._replace(selected=False), radius + 3, lit=False)
        self.card.place(ui, rect)
        if touch.rank == 1 and face.height > ui.px(130):  # On a smaller one it would hide the cost.
            _pill(ui, touch.verb, face.centre[0], face.bottom + ui.px(3), "good")
        elif self.count > 1:
            low = face.bottom - max(ui.px(9), face.height // 7)
            _pill(ui, str(self.count), face.centre[0], low, "panel", "text")


@dataclass(eq=False)
class Miniature(Widget):
    """A card too small for its rules: its colour and value, with their icons or its picture."""

    card: str
    width: float

    def measure(self, ui: Layout, width: int) -> Size:
        return PlayingCard(self.card, width=self.width).size(ui, width)

    def place(self, ui: Layout, rect: Rect) -> None:
        design = ui.faces.design(self.card)
        face = outline_of(PlayingCard(self.card, width=self.width), ui, rect)
        if isinstance(design, Design):
            title = design.title if self.width >= _LEAST_TITLED else ""
            gist = next(gists(design.text), None) if self.width >= _LEAST_WITH_ICONS else None
            text = gist or Wording("")
            design = design._replace(title=title, kind="", text=text, flavour="", cost=())
            ui.spot(Spot("miniature", rect, focusable=False, enlarged=card_tip(self.card)))
        pieces = lay_out(design, face.width, face.height, least_pixels(ui)).pieces
        put_pieces(ui, pieces, face.x, face.y)


@dataclass(eq=False)
class Gap(Widget):
    """The outline of a card that is not there, with as much room as one."""

    like: PlayingCard

    def measure(self, ui: Layout, width: int) -> Size:
        return self.like.size(ui, width)

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.box(outline_of(self.like, ui, rect), "#00000028", self.like.width / 14, "#ffffff1c")


@dataclass(eq=False)
class Fan(Widget):
    """Cards side by side, which overlap as much as they must."""

    cards: Sequence[Widget]

    def measure(self, ui: Layout, width: int) -> Size:
        across, down = self.cards[0].size(ui, width)
        return min(width, len(self.cards) * (across + ui.px(3)) - ui.px(3)), down

    def place(self, ui: Layout, rect: Rect) -> None:
        across, down = self.cards[0].size(ui, rect.width)
        stride = min(across + ui.px(3), (rect.width - across) / max(1, len(self.cards) - 1))
        for n, card in enumerate(self.cards):
            ui.put(card, Rect(rect.x + round(n * stride), rect.y, across, down))


@dataclass(eq=False)
class Die(Widget):
    face: int
    sides: int
    points: float
    #: How far it is off the table.
    hop: float = 0

    def traits(self, ui: Layout) -> Traits:
        return self.face, self.sides, self.points, self.hop

    def measure(self, ui: Layout, width: int) -> Size:
        return ui.px(self.points), ui.px(self.points)

    def place(self, ui: Layout, rect: Rect) -> None:
        side, radius = ui.px(self.points), self.points / 5
        rect = rect._replace(y=rect.y - ui.px(self.hop)).centred(side, side)
        ui.box(rect, "#b3a98f", radius)
        ui.box(top := rect._replace(height=side - side // 14), _IVORY, radius)
        if not self.face:  # A game that conceals its dice has no true face to give.
            return
        if self.sides > len(_PIPS):
            _write(ui, str(self.face), Font("bold", round(side * 0.48)), _INK, top)
            return
        pip = max(3, round(side * 0.18))
        for row, column in (divmod(int(place), 3) for place in _PIPS[self.face]):
            x, y = (round((n - 1) * side * 0.25) for n in (column, row))
            ui.box(top._replace(x=top.x + x, y=top.y + y).centred(pip, pip), _INK, self.points / 11)


@dataclass(eq=False)
class Marker(Widget):
    """A disc with a seat's initial, since colour is never the only sign."""

    text: str
    colour: str
    points: float
    badge: str = ""

    def traits(self, ui: Layout) -> Traits:
        return self.text, self.colour, self.points, self.badge

    def measure(self, ui: Layout, width: int) -> Size:
        return ui.px(self.points), ui.px(self.points)

    def place(self, ui: Layout, rect: Rect) -> None:
        side, colour = ui.px(self.points), ui.theme.colour(self.colour)
        rect = rect.centred(side, side)
        ui.box(rect, colour, self.points / 2, mix(colour, "#ffffff", 0.45), self.points / 18)
        size = max(side * 0.52, ui.font("tiny").pixels)
        _write(ui, self.text, Font("bold", round(size)), _INK, rect)
        if self.badge:
            small = max(ui.px(13), side // 3)
            corner = Rect(rect.right - small * 4 // 5, rect.bottom - small * 5 // 6, small, small)
            ui.box(corner, "background", small / ui.skin.scale / 2)
            tint = "good" if self.badge == "ui/check" else "accent"
            ui.art(self.badge, corner.inset(small // 6), tint)


@dataclass(eq=False)
class TrackBar(Widget):
    """The spaces of the tracks that share a name, and the marker of each."""

    tracks: Sequence[Track]
    markers: Sequence[tuple[Hashable, Marker]]
    flights: Flights

    def measure(self, ui: Layout, width: int) -> Size:
        return width, self.markers[0][1].size(ui, width)[1] + ui.px(2)

    def place(self, ui: Layout, rect: Rect) -> None:
        length, side = max(track.length for track in self.tracks), rect.height - ui.px(2)
        font, stride = ui.font("tiny"), (rect.width - side) / length

        def space(number: int, size: int = side) -> Rect:
            at = Rect(rect.x + round(number * stride), rect.y, side, rect.height)
            return at.centred(size, size)

        rail = rect.centred(rect.width - side, ui.px(6))
        reached = next((track.at for track in self.tracks if track.seat is None), 0)
        ui.box(rail, "control", 3)
        if reached:
            ui.box(rail._replace(width=round(reached * stride)), "accent", 3)
        dot = max(font.line_height + ui.px(2), side * 3 // 4)
        every = next(
            n for n in (1, 2, 5, 10, 20, 50, 100, 250, 1000) if n * stride > dot or n > 999
        )
        numbers = [n for n in range(0, length, every) if (length - n) * stride > dot]
        places = [self._lean(n, space(one.at), stride, rect) for n, one in enumerate(self.tracks)]
        for number in (*numbers, length):
            passed, at = 0 < number <= reached, space(number, dot)
            fill = mix(ui.theme.accent, ui.theme.panel, 0.45) if passed else "control"
            ui.box(at, fill, side, "accent" if number == length else "line")
            if not any(at.inset(dot // 5).touches(place) for place in places):
                _write(ui, str(number), font, "text" if passed else "muted", at)
        for n, (place, (key, marker)) in enumerate(zip(places, self.markers, strict=True)):
            covered = any(place.inset(side // 2 - 1).touches(later) for later in places[n + 1 :])
            shown = replace(marker, text="") if covered else marker
            self.flights.landmark(key, shown).place(ui, place)

    def _lean(self, number: int, place: Rect, stride: float, bar: Rect) -> Rect:
        """Markers on one space fan out, so that each shows."""
        here = [n for n, other in enumerate(self.tracks) if other.at == self.tracks[number].at]
        side = place.width
        step = min(side * 0.7, max(stride - side / 2, 1.5 * side) / len(here))
        spread = step * (len(here) - 1)
        first = max(bar.x, min(place.x - spread / 2, bar.right - side - spread))
        return place._replace(x=round(first + step * here.index(number)))
