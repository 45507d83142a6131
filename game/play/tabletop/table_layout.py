"""The screen of a game that has no board: the table takes its place, and on a phone all of it."""

from dataclasses import dataclass

from game.play.board_layout import BoardLayout
from game.play.tabletop.arrangement import Fitted
from game.play.tabletop.fitting import Sized
from game.ui.containers import Column, Row, Scroll
from game.ui.geometry import Rect
from game.ui.layout import Layout, Widget

_PANEL_SHARE, _LEAST_PANEL = 0.22, 250


@dataclass(eq=False, kw_only=True)
class TableLayout(BoardLayout):
    table: Fitted

    def place(self, ui: Layout, rect: Rect) -> None:
        guidance = Column([self.guidance], grow=1)
        least = 44 if self.narrow else 42
        # The table stays still while the prompt changes, and buttons come and go.
        foot: Widget = Sized(Row([guidance, *self.corner], gap=6, align="end"), height=least)
        top: Widget = Row([Column([self.hud], grow=1), Row(self.tools, gap=4)], align="start")
        under = None
        if self.narrow:
            room, under = rect.inset(ui.px(6)), self.panel
            foot = Column([foot, self.footer], gap=4)
            if rect.width > rect.height:  # Height is what is short.
                Column(self.tools, gap=4).place(ui, room._replace(width=ui.target(34)))
                rail = ui.target(34) + ui.px(6)
                room = room._replace(x=room.x + rail, width=room.width - rail)
                top, under = Widget(), Column([self.hud, under])
        else:
            across = max(ui.px(_LEAST_PANEL), round(rect.width * _PANEL_SHARE))
            board = rect._replace(width=rect.width - across)
            self._place_panel(ui, rect, board, gap=10, padding=14)
            room = board.inset(ui.px(14), ui.px(10))
        top, gap = Column([top, self.goal], gap=4), ui.px(3 if self.narrow else 8)
        above, below = (part.size(ui, room.width)[1] for part in (top, foot))
        clear = Rect(
            room.x, room.y + above + gap, room.width, room.height - above - below - 2 * gap
        )
        Scrolled(self.table, under).place(ui, clear)
        top.place(ui, room._replace(height=above))
        foot.place(ui, Rect(room.x, room.bottom - below, room.width, below))
        for widget in filter(None, self.floating):
            widget.place(ui, clear)
        ui.solid.append(rect)


@dataclass(eq=False)
class Scrolled(Widget):
    """A table that fills its room, and whatever is reached by scrolling past it."""

    table: Fitted
    under: Widget | None = None

    def place(self, ui: Layout, rect: Rect) -> None:
        # The margins keep the marks round things from being cut off.
        self.table.height = rect.height - 2 * ui.px(4)
        Scroll(Column([Widget(), self.table, Widget(), self.under], gap=4), "table").place(ui, rect)
