"""What a screen may ask of the `App` that shows it. It leads to no other screen."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from game.controls.devices import Devices
from game.mods.art import Folders
from game.shell.front_end import WebPage
from game.shell.guard import Guard
from game.storage.settings import Settings
from game.ui.dialog import Dialog
from game.ui.gallery import Gallery
from game.ui.geometry import Rect


class Shell(Protocol):
    settings: Settings
    devices: Devices
    guard: Guard
    dialogs: list[Dialog]
    #: The menus' pictures.
    gallery: Gallery
    sounds: Mapping[str, Path]
    tip_showing: bool
    #: None unless the game runs in an exported site.
    web_page: WebPage | None

    @property
    def scale(self) -> float:
        """Pixels to a point."""

    @property
    def bounds(self) -> Rect: ...

    @property
    def narrow(self) -> bool:
        """Whether a panel belongs under the board."""

    def refresh(self) -> None:
        """Something changed: describe the widgets again."""

    def relayout(self) -> None:
        """Only the hover, the focus or the scrolling changed."""

    def redraw(self) -> None:
        """Only what lies under the widgets changed."""

    def pop(self) -> None:
        """Go back to the screen underneath."""

    def ask(self, dialog: Dialog) -> None: ...

    def interrupt(self, dialog: Dialog) -> None:
        """Like `ask`, but it waits under a dialog that is being typed in."""

    def explaining(self, title: str) -> AbstractContextManager[None]:
        """Turn a refusal into a dialog."""

    def toast(self, text: str, icon: str = ..., colour: str = ...) -> None: ...

    def sound(self, name: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...

    def change_settings(self, **changes: Any) -> None: ...

    def read_art(self, folders: Folders) -> None:
        """Give the menus the art of these plugins."""

    def forget_art(self) -> None:
        """Mods were reloaded, so any picture may have changed on disk."""
