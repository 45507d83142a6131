"""The application: screens, dialogs and toasts, and composing them into a frame."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from ecs import InputError, PluginFault
from game.board.backdrop import recorded
from game.board.board import BoardFrame
from game.controls.devices import Devices
from game.mods.art import Folders, sound_files, sprite_files
from game.mods.music import music_files
from game.shell.frame import Control, Frame, Music
from game.shell.front_end import Copy, ForgetArt, FrontEnd, FullScreen, PlaySound, WebPage
from game.shell.guard import Guard, Sight
from game.shell.router import Router
from game.shell.screen import Screen
from game.shell.staging import Staged
from game.storage.settings import Settings, change_settings, load_settings
from game.ui.containers import Column, Pin, Stack
from game.ui.dialog import Dialog, toast
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import Layout, Memory, Skin, Widget
from game.ui.marks import Mark
from game.ui.surface import Surface
from game.ui.theme import Theme

#: After a stall, animations resume where they were and do not jump to their ends.
LONGEST_TICK = 0.1
_NARROW_BELOW = 760
# Upright, a panel at the side would leave the board a thin strip.
_NARROW_BELOW_WHEN_UPRIGHT = 900
_SMALLEST_LAYOUT = 480, 560
_SMALLEST_FOR_FINGERS = 320, 260
# A phone on its side is wide enough, but as short of room as one that is upright.
_SHORT_BELOW = 480
_MOST_TOASTS = 3


class _Toast(msgspec.Struct):
    text: str
    icon: str
    colour: str
    seconds_left: float


class App:
    """One person's screens, on any `FrontEnd`. Each screen knows it only as a `Shell`."""

    def __init__(self, front_end: FrontEnd, settings: Settings | None = None) -> None:
        """Given `settings` of its own, it neither reads the player's nor stores changes."""
        self._front_end = front_end
        self._stores_settings = settings is None
        self.settings, notice = load_settings() if settings is None else (settings, None)
        self.screens: list[Screen] = []
        self.dialogs: list[Dialog] = []
        self.toasts: list[_Toast] = []
        self.devices = Devices()
        self.devices.rebind(self.settings.keys, self.settings.buttons)
        self.guard, self.router = Guard(), Router(self)
        self.marks: tuple[Mark, ...] = ()
        self.gallery = Gallery(sprite_files([]))
        self.sounds: Mapping[str, Path] = sound_files([])
        self._menu_music = music_files([])["calm"]
        self.quitting = self.tip_showing = False
        self.web_page: WebPage | None = None
        #: Lets time pass for what goes on whichever screen is shown. Returns whether there is more.
        self.meanwhile: Callable[[float], bool] = lambda _seconds: False
        self._controls: tuple[Control, ...] = ()
        self._floating: list[Mark] = []
        self._tip: Rect | None = None
        self._needs_layout = self._needs_marks = self._needs_drawing = True
        if notice:
            self.toast(notice, "ui/warning", "hint")

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> Surface:
        """The widgets that take input now."""
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        return self.dialogs[-1].surface if self.dialogs else self.screen.surface

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *(max(1, side) for side in self._front_end.pixels))

    @property
    def scale(self) -> float:
        """Pixels to a point: larger on large windows, and never so large that layouts break."""
        _, _, width, height = self.bounds
        natural = max(self._front_end.density, min(width / 1500, height / 850))
        smallest = _SMALLEST_FOR_FINGERS if self.devices.fingers else _SMALLEST_LAYOUT
        largest = min(width / smallest[0], height / smallest[1])
        return max(0.3, min(natural * self.settings.interface_scale, largest))

    @property
    def narrow(self) -> bool:
        _, _, width, height = self.bounds
        least = _NARROW_BELOW_WHEN_UPRIGHT if height > width else _NARROW_BELOW
        return width / self.scale < least or height / self.scale < _SHORT_BELOW

    @property
    def theme(self) -> Theme:
        return self.screen.palette

    @property
    def skin(self) -> Skin:
        screen, prompt, fingers = self.screen, self.devices.prompt, self.devices.fingers
        return Skin(self.theme, screen.gallery, self.scale, prompt, fingers, screen.faces)

    def read_art(self, folders: Folders) -> None:
        self.gallery, self.sounds = Gallery(sprite_files(folders)), sound_files([])

    def forget_art(self) -> None:
        self._front_end.request(ForgetArt())

    def push(self, screen: Screen) -> None:
        self.dialogs = []
        if self.screens:
            self.screen.covered()
        self.screens.append(screen)
        screen.shown()
        self.refresh()

    def pop(self, keep: int | None = None) -> None:
        """Close the top screen, or all but the bottom `keep`. The first always stays."""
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

    def interrupt(self, dialog: Dialog) -> None:
        typing = bool(self.screens and self.surface.memory.editing and self.dialogs)
        self.dialogs.insert(len(self.dialogs) - typing, dialog)
        self.refresh()

    @contextlib.contextmanager
    def explaining(self, title: str) -> Iterator[None]:
        try:
            yield
        except (InputError, PluginFault) as error:
            self.ask(Dialog(title, str(error)))

    def toast(self, text: str, icon: str = "ui/check", colour: str = "good") -> None:
        others = [each for each in self.toasts if each.text != text]
        self.toasts = [*others, _Toast(text, icon, colour, 2.5 + len(text) / 25)][-_MOST_TOASTS:]
        self.relayout()

    def sound(self, name: str) -> None:
        if name in self.sounds and self.settings.volume and not self.settings.muted:
            self._front_end.request(PlaySound(self.sounds[name], self.settings.volume))

    def copy(self, text: str) -> None:
        self._front_end.request(Copy(text))

    def paste(self) -> str:
        return self._front_end.paste()

    def change_settings(self, **changes: Any) -> None:
        """They take effect even if they cannot be stored."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        try:
            if self._stores_settings:
                change_settings(**changes)
        except InputError as error:
            self.toast(str(error), "ui/warning", "bad")
        if "full_screen" in changes:
            self._front_end.request(FullScreen(self.settings.full_screen))
        self.devices.rebind(self.settings.keys, self.settings.buttons)
        self.refresh()

    def refresh(self) -> None:
        for surface in self._surfaces():
            surface.rebuild()
        self._needs_layout = self._needs_drawing = True

    def relayout(self) -> None:
        self._needs_layout = True

    def redraw(self) -> None:
        self._needs_drawing = True

    def update(self, seconds: float, *, count_toasts: bool = True) -> bool:
        """Let time pass. Returns whether anything is still under way."""
        busy = self.guard.update(seconds) | self.router.update(seconds)
        busy |= self.meanwhile(seconds)
        busy |= self.screen.update(seconds)
        if staged := self._staged:
            busy |= staged.update(seconds)
        for surface in self._surfaces():
            if surface.count(1000 if self.settings.reduced_motion else seconds):
                busy = self._needs_marks = True
        if not count_toasts:
            return busy or self._needs_layout
        for each in self.toasts:
            each.seconds_left -= seconds
            self._needs_layout |= each.seconds_left <= 0
        self.toasts = [each for each in self.toasts if each.seconds_left > 0]
        return busy or bool(self.toasts) or self._needs_layout or self._needs_drawing

    def settle(self, most_seconds: float = 600) -> None:
        """Run ahead, without waiting or showing it, until nothing moves but toasts."""
        for _ in range(round(most_seconds / LONGEST_TICK)):
            busy = self.update(LONGEST_TICK, count_toasts=False)
            self.lay_out()
            if not busy:
                break

    def lay_out(self) -> None:
        """Bring the widgets up to date, so that input meets what is really there."""
        if self._needs_layout:
            self._needs_layout, self._needs_marks = False, True
            self._place_widgets()
        if self._needs_marks:
            self._needs_marks = False
            marks = (*chain(*(surface.marks() for surface in self._in_sight())), *self._floating)
            if marks != self.marks:
                self.marks, self._needs_drawing = marks, True

    def sight(self) -> Sight:
        self.lay_out()
        surface = self.surface
        on_widgets = self.dialogs or self.screen.widgets_have_focus
        focus, pointed_at = surface.memory.focus, surface.spots.get(surface.memory.hover or "")
        previewed = pointed_at and (pointed_at.previews or pointed_at.enlarged)
        tip = self._tip if previewed and self.devices.in_use == "touch" else None
        return Sight(surface, surface.spots, focus if on_widgets else None, self.scale, tip)

    def changed(self) -> bool:
        """Whether a frame would differ from the last."""
        self.lay_out()
        return self._needs_drawing

    def frame(self) -> Frame:
        self.lay_out()
        self._needs_drawing = False
        screen = self.screen
        if (staged := self._staged) and staged.hides_screen:
            backdrops, scene = staged.picture(self.bounds)
            board: BoardFrame | None = scene
        else:
            # The board first, since a view's backdrop may use what it found out for the board.
            board = screen.board_frame()
            backdrops = recorded(screen.backdrop)
        shown = backdrops, board, self.marks, self._controls, screen.gallery
        return Frame(self.bounds[2:], *shown, self._music())

    def _music(self) -> Music | None:
        if self.settings.muted or not self.settings.music_volume:
            return None
        pieces = filter(None, (screen.music() for screen in reversed(self.screens)))
        return Music(next(pieces, self._menu_music), self.settings.music_volume)

    def _place_widgets(self) -> None:
        skin, bounds, active = self.skin, self.bounds, self.surface
        for surface in self._surfaces():
            surface.memory.show_focus = surface is active and self.router.shows_focus
            surface.lay_out(skin, bounds)
        floating, tooltip = Layout(skin, Memory(), bounds), self.router.tooltip()
        Stack([self._toasts(), tooltip]).place(floating, bounds)
        self._floating, self.tip_showing = floating.marks, tooltip is not None
        self._tip = floating.solid[-1] if tooltip and floating.solid else None
        self._controls = tuple(map(Control.of, active.spots.values()))

    def _surfaces(self) -> list[Surface]:
        # There is no screen yet while the first is being made, and its view may ask for the focus.
        screens = [screen.surface for screen in self.screens[-1:]]
        return [*screens, *(dialog.surface for dialog in self.dialogs)]

    @property
    def _staged(self) -> Staged | None:
        return next((d for d in self.dialogs[::-1] if isinstance(d, Staged) and not d.closed), None)

    def _in_sight(self) -> list[Surface]:
        """A cutscene hides the dialogs under it, and once it has begun, the screen too."""
        surfaces = self._surfaces()
        if (staged := self._staged) is None:
            return surfaces
        return surfaces[: not staged.hides_screen] + surfaces[surfaces.index(staged.surface) :]

    def _toasts(self) -> Widget:
        cards = [toast(each.text, each.icon, each.colour) for each in self.toasts]
        if self.dialogs:  # In the corner, clear of what the dialog says.
            return Pin(Column(cards, align="end"), "end", "start", margin=10, most_width=300)
        spacer = Pin(Widget(), margin=22)
        return Pin(
            Column([spacer, *cards], align="centre"), down="start", margin=10, most_width=460
        )
