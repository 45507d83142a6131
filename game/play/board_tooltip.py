"""The tooltip of a square, placed clear of it and of the squares that it names."""

from collections.abc import Sequence

from ecs import Square
from game.play.view import GameView, Layer
from game.ui.containers import Column
from game.ui.dialog import Tooltip
from game.ui.geometry import Rect
from game.ui.layout import Widget
from game.ui.widgets import Text


def board_tooltip(view: GameView, layers: Sequence[Layer], square: Square) -> Widget | None:
    tips = [tip for layer in layers if (tip := layer.tooltip(square))]
    anchor = _on_screen(view, square)
    if not tips or not view.camera.viewport.holds(*anchor.centre):
        return None
    content = Column([Text(tip, "small") if isinstance(tip, str) else tip for tip in tips], gap=4)
    avoid = [_on_screen(view, named) for named in view.named_by_tooltip(square)]
    if view.on_phone:  # Confirm is just under the board.
        avoid.append(view.camera.viewport._replace(y=view.camera.viewport.bottom))
    return Tooltip(content, anchor, below=view.tooltip_below(square), avoid=avoid)


def _on_screen(view: GameView, square: Square) -> Rect:
    (x, y), side = view.camera.to_pixel(view.centre_of(square)), round(view.camera.zoom)
    return Rect(round(x), round(y), 0, 0).centred(side, side)
