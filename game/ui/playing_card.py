"""A playing card as a widget, and the face that it shares with a card on the board."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from ecs.kit.cards import HIDDEN, card_label, has_suit
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Spot, Widget
from game.ui.lettering import Font, width_of

#: Height over width.
CARD_SHAPE = 1.4
_BLACK, _RED = "#1b2430", "#c22f36"
_LIFT = 5


class Print(NamedTuple):
    """One line on a card's face, measured in card widths from its middle. Up is positive."""

    text: str
    size: float
    x: float
    y: float


def card_face(card: str) -> tuple[str, str, list[Print]]:
    """Its sprite, its ink, and what is printed on it."""
    label = card_label(card)
    if card == HIDDEN:
        return "ui/card-back", _BLACK, []
    if has_suit(card):
        rank = Print(label[:-1], 0.46, -0.22 if len(label) == 2 else -0.13, 0.38)
        ink = _RED if card[-1] in "hd" else _BLACK
        return "ui/card-face", ink, [rank, Print(label[-1], 0.78, 0.08, -0.2)]
    words = label.replace("-", " ").split()[:4] or [""]
    size = min(0.5, 86 / max(1, *(width_of(word, Font("bold", 100)) for word in words)))
    size = min(size, 1 / len(words))
    tops = [((len(words) - 1) / 2 - n) * size * 1.2 for n in range(len(words))]
    return "ui/card-face", _BLACK, [Print(w, size, 0, y) for w, y in zip(words, tops, strict=True)]


@dataclass(eq=False)
class PlayingCard(Widget):
    """One card of a `CardPile`, face down if it is "?". A `Flow` of them is a hand.

    With `press` it works as a button, whose key is the card.
    """

    card: str
    press: Callable[[], object] | None = None
    _: KW_ONLY
    #: Why it cannot be played. It is then dimmed, and says so when pointed at or pressed.
    reason: str | None = None
    selected: bool = False
    #: A word or a figure under it, such as what it would score.
    note: str = ""
    width: float = 56
    #: Whether a finger's first tap only lifts it. Turn this off where `press` plays nothing.
    previews: bool = True

    def measure(self, ui: Layout, width: int) -> Size:
        across = ui.target(self.width) if self.press else ui.px(self.width)
        under = ui.font("strong").line_height if self.note else 0
        return across, round(across * CARD_SHAPE) + ui.px(_LIFT) + under

    def place(self, ui: Layout, rect: Rect) -> None:
        across = self.size(ui, rect.width)[0]
        face = Rect(rect.x, rect.y + ui.px(_LIFT), across, round(across * CARD_SHAPE))
        foot = face.bottom
        spot = Spot(self.card, face, self.press, self.reason, focusable=bool(self.press))
        spot.previews = self.previews
        hovered = self.press is not None and ui.spot(spot)
        previewed = hovered and self.previews and ui.skin.fingers and not self.reason
        if self.selected or (hovered and not self.reason):
            face = face._replace(y=rect.y)
        sprite, ink, prints = card_face(self.card)
        ui.art(sprite, face, "#a9adb0" if self.reason else "")
        middle_x, middle_y = face.centre
        for text, size, x, y in prints:
            font = Font("bold", round(size * across))
            left = middle_x + x * across - width_of(text, font) / 2
            top = middle_y - y * across - font.line_height / 2
            ui.words(text, font, ink, round(left), round(top))
        if self.selected or previewed:
            ui.box(face, radius=6, border="accent", line=3)
        font = ui.font("strong")
        ui.words(self.note, font, "hint", round(middle_x - width_of(self.note, font) / 2), foot)
        spot.label = f"{card_label(self.card)} {self.note}".strip()
        ui.solid.append(face)
        ui.focus_ring(spot, 6)
