"""The layout that every game shares: the board, what floats on it, and the panel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.controls.actions import Action
from game.ui.containers import Card, Column, Flow, Pin, Row, Scroll
from game.ui.geometry import Rect
from game.ui.layout import Layout, Widget
from game.ui.theme import faded
from game.ui.widgets import Picture, Text, key_cap

_MARGIN = 12
_PANEL_SHARE_WHEN_NARROW = 0.42
# On a phone: under the board, the same when it is pulled up, and beside the board.
_PHONE_SHARE, _RAISED_SHARE, _SIDEWAYS_SHARE = 0.37, 0.72, 0.44
_SIDEWAYS_WIDTH = 330


@dataclass(eq=False, kw_only=True)
class BoardLayout(Widget):
    panel: Widget
    footer: Widget | None
    panel_width: float
    narrow: bool
    #: Whether a phone's panel is pulled up over most of the board.
    raised: bool = False
    top: Widget
    bottom: Widget
    #: Between the two, over the board.
    floating: Sequence[Widget | None]
    #: Told the board's rectangle, and the part of it that `top` and `bottom` leave clear.
    placed: Callable[[Rect, Rect], None]

    def place(self, ui: Layout, rect: Rect) -> None:
        phone = self.narrow and ui.skin.fingers
        under = self.narrow and not (phone and rect.width > rect.height)
        if under:
            on_phone = _RAISED_SHARE if self.raised else _PHONE_SHARE
            share = on_phone if phone else _PANEL_SHARE_WHEN_NARROW
            board = rect._replace(height=round(rect.height * (1 - share)))
            panel = Rect(rect.x, board.bottom, rect.width, rect.height - board.height)
        else:
            sideways = min(ui.px(_SIDEWAYS_WIDTH), round(rect.width * _SIDEWAYS_SHARE))
            width = sideways if phone else ui.px(self.panel_width)
            board = rect._replace(width=rect.width - width)
            panel = Rect(board.right, rect.y, rect.width - board.width, rect.height)
        # The panel is placed first, so that its first control is the first to get the focus.
        contents = Column(
            [Scroll(self.panel, "panel", grow=1), self.footer], gap=6 if phone else 10
        )
        Card(contents, fill="panel", padding=9 if phone else 14, radius=0).place(ui, panel)
        ui.box(panel._replace(**{"height" if under else "width": 1}), "line")

        room, gap = board.inset(ui.px(_MARGIN / 2 if phone else _MARGIN)), ui.px(4 if phone else 8)
        top, bottom = (part.size(ui, room.width)[1] for part in (self.top, self.bottom))
        self.top.place(ui, room._replace(height=top))
        self.bottom.place(ui, Rect(room.x, room.bottom - bottom, room.width, bottom))
        between = max(room.height // 4, room.height - top - bottom - 2 * gap)
        clear = Rect(room.x, room.y + top + gap, room.width, between)
        for widget in filter(None, self.floating):
            widget.place(ui, clear)
        self.placed(board, clear)


def overlay(child: Widget, border: str = "line") -> Widget:
    """A card that floats on the board."""
    return Card(child, fill="panel", border=border, padding=9)


def banner(title: str, detail: str, sprite: str) -> Widget:
    words = Column([Text(title, "title"), Text(detail, colour="hint") if detail else None], gap=0)
    card = Card(
        Row([Picture(sprite, 52) if sprite else None, words], gap=14),
        fill="panel",
        border="accent",
        padding=14,
    )
    return _Untouchable(Pin(card, down="start", margin=10, most_width=460))


def prompts(meanings: Sequence[tuple[Action, str]], label_of: Callable[[Action], str]) -> Widget:
    """What each key or button does now."""
    pairs = [
        Row([key_cap(label_of(action)), Text(meaning, "tiny")], gap=4)
        for action, meaning in meanings
        if meaning and label_of(action)
    ]
    return Card(Flow(pairs, gap=8), fill=faded("#000000", 0.7), padding=5, radius=8)


@dataclass(eq=False)
class _Untouchable(Widget):
    """Clicks pass through it to the board."""

    child: Widget

    def place(self, ui: Layout, rect: Rect) -> None:
        solid = list(ui.solid)
        self.child.place(ui, rect)
        ui.solid[:] = solid
