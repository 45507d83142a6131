"""A card as a widget: in a hand, in a tooltip, or enlarged in a dialog."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from ecs import Face
from game.ui.containers import Column
from game.ui.dialog import Answer, Dialog
from game.ui.face_layout import CARD_SHAPE, Laid, lay_out
from game.ui.geometry import Rect
from game.ui.icon_text import IconText, least_pixels, put_pieces
from game.ui.layout import Layout, Size, Spot, Widget
from game.ui.lettering import width_of
from game.ui.marks import Box
from game.ui.widgets import Text

_LIFT = 5


@dataclass(eq=False)
class PlayingCard(Widget):
    """One card, by its id or its `Face`, face down if it is "?". A `Flow` of them is a hand.

    With `press` it works as a button, whose key is the card. One that is too small for all that
    it says is enlarged when it is pointed at, focused or tapped.
    """

    card: str | Face
    press: Callable[[], object] | None = None
    _: KW_ONLY
    #: Why it cannot be played. It is then dimmed, and says so when pointed at or pressed.
    reason: str | None = None
    selected: bool = False
    #: A word or a figure under it, such as what it would score.
    note: str = ""
    width: float = 56
    #: By default, 1.4 times its width.
    height: float = 0
    #: Whether a finger's first tap only lifts it. Turn this off where `press` plays nothing.
    previews: bool = True
    #: Whose back it shows when it is face down.
    deck: str = ""
    key: str = ""

    def _sides(self, ui: Layout, width: int) -> Size:
        across = min(width, ui.target(self.width) if self.press else ui.px(self.width))
        return across, ui.px(self.height) or round(across * CARD_SHAPE)

    def measure(self, ui: Layout, width: int) -> Size:
        across, down = self._sides(ui, width)
        return across, down + ui.px(_LIFT) + (ui.font("strong").line_height if self.note else 0)

    def place(self, ui: Layout, rect: Rect) -> None:
        card, face = self.card, outline_of(self, ui, rect)
        laid, foot = _laid(ui, card, face.width, face.height, self.deck), face.bottom
        key = self.key or (card if isinstance(card, str) else card.title)
        spot = Spot(key, face, self.press, self.reason, previews=self.previews and bool(self.press))
        spot.enlarged = None if laid.whole else card_tip(card)
        hovered = bool(self.press or spot.enlarged) and ui.spot(spot)
        previewed = hovered and spot.previews and ui.skin.fingers and not self.reason
        if self.selected or (hovered and self.press and not self.reason):
            face = face._replace(y=rect.y)
        if ui.shows(face):
            put_pieces(ui, laid.pieces, face.x, face.y)
        radius = round(face.width * 0.065)
        if self.reason:
            ui.mark(Box("#10181c60", radius), face)
        if self.selected or previewed:
            ui.mark(Box(radius=radius, border=ui.theme.accent, border_width=ui.px(3)), face)
        font = ui.font("strong")
        ui.words(self.note, font, "hint", face.centred(width_of(self.note, font), 0).x, foot)
        spot.label = f"{ui.faces.in_words(card)} {self.note}".strip()
        ui.solid.append(face)
        ui.focus_ring(spot, radius / ui.skin.scale)


@dataclass(eq=False)
class LargeCard(Widget):
    """A card to be read, and under it whatever does not fit on it even so."""

    card: str | Face
    width: float

    def _parts(self, ui: Layout, width: int) -> tuple[Size, Laid, Widget]:
        # It leaves room for a dialog's buttons, even on a phone that lies on its side.
        tallest = max(ui.px(150), ui.window.height - ui.px(150))
        across = min(width, ui.px(self.width), round(tallest / CARD_SHAPE))
        sides = across, round(across * CARD_SHAPE)
        laid = _laid(ui, self.card, *sides)
        face = self.card if isinstance(self.card, Face) else ui.faces.by_card.get(self.card)
        if laid.whole or face is None:
            return sides, laid, Widget()
        cost = " ".join(f"{count}{{{token}}}" for token, count in face.cost.items() if count)
        facts = " · ".join(str(fact) for fact in (face.kind, face.value, cost) if fact)
        lines = (IconText(line, "small") for line in (facts, face.text) if line)
        return sides, laid, Column([Widget(), Text(face.title, "strong"), *lines], gap=4)

    def measure(self, ui: Layout, width: int) -> Size:
        (across, down), _, rest = self._parts(ui, width)
        wide, high = rest.size(ui, width)
        return max(across, wide), down + high

    def place(self, ui: Layout, rect: Rect) -> None:
        if ui.shows(rect):
            (across, down), laid, rest = self._parts(ui, rect.width)
            put_pieces(ui, laid.pieces, rect.centred(across, 0).x, rect.y)
            ui.put(rest, Rect(rect.x, rect.y + down, rect.width, rect.height - down))


def card_tip(card: str | Face) -> Widget:
    """A card at a size to be read, for a tooltip."""
    return LargeCard(card, 210)


def enlarged_card(card: str | Face, *answers: Answer, note: str = "") -> Dialog:
    """A dialog that shows one card, with what can be done with it, and Close."""
    words = IconText(note, "small", "hint", "centre") if note else None
    body = Column([LargeCard(card, 260), words])
    return Dialog("", lambda: body, [*answers, Answer("Close")], width=320)


def outline_of(card: PlayingCard, ui: Layout, room: Rect) -> Rect:
    """Where it lies until it is lifted."""
    return Rect(room.x, room.y + ui.px(_LIFT), *card._sides(ui, room.width))


def _laid(ui: Layout, card: str | Face, width: int, height: int, deck: str = "") -> Laid:
    return lay_out(ui.faces.design(card, deck), width, height, least_pixels(ui))
