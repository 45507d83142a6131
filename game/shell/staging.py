"""Dialogs that put a cutscene in place of the screen: while it plays, and as a still after it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.board.backdrop import Backdrop, shader_colour, shader_source
from game.board.board import BoardFrame
from game.board.camera import Viewpoint
from game.board.clips import Clip
from game.board.cutscene import Cutscene, clips_of, line_at, sounds_between
from game.board.scene import Drawing
from game.controls.actions import Action
from game.shell.guard import DOUBLE_TAP_SECONDS
from game.shell.shell import Shell
from game.ui.containers import Column, Pin
from game.ui.dialog import Answer, Dialog
from game.ui.geometry import Rect
from game.ui.layout import Layout, Spot, Widget
from game.ui.theme import Theme
from game.ui.widgets import Text

SKIP = "Skip"

_NOTHING = Drawing({}, {}, {})
# Far from any board's, so that a browser cuts to the stage and does not glide there.
_ORIGIN = -(10**18), 1
#: What every screen shows: its width and height, and the height of its middle.
_STAGE = 8.2, 7.5, 0.65
_PADDING, _WORDS_HEIGHT = 14, 96


class Staged(Dialog):
    """It shows a cutscene's last moment, in the `room` that its widgets leave."""

    def __init__(
        self,
        cutscene: Cutscene,
        theme: Theme,
        title: str,
        body: str | Callable[[], Widget] = "",
        answers: Sequence[Answer] = (),
    ) -> None:
        super().__init__(title, body, answers)
        self.cutscene, self._theme = cutscene, theme
        self.room = Rect(0, 0, 1, 1)

    @property
    def hides_screen(self) -> bool:
        return True

    def update(self, seconds: float) -> bool:
        return False

    def picture(self, bounds: Rect) -> tuple[tuple[Backdrop, ...], BoardFrame]:
        (wide, high, middle), room, scene = _STAGE, self.room, self.cutscene
        zoom = max(1.0, min(room.width / wide, room.height / high))
        x, y = ((a - b) / zoom for a, b in zip(bounds.centre, room.centre, strict=True))
        camera = Viewpoint(bounds, _ORIGIN, x, middle - y, zoom)
        colours = zip(("overhead", "horizon", "ground"), (*scene.sky, scene.ground), strict=True)
        uniforms = {
            **{name: shader_colour(self._theme.colour(colour)) for name, colour in colours},
            "chequer": float(scene.chequer),
            "area": (camera.x, camera.y, bounds.width / zoom / 2, bounds.height / zoom / 2),
        }
        clips = self._playing()
        things = _NOTHING if clips else self._still
        board = BoardFrame(camera, things, (), 1, _NOTHING, _NOTHING, clips, (zoom, zoom))
        return (Backdrop(shader_source("cutscene.frag"), uniforms, {}),), board

    def _playing(self) -> tuple[Clip, ...]:
        return ()

    def _at(self, seconds: float) -> tuple[Clip, ...]:
        return tuple(clip._replace(elapsed=clip.elapsed + seconds) for clip in self._clips)

    @functools.cached_property
    def _clips(self) -> list[Clip]:
        return clips_of(self.cutscene, self._theme)

    @functools.cached_property
    def _still(self) -> Drawing:
        last = self._at(self.cutscene.seconds)
        return Drawing({}, {0: [item for clip in last for item in clip.now()]}, {})


class Showing(Staged):
    """Plays a cutscene, which a click, a tap, Confirm or Cancel skips, and then calls `then`."""

    def __init__(
        self,
        app: Shell,
        cutscene: Cutscene,
        theme: Theme,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        last = line_at(cutscene, cutscene.seconds)
        super().__init__(cutscene, theme, last.title if last else "", answers=[Answer(SKIP)])
        self._app, self._then = app, then
        self._still_only = app.settings.reduced_motion
        self._elapsed = 0.0 if self._still_only else -cutscene.wait
        self._age = 0.0
        #: When it was skipped, by its age.
        self._skipped: float | None = None

    @property
    def hides_screen(self) -> bool:
        return self._elapsed >= 0

    def close(self) -> None:
        # People tap twice. The second tap must not skip a scene, nor press what comes after one.
        if self._age >= DOUBLE_TAP_SECONDS and self._skipped is None:
            self._skipped, self._still_only, self._elapsed = self._age, True, 0

    def update(self, seconds: float) -> bool:
        app, before, was = self._app, self._elapsed, (self.hides_screen, self._line)
        self._age += seconds
        self._elapsed += seconds * app.settings.animation_speed
        for name in (
            () if self._still_only else sounds_between(self.cutscene, before, self._elapsed)
        ):
            app.sound(name)
        skipped = self._skipped is not None and self._age >= self._skipped + DOUBLE_TAP_SECONDS
        if skipped or self._elapsed >= self.cutscene.seconds:
            self.closed = True
            self._then()
        if self.closed or was != (self.hides_screen, self._line):
            app.refresh()
        elif not self._still_only:
            app.redraw()
        return True

    @property
    def _line(self) -> tuple[float, str, str] | None:
        return line_at(self.cutscene, self.cutscene.seconds if self._still_only else self._elapsed)

    def _playing(self) -> tuple[Clip, ...]:
        return () if self._still_only else self._at(self._elapsed)

    def _tree(self) -> Widget:
        _, title, detail = self._line or (0, "", "")
        long = self._app.narrow or len(title) > 32
        words = [
            Text(title, "title" if long else "display", align="centre"),
            Text(detail, "body" if self._app.narrow else "heading", "hint", "centre"),
        ]
        devices = self._app.devices
        pointer = "Tap" if devices.in_use == "touch" else "Click"
        how = pointer if devices.pointing else f"Press {devices.prompt(Action.CONFIRM)}"
        hint = Pin(Text(f"{how} to skip", "small", "muted"), "end", "start", margin=_PADDING)
        return _Captioned(self, Column(words, gap=2), hint)


@dataclass(eq=False)
class _Captioned(Widget):
    showing: Showing
    words: Widget
    hint: Widget

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.spot(Spot(SKIP, rect, self.showing.close, label=SKIP))
        ui.solid.append(rect)
        # The same room whatever is said, so that the picture keeps still.
        margin, below = ui.px(_PADDING), ui.px(_WORDS_HEIGHT)
        high = min(rect.height - below, round(rect.width * 1.1))
        room = self.showing.room = rect.centred(rect.width, high + below)._replace(height=high)
        if self.showing.hides_screen:
            across = rect.centred(min(rect.width - 2 * margin, ui.px(900)), 0)
            height = self.words.size(ui, across.width)[1]
            top = min(room.bottom - margin, rect.bottom - margin - height)
            self.words.place(ui, across._replace(y=top, height=height))
            self.hint.place(ui, rect)
