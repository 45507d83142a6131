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
# On a phone: under the board with the tools, the same when it is raised, and beside the board.
_PHONE_SHARE, _RAISED_SHARE, _SIDEWAYS_SHARE = 0.41, 0.74, 0.45
_SIDEWAYS_WIDTH = 360


@dataclass(eq=False, kw_only=True)
class BoardLayout(Widget):
    panel: Widget
    footer: Widget | None
    panel_width: float
    narrow: bool
    #: Whether an upright phone's panel has taken most of the screen.
    raised: bool
    #: At the top left and right of the board, and at its bottom left and right.
    hud: Widget | None
    tools: Sequence[Widget | None]
    guidance: Widget
    corner: Sequence[Widget | None]
    #: Under the first two.
    goal: Widget | None
    #: Between those, over the board.
    floating: Sequence[Widget | None]
    #: Told the board's rectangle, and the part of it that the top and the bottom leave clear.
    placed: Callable[[Rect, Rect], None]

    def place(self, ui: Layout, rect: Rect) -> None:
        if not (self.narrow and ui.skin.fingers):
            self._in_a_window(ui, rect)
        elif rect.width > rect.height:
            self._sideways(ui, rect)
        else:
            self._upright(ui, rect)

    def _in_a_window(self, ui: Layout, rect: Rect) -> None:
        if self.narrow:
            board = rect._replace(height=round(rect.height * (1 - _PANEL_SHARE_WHEN_NARROW)))
        else:
            board = rect._replace(width=rect.width - ui.px(self.panel_width))
        self._place_panel(ui, rect, board, gap=10, padding=14)
        top = Row([Column([self.hud], grow=1), Row(self.tools, gap=5)], align="start")
        self._place_over(ui, board, board.inset(ui.px(_MARGIN)), top, self._bottom(), gap=8)

    def _upright(self, ui: Layout, rect: Rect) -> None:
        """The tools are under the thumb, and leave the whole width to the chips and the prompt."""
        share = _RAISED_SHARE if self.raised else _PHONE_SHARE
        board = rect._replace(height=round(rect.height * (1 - share)))
        bar = Row([*self.tools, Widget(grow=1), *self.corner], gap=4)
        self._place_panel(ui, rect, board, gap=6, padding=7, bar=bar)
        self._place_over(ui, board, board.inset(ui.px(5)), Column([self.hud]), self.guidance, gap=4)

    def _sideways(self, ui: Layout, rect: Rect) -> None:
        """The tools stand down the left, since height is what is short."""
        width = min(ui.px(_SIDEWAYS_WIDTH), round(rect.width * _SIDEWAYS_SHARE))
        board = rect._replace(width=rect.width - width)
        self._place_panel(ui, rect, board, gap=6, padding=9)
        room, rail = board.inset(ui.px(5)), ui.target() + ui.px(5)
        Column(self.tools, gap=4).place(ui, room._replace(width=ui.target()))
        room = room._replace(x=room.x + rail, width=room.width - rail)
        self._place_over(ui, board, room, Column([self.hud]), self._bottom(), gap=4)

    def _bottom(self) -> Widget:
        guidance = Pin(self.guidance, "start", most_width=560, grow=1)
        return Row([guidance, Row(self.corner, gap=5)], align="end")

    def _place_panel(
        self,
        ui: Layout,
        rect: Rect,
        board: Rect,
        *,
        gap: float,
        padding: float,
        bar: Widget | None = None,
    ) -> None:
        """It is placed first, so that its first control is the first to get the focus."""
        if board.width == rect.width:
            panel = Rect(rect.x, board.bottom, rect.width, rect.height - board.height)
            edge = panel._replace(height=1)
        else:
            panel = Rect(board.right, rect.y, rect.width - board.width, rect.height)
            edge = panel._replace(width=1)
        contents = Column([bar, Scroll(self.panel, "panel", grow=1), self.footer], gap=gap)
        Card(contents, fill="panel", padding=padding, radius=0).place(ui, panel)
        ui.box(edge, "line")

    def _place_over(
        self, ui: Layout, board: Rect, room: Rect, top: Widget, bottom: Widget, *, gap: float
    ) -> None:
        top = Column([top, self.goal], gap=6)
        above, below = (part.size(ui, room.width)[1] for part in (top, bottom))
        top.place(ui, room._replace(height=above))
        bottom.place(ui, Rect(room.x, room.bottom - below, room.width, below))
        between = max(room.height // 4, room.height - above - below - 2 * ui.px(gap))
        clear = Rect(room.x, room.y + above + ui.px(gap), room.width, between)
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
