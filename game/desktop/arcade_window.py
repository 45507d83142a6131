"""The Arcade window: it gives pyglet's events to an `App`, draws its frames, and sleeps between."""

import contextlib
import gc
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import arcade
import pyglet
from PIL import Image, ImageOps
from pyglet.window import key

import assets
from ecs.basics.errors import PLUGIN_FAILURES
from game.controls.keyboard import Keyboard
from game.controls.pointer import Point
from game.desktop.gamepads import Gamepads
from game.desktop.music_player import MusicPlayer
from game.desktop.painting import open_picture
from game.desktop.renderer import Renderer
from game.desktop.speaker import Speaker
from game.desktop.systems import ThisSystem
from game.hall.hall import Hall
from game.mods.catalog import Catalog
from game.screens.navigator import Navigator
from game.shell.app import LONGEST_TICK, App
from game.shell.front_end import Copy, ForgetArt, FullScreen, PlaySound, Request
from game.standalone import program_name
from game.storage.atomic import write_atomically
from game.table.notes import Invitations
from game.table.table import Table

if TYPE_CHECKING:
    from game.online.at_the_window import WindowHosting

_FRAME_SECONDS = 1 / 60
_LEAST_POINTS = 320, 320


class GameWindow(arcade.Window):
    """The desktop's `FrontEnd`."""

    def __init__(self, catalog: Catalog, size: tuple[int, int], *, fit: bool) -> None:
        """`size` is in points. With `fit`, it shrinks to what the screen has room for."""
        self._ready = self._awake = False
        #: Tests set this, to see an error where a player would be offered a way out.
        self.reraise = False
        self.hosting: WindowHosting | None = None
        self.system, self._music = ThisSystem(), MusicPlayer()
        self._icon_file = catalog.subject.icon() if catalog.subject else None
        screen = pyglet.display.get_display().get_default_screen()
        room, size = self.system.room_on(screen), self.system.size_of(screen, size)
        if fit:
            size = min(size[0], room.width), min(size[1], room.height)
        # Multisampling makes a software-rendered frame seven times slower.
        super().__init__(*size, program_name(), resizable=True, antialiasing=False, vsync=True)
        # Arcade's own clock would catch up, step by step, on all the time that the window slept.
        pyglet.clock.unschedule(self._dispatch_frame)
        self.system.attach(self)
        self._dress()
        x, y, _, _ = room.centred(*size)
        self.set_location(max(x, room.x), max(y, room.y))
        self.renderer = Renderer(self)
        self.start(catalog)
        # A full collection would walk all that Arcade imported, which shows as a hitch.
        gc.freeze()

    def start(self, catalog: Catalog) -> None:
        """Begin at the main menu."""
        self._speaker = Speaker()
        self._stop_hosting()
        self.app, hall = App(self), Hall(catalog)
        self.app.meanwhile = lambda seconds: hall.update(seconds) is not None
        self.navigator = Navigator(self.app, hall, self._invite)
        self.navigator.main_menu()
        self.gamepads = Gamepads(self.app, self.system, self.guarded)
        self.gamepads.search()
        self._read_keyboard()
        self._ready = True
        self.wake()

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = self.get_framebuffer_size()
        return width, height

    @property
    def density(self) -> float:
        return float(self.scale)

    def get_pixel_ratio(self) -> float:
        """Pixels to one of the units in which pyglet gives sizes and positions."""
        return self.density if pyglet.options.dpi_scaling == "stretch" else 1

    def paste(self) -> str:
        return self.system.paste()

    def request(self, request: Request) -> None:
        match request:
            case PlaySound(file, volume):
                self._speaker.play(file, volume)
            case Copy(text):
                self.set_clipboard_text(text)
            case FullScreen(on):
                self.system.set_full_screen(on)
                self._dress()
            case ForgetArt():
                self.renderer.forget_art()

    def wake(self) -> None:
        if not self._awake:
            self._awake = True
            pyglet.clock.schedule_interval(self.tick, _FRAME_SECONDS)
            self.system.rouse()

    def tick(self, seconds: float) -> bool:
        """One frame. Returns whether another is needed."""
        if self.app.quitting:
            self.close()
            return False
        busy = True
        with self.guarded():
            self.switch_to()
            busy = self.app.update(min(seconds, LONGEST_TICK))
            if self.app.changed():
                self.renderer.draw(frame := self.app.frame())
                self.flip()
                self._music.play(frame.music)
        if not busy and not self.app.quitting:
            self._awake = False
            pyglet.clock.unschedule(self.tick)
        return busy

    def run(self, view: object = None) -> None:
        self.system.run()

    def run_for(self, seconds: float) -> None:
        pyglet.clock.schedule_once(lambda _elapsed: pyglet.app.exit(), seconds)
        self.run()

    def picture(self) -> Image.Image:
        self.switch_to()
        self.renderer.draw(self.app.frame())
        size = self.get_framebuffer_size()
        pixels = self.ctx.screen.read(viewport=(0, 0, *size), components=4)
        upside_down = Image.frombytes("RGBA", size, pixels).convert("RGB")
        return upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def save_screenshot(self, path: Path) -> None:
        self.app.settle()
        png = io.BytesIO()
        self.picture().save(png, "PNG")
        write_atomically(path, png.getvalue())

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Nothing that goes wrong in here takes the game down."""
        try:
            yield
        except PLUGIN_FAILURES as error:
            if self.reraise:
                raise
            self.navigator.trouble(error)
        if not self.closed:
            self.wake()

    def dispatch_event(self, *args: Any) -> Any:
        if not self._ready:
            return super().dispatch_event(*args)
        with self.guarded():
            return super().dispatch_event(*args)

    def draw(self, dt: float) -> None:
        """pyglet's timers call this, but only `tick` draws."""

    def close(self) -> None:
        self._ready = False
        pyglet.clock.unschedule(self.tick)
        self.app.quit()
        self._stop_hosting()
        self._music.close()
        super().close()
        pyglet.app.exit()

    def _create(self) -> None:
        # Arcade does not pass pyglet's `file_drops` on.
        self._file_drops = True
        super()._create()

    def _invite(self, sent: Invitations | None, show: Callable[[], Table]) -> None:
        from game.online.at_the_window import WindowHosting  # noqa: PLC0415 - it would slow launch

        # Any event wakes the window, and this is pyglet's one way to send one from another thread.
        wake = partial(pyglet.app.platform_event_loop.post_event, self, "on_network")
        self.hosting = self.hosting or WindowHosting(self.app, self.navigator.hall, wake)
        self.hosting(sent, show)

    def _stop_hosting(self) -> None:
        if self.hosting:
            self.hosting.stop()
        self.hosting = None

    def on_close(self) -> None:
        self.navigator.quit()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        for path in paths[:1]:
            self.navigator.open_file(Path(path))
        if paths[1:]:
            self.app.toast("Drop one file at a time.", "ui/warning", "hint")

    def on_expose(self) -> None:
        if self._ready:
            self.app.redraw()

    def on_resize(self, width: int, height: int) -> None:
        if self._ready:
            self.app.refresh()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_resize(*self.get_size())

    def on_activate(self) -> None:
        if self._ready:
            self.gamepads.resting = False
            self._read_keyboard()

    def on_deactivate(self) -> None:
        if self._ready:
            self.gamepads.resting = True
            self.app.router.release_all()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        # A key proves that the window has the focus, which X11 may not tell a new window.
        self.on_activate()
        self.app.router.key_down(
            key.symbol_string(symbol),
            shift=bool(modifiers & key.MOD_SHIFT),
            control=bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND)),
            num_lock=bool(modifiers & key.MOD_NUMLOCK),
        )

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.router.key_up(key.symbol_string(symbol))
        self._read_keyboard()

    def on_text(self, text: str) -> None:
        self.app.router.editor.typed(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.router.mouse_moved(self._point(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in (arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT):
            primary = button == arcade.MOUSE_BUTTON_LEFT
            self.app.router.mouse_down(self._point(x, y), primary=primary)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.app.router.mouse_up(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        # pyglet gives the wheel no modifiers, so the keys are asked.
        control = self.keyboard is not None and (
            self.keyboard[key.LCTRL] or self.keyboard[key.RCTRL]
        )
        notches = scroll_y * self.system.wheel_direction
        self.app.router.wheel(self._point(x, y), notches, control=control)

    def _dress(self) -> None:
        """Again after a change to or from full screen, for which X11 is given a new window."""
        self.set_minimum_size(*self.system.size_of(self.screen, _LEAST_POINTS))
        self.set_icon(_icon(self._icon_file, self.system.icon_format))

    def _read_keyboard(self) -> None:
        """At every key, since pyglet does not say when the player switches layout."""
        printed = self.system.printed_keys()
        if printed != self.app.devices.keyboard.printed:
            self.app.devices.change_keyboard(Keyboard(printed))
            self.app.refresh()

    def _point(self, x: int, y: int) -> Point:
        ratio = self.get_pixel_ratio()
        return x * ratio, (self.height - y) * ratio


GameWindow.register_event_type("on_network")


def _icon(file: Path | None, order: str) -> pyglet.image.ImageData:
    """In the byte order that the window system wants, since pyglet takes 40 ms to convert one."""
    picture = open_picture(file or assets.FOLDER / "sprites" / "ui" / "logo.png")
    logo = ImageOps.pad(picture, (64, 64), Image.Resampling.BOX)
    pixels = bytearray(len(order) * logo.width * logo.height)
    for place, channel in enumerate(order):
        pixels[place :: len(order)] = logo.getchannel(channel).tobytes()
    return pyglet.image.ImageData(*logo.size, order, bytes(pixels), -len(order) * logo.width)
