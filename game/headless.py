"""Showing a match with no display, to see what a player would see and do what a player would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ecs import Match, Square
from game.board.camera import Point
from game.controls.actions import Action
from game.play.play_screen import PlayScreen
from game.shell.app import App
from game.shell.frame import Frame
from game.shell.front_end import Copy, Request
from game.storage.settings import Settings
from game.table.session import Session
from game.table.table import Table
from game.ui.marks import Words


@dataclass
class NoDisplay:
    """The least that a `FrontEnd` can be."""

    pixels: tuple[int, int] = 1280, 720
    density: float = 1
    clipboard: str = ""
    #: All that was asked of it, oldest first.
    requests: list[Request] = field(default_factory=list)

    def paste(self) -> str:
        return self.clipboard

    def request(self, request: Request) -> None:
        self.requests.append(request)
        if isinstance(request, Copy):
            self.clipboard = request.text


def _app_at(table: Table, front_end: NoDisplay) -> App:
    app = App(front_end, Settings(explanations=False))
    app.meanwhile = lambda seconds: table.update(seconds) is not None
    return app


class Headless:
    """A match on a screen of its own, which touches none of the player's files.

    Time passes only in `settle`, so until then no bot moves and nothing is played unasked.
    Whatever a view raises reaches the caller.
    """

    def __init__(
        self,
        match: Match | Session,
        size: tuple[int, int] = (1280, 720),
        *,
        seats: Sequence[int] | None = None,
    ) -> None:
        """With `seats`, it is a guest's screen, which knows only what they do; `[]` watches."""
        self.front_end = NoDisplay(size)
        session = match if isinstance(match, Session) else Session(match, seats)
        self.app = _app_at(session.table, self.front_end)
        self.screen = PlayScreen(self.app, session)
        self.app.push(self.screen)
        self.app.lay_out()

    def settle(self, most_seconds: float = 600) -> None:
        """Let bots move and animations end, for at most this much of the screen's time."""
        self.app.settle(most_seconds)

    def frame(self) -> Frame:
        return self.app.frame()

    def text(self) -> str:
        """Every word of the interface that can be seen."""
        return " ".join(m.look.text for m in self.frame().marks if isinstance(m.look, Words))

    def act(self, action: Action) -> None:
        self.app.router.act(action)

    def press(self, key: str) -> None:
        """Press the control with this key, even if it is scrolled out of sight."""
        self.app.lay_out()
        self.app.router.press(self.app.surface.spots[key])

    def hover(self, square: Square) -> None:
        self.app.router.mouse_moved(self.pixel_of(square))

    def choose(self, square: Square) -> None:
        """Choose a square, even if it is out of sight."""
        self.hover(square)
        self.screen.choose(square)

    def click(self, pixel: Point) -> None:
        """Deliberately, however soon after the last."""
        self.app.guard.comes_after()
        self.app.router.mouse_down(pixel, primary=True)
        self.app.router.mouse_up(pixel)

    def pixel_of(self, square: Square) -> Point:
        self.app.lay_out()
        return self.screen.camera.to_pixel(self.screen.view.centre_of(square))

    def resize(self, width: int, height: int) -> None:
        self.front_end.pixels = width, height
        self.app.refresh()
