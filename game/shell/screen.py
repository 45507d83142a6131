"""The base of every screen."""

from pathlib import Path
from typing import Protocol

from game.board.backdrop import draw_glow
from game.board.board import BoardFrame
from game.board.camera import Point
from game.controls.actions import Action
from game.shell.guard import Sight
from game.shell.shell import Shell
from game.ui.faces import Faces
from game.ui.layout import Widget
from game.ui.surface import Surface
from game.ui.theme import Theme


class Screen:
    """Describes its widgets in `tree`. The hooks below get the input that no widget takes."""

    #: The key of the control that starts with the focus.
    first_focus: str | None = None
    #: The cards and tokens of the game that it shows.
    faces: Faces | None = None

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.gallery = app.gallery
        self.surface = Surface(self.tree, self.first_focus)

    @property
    def theme(self) -> Theme:
        return Theme()

    @property
    def palette(self) -> Theme:
        """The theme, as the player's settings change it."""
        return self.theme.for_colour_blindness() if self.app.settings.colour_blind else self.theme

    @property
    def widgets_have_focus(self) -> bool:
        return True

    def tree(self) -> Widget:
        raise NotImplementedError

    def backdrop(self) -> None:
        """Say what lies behind everything, with `draw_backdrop`."""
        draw_glow(self.theme)

    def board_frame(self) -> BoardFrame | None:
        """What lies between the backdrop and the widgets."""
        return None

    def music(self) -> Path | None:
        """The piece that it calls for. With None, that of the screen underneath goes on."""
        return None

    def update(self, seconds: float) -> bool:
        """Let time pass. Return True to be called again next frame."""
        return False

    def shown(self) -> None:
        """It has come to the top of the stack."""

    def covered(self) -> None:
        """Another is going on top of it, and `update` will not be called meanwhile."""

    def close(self) -> None:
        """It is leaving the stack for good."""

    def stirred(self) -> None:
        """A key, button or click of any kind has come."""

    def act(self, action: Action) -> bool:
        """Return True to keep `action` from the widgets."""
        if action is Action.CANCEL:
            self.app.pop()
        return action is Action.CANCEL

    def pasted(self) -> None:
        """Ctrl+V, outside any text field."""

    def control_pressed(self) -> None:
        """One of its own, or of a dialog over it, is about to act."""

    def refused(self, reason: str) -> None:
        """An unavailable control was pressed."""
        self.app.toast(reason, "ui/warning", "hint")

    def pointed(self, point: Point | None) -> None:
        """The pointer is at `point`, or over a widget."""

    def clicked(self, point: Point, *, again: bool) -> None: ...

    def dragged(self, by: Point) -> None: ...

    def grabbed(self, point: Point) -> None:
        """A drag begins at `point`."""

    def carried(self, point: Point) -> bool:
        """The drag has reached `point`. Return True if it carries something and must not pan."""
        return False

    def dropped(self, point: Point | None) -> None:
        """The drag ends at `point`, or over a widget."""

    def zoomed(self, factor: float, point: Point | None) -> None: ...

    def pinched(self, start: Point, end: Point, factor: float) -> None:
        """Fingers have taken what was under `start` to `end`, and spread by `factor`."""

    def deselected(self) -> None:
        """A right click, or a long press."""

    def tooltip(self) -> Widget | None:
        return None


class ScreenStack(Shell, Protocol):
    """What input needs of an `App`, beyond what a screen does."""

    @property
    def screen(self) -> Screen: ...

    @property
    def surface(self) -> Surface:
        """The widgets that take input now."""

    def lay_out(self) -> None: ...

    def sight(self) -> Sight: ...
