"""The seam between an `App` and whatever shows it: a window, a browser, or nothing."""

from pathlib import Path
from typing import Protocol

from msgspec import Struct


class PlaySound(Struct, frozen=True):
    file: Path
    #: Above 0, and up to 1.
    volume: float


class Copy(Struct, frozen=True):
    """Put this on the clipboard."""

    text: str


class FullScreen(Struct, frozen=True):
    on: bool


class ForgetArt(Struct, frozen=True):
    """Mods were reloaded, so any picture may have changed on disk."""


Request = PlaySound | Copy | FullScreen | ForgetArt


class WebPage(Protocol):
    """What an exported site offers in place of a user folder that the player can open."""

    #: Its own address. With `#` and a code after it, it opens that code.
    link: str

    def download(self, name: str, content: bytes) -> None: ...

    def choose_file(self) -> None:
        """The file then arrives as if it were dropped on the window."""


class FrontEnd(Protocol):
    """What an `App` asks of a front end, which in turn drives the `App`.

    It gives input to `app.router`, calls `app.refresh()` when its size changes, calls
    `app.update(seconds)` until that returns False, and draws `app.frame()` when `app.changed()`.
    """

    @property
    def pixels(self) -> tuple[int, int]:
        """How wide and high a frame is to be."""

    @property
    def density(self) -> float:
        """Pixels to one of the system's points: 2 on a HiDPI display."""

    def paste(self) -> str:
        """What is on the clipboard."""

    def request(self, request: Request) -> None:
        """Do something that happens once, and so is in no frame."""
