"""The application: screens, dialogs and toasts, and composing them into a frame."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import arcade
import msgspec

from ecs import InputError
from game.board.textures import Textures
from game.mods.art import sound_files, sprite_files
from game.mods.catalog import Catalog
from game.shell.router import Router
from game.shell.screen import Screen
from game.shell.sound import Speaker
from game.storage.settings import change_settings, load_settings
from game.ui.containers import Column, Pin, Stack
from game.ui.dialog import Dialog, toast
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import Layout, Memory, Skin, Widget
from game.ui.marks import forget_pictures
from game.ui.sheet import Sheet
from game.ui.surface import Surface
from game.ui.theme import Theme

if TYPE_CHECKING:
    from game.screens.navigator import Navigator

_NARROW_BELOW = 760
# Upright, a panel at the side would leave the board a thin strip.
_NARROW_BELOW_WHEN_UPRIGHT = 900
_SMALLEST_LAYOUT = 480, 560
_MOST_TOASTS = 3


@dataclass
class _Toast:
    text: str
    icon: str
    colour: str
    seconds_left: float


class App:
    """Lays out and draws only when told that something changed."""

    go: "Navigator"

    def __init__(self, window: arcade.Window, catalog: Catalog) -> None:
        self.window = window
        self.catalog = catalog
        self.settings, notice = load_settings()
        self.screens: list[Screen] = []
        self.dialogs: list[Dialog] = []
        self.toasts: list[_Toast] = []
        self.router = Router(self)
        self.sheet = Sheet(window.ctx)
        self.quitting = False
        self._speaker = Speaker()
        self._needs_layout = self._needs_drawing = True
        self.read_art()
        for text in filter(None, (notice, *catalog.notices)):
            self.toast(text, "ui/warning", "hint")

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> Surface:
        """The widgets that take input now."""
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        return self.dialogs[-1].surface if self.dialogs else self.screen.surface

    @property
    def frame(self) -> Rect:
        return Rect(0, 0, *(max(1, side) for side in self.window.get_framebuffer_size()))

    @property
    def scale(self) -> float:
        """Pixels to a point: larger on large windows, and never so large that layouts break."""
        _, _, width, height = self.frame
        natural = max(self.window.get_pixel_ratio(), min(width / 1500, height / 850))
        largest = min(width / _SMALLEST_LAYOUT[0], height / _SMALLEST_LAYOUT[1])
        return max(0.3, min(natural * self.settings.interface_scale, largest))

    @property
    def narrow(self) -> bool:
        _, _, width, height = self.frame
        least = _NARROW_BELOW_WHEN_UPRIGHT if height > width else _NARROW_BELOW
        return width / self.scale < least

    @property
    def theme(self) -> Theme:
        theme = self.screen.theme
        return theme.for_colour_blindness() if self.settings.colour_blind else theme

    @property
    def skin(self) -> Skin:
        return Skin(self.theme, self.screen.gallery, self.scale, self.router.prompt)

    @functools.cached_property
    def textures(self) -> Textures:
        return Textures()

    def read_art(self) -> None:
        """Find the art that the menus use, which is that of the plugins that are switched on."""
        catalog = self.catalog
        mods = [mod for mod in catalog.mods.values() if not mod.error]
        shown = [mod for mod in mods if catalog.is_enabled(mod.id)]
        self.gallery = self.gallery_of([(mod.id, mod.folder) for mod in shown])
        self.sounds = sound_files([])

    def gallery_of(self, folders: Sequence[tuple[str, Path]]) -> Gallery:
        return Gallery(sprite_files(folders))

    def forget_art(self) -> None:
        """Mods were reloaded, so any picture may have changed on disk."""
        forget_pictures()
        self.textures.forget()
        self.sheet.forget()
        self.read_art()

    def push(self, screen: Screen) -> None:
        self.dialogs = []
        self.screens.append(screen)
        screen.shown()
        self.refresh()

    def pop(self, keep: int | None = None) -> None:
        """Close the top screen, or all but the bottom `keep`. The main menu always stays."""
        keep = max(1, len(self.screens) - 1 if keep is None else keep)
        self.dialogs = []
        while len(self.screens) > keep:
            self.screens.pop().close()
        self.screen.shown()
        self.refresh()

    def quit(self) -> None:
        self.quitting = True
        while len(self.screens) > 1:
            self.screens.pop().close()

    def ask(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.refresh()

    def toast(self, text: str, icon: str = "ui/check", colour: str = "good") -> None:
        others = [each for each in self.toasts if each.text != text]
        self.toasts = [*others, _Toast(text, icon, colour, 2.5 + len(text) / 25)][-_MOST_TOASTS:]
        self.relayout()

    def sound(self, name: str) -> None:
        self._speaker.play(self.sounds, name, 0 if self.settings.muted else self.settings.volume)

    def change_settings(self, **changes: Any) -> None:
        """They take effect even if they cannot be stored."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        try:
            change_settings(**changes)
        except InputError as error:
            self.toast(str(error), "ui/warning", "bad")
        if "full_screen" in changes:
            self.window.set_fullscreen(self.settings.full_screen)
        self.router.read_bindings()
        self.refresh()

    def refresh(self) -> None:
        """Something changed: describe the widgets again."""
        for surface in self._surfaces():
            surface.rebuild()
        self._needs_layout = self._needs_drawing = True

    def relayout(self) -> None:
        """Only the hover, the focus or the scrolling changed."""
        self._needs_layout = True

    def redraw(self) -> None:
        self._needs_drawing = True

    def update(self, seconds: float, *, count_toasts: bool = True) -> bool:
        """Let time pass. Returns whether anything is still under way."""
        busy = self.router.update(seconds)
        busy |= self.screen.update(seconds)
        if self.screen.surface.count(1000 if self.settings.reduced_motion else seconds):
            busy = self._needs_layout = True
        if not count_toasts:
            return busy or self._needs_layout
        for each in self.toasts:
            each.seconds_left -= seconds
            self._needs_layout |= each.seconds_left <= 0
        self.toasts = [each for each in self.toasts if each.seconds_left > 0]
        return busy or bool(self.toasts) or self._needs_layout or self._needs_drawing

    def lay_out(self) -> None:
        """Bring the widgets up to date, so that input meets what is really there."""
        if not self._needs_layout:
            return
        self._needs_layout = False
        skin, frame = self.skin, self.frame
        active, marks = self.surface, []
        for surface in self._surfaces():
            surface.memory.show_focus = surface is active and self.router.shows_focus
            marks += surface.lay_out(skin, frame)
        floating = Layout(skin, Memory(), frame)
        Stack([self._toasts(), self.router.tooltip()]).place(floating, frame)
        self._needs_drawing |= self.sheet.show(marks + floating.marks, frame[2:])

    def draw(self, *, force: bool = False) -> bool:
        """Draw a frame if it would differ from the last. Returns whether it did."""
        self.lay_out()
        if not (self._needs_drawing or force):
            return False
        self._needs_drawing = False
        self._use_whole_window()
        self.screen.draw()
        self._use_whole_window()
        self.sheet.draw()
        return True

    def _surfaces(self) -> list[Surface]:
        return [self.screen.surface, *(dialog.surface for dialog in self.dialogs)]

    def _use_whole_window(self) -> None:
        self.window.ctx.viewport = 0, 0, *self.window.get_size()
        self.window.ctx.scissor = None

    def _toasts(self) -> Widget:
        cards = [toast(each.text, each.icon, each.colour) for each in self.toasts]
        if self.dialogs:  # In the corner, clear of what the dialog says.
            return Pin(Column(cards, align="end"), "end", "start", margin=10, most_width=300)
        spacer = Pin(Widget(), margin=22)
        return Pin(
            Column([spacer, *cards], align="centre"), down="start", margin=10, most_width=460
        )
