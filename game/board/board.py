"""The board as a whole: it asks for scenes when they are stale, and describes each frame."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.board.camera import Area, Camera, Viewpoint
from game.board.clips import Clip
from game.board.effects import ABOVE_ALL, Effects
from game.board.scene import Drawing, Item, Scene
from game.board.slides import SLIDE_SECONDS, Slide, Slides, slid
from game.ui.faces import Faces
from game.ui.flights import Flights
from game.ui.theme import Theme

Describe = Callable[[Scene], None]


class BoardFrame(NamedTuple):
    """The board at one moment. A drawing stays the same object until it is described afresh."""

    camera: Viewpoint
    #: What stands on the board, each thing where it will come to rest.
    things: Drawing
    #: Those of the things that are still on their way, and the fraction of their time that is up.
    slides: tuple[Slide, ...]
    slid: float
    #: What follows the cursor or a selection.
    highlights: Drawing
    #: What may differ in every frame: views' `edges`, and the effects that they made with `add`.
    fleeting: Drawing
    #: The built-in effects, drawn at the `z` of `ABOVE_ALL`.
    clips: tuple[Clip, ...]
    #: The least and the most zoom, for a front end that follows a pinch by itself.
    zoom_limits: tuple[float, float]

    def now(self) -> tuple[Drawing, ...]:
        """All of it with slides and clips worked out, for a front end that is given every frame.

        Draw by `z`; then polygons, sprites and labels; then in this order of drawings.
        """
        playing = [item for clip in self.clips for item in clip.now()]
        effects = Drawing(
            polygons={},
            sprites={ABOVE_ALL: [item for item in playing if isinstance(item.picture, str)]},
            labels={ABOVE_ALL: [item for item in playing if not isinstance(item.picture, str)]},
        )
        return slid(self.things, self.slides, self.slid), self.highlights, self.fleeting, effects


class Board:
    """Panning changes only the camera and the edges; nothing else is described again."""

    def __init__(
        self,
        camera: Camera,
        theme: Callable[[], Theme],
        things: Describe,
        highlights: Describe,
        edges: Describe,
    ) -> None:
        self.camera = camera
        self.effects = Effects(camera)
        #: What moves among the widgets, which the table waits for and a key skips like the rest.
        self.flights = Flights()
        #: In pixels.
        self.least_text = 0
        self.faces: Faces | None = None
        self._theme = theme
        self._describe_things, self._describe_highlights = things, highlights
        self._describe_edges = edges
        # Each is None while it is stale.
        self._things: Drawing | None = None
        self._highlights: Drawing | None = None
        self._slides = Slides()
        self._animate = False
        self._area = Area(0, 0, -1, -1)
        self._described_for: object = None

    @property
    def animating(self) -> bool:
        moving = self._slides.under_way or self.effects.moving or self.flights.moving
        return self._animate or bool(moving)

    def items(self) -> Iterator[Item]:
        """Every sprite and label, as it looks now."""
        for drawing in self.frame().now():
            yield from drawing.items()

    def changed(self, *, animate: bool) -> None:
        self._things = self._highlights = None
        self._animate |= animate

    def highlights_changed(self) -> None:
        self._highlights = None

    def skip_ahead(self) -> None:
        self._animate = False
        self._slides.update(SLIDE_SECONDS)
        self.effects.clear()
        self.flights.clear()

    def update(self, seconds: float) -> None:
        if self._animate:
            self._fresh_things()
        self._slides.update(seconds)
        self.effects.update(seconds)
        self.flights.update(seconds)

    def frame(self) -> BoardFrame:
        things = self._fresh_things()
        if self._highlights is None:
            self._highlights = self._drawing(self._describe_highlights).without_keys()
        return BoardFrame(
            self.camera.viewpoint(),
            things,
            self._slides.under_way,
            self._slides.fraction,
            self._highlights,
            self._drawing(self._describe_edges, self.effects.describe).without_keys(),
            self.effects.clips(self._new_scene),
            self.camera.zoom_limits,
        )

    def _fresh_things(self) -> Drawing:
        camera, seen = self.camera, self.camera.visible()
        covered = self._area.holds(seen[:2]) and self._area.holds(seen[2:])
        if not covered or self._described_for != (camera.origin, camera.final_zoom):
            self._area = seen.grown(4 + (seen.right - seen.left) // 3)
            self._described_for = camera.origin, camera.final_zoom
            self._things = self._highlights = None
        if self._things is None:
            keyed = self._drawing(self._describe_things)
            self._slides.show(keyed, animate=self._animate)
            self._things = keyed.without_keys()
        self._animate = False
        return self._things

    def _drawing(self, *describers: Describe) -> Drawing:
        scene = self._new_scene()
        for describe in describers:
            describe(scene)
        return scene.drawing()

    def _new_scene(self) -> Scene:
        return Scene(self.camera, self._theme(), self._area, self.least_text, self.faces)
