"""Frames as the small updates that a browser is sent. `client/types.d.ts` describes them."""

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from game.board.backdrop import Backdrop
from game.board.board import BoardFrame
from game.board.clips import Clip
from game.board.scene import STROKE, Drawing, Item, Polygon
from game.online.art import address
from game.shell.frame import Control, Frame, Music
from game.ui.gallery import Gallery
from game.ui.marks import Art, Box, Mark, Stroke, Words
from game.ui.theme import Rgba

T = TypeVar("T", bound=Hashable)
Update = dict[str, Any]
Placed = tuple[float, Item | Polygon]

# A thousandth of a square is under a pixel at any zoom.
_DIGITS = 3


class Listing(Generic[T]):
    """A list that the browser holds. Rows that it has already are named, not sent again."""

    def __init__(self, encode: Callable[[T], list[Any]]) -> None:
        self._encode = encode
        self._rows: Sequence[T] = ()

    def patch(self, rows: Sequence[T]) -> list[Any] | None:
        """Each step is a new row, or `{"from", "count"}` of the old list. None if all the same."""
        old, self._rows = self._rows, rows
        if rows is old or rows == old:
            return None
        places = {row: n for n, row in enumerate(old)}
        steps: list[Any] = []
        following = len(old)
        for row in rows:
            if following < len(old) and old[following] == row:
                steps[-1]["count"] += 1
                following += 1
            elif (place := places.get(row)) is not None:
                steps.append({"from": place, "count": 1})
                following = place + 1
            else:
                steps.append(self._encode(row))
                following = len(old)
        return steps


class Frames:
    """Knows what one browser has been sent, and gives only what differs from that."""

    def __init__(self) -> None:
        self._gallery: Gallery | None = None
        self._values: Update = {}
        self._marks = Listing(_mark)
        self._controls = Listing(_control)
        self._start_board()

    def update(self, frame: Frame) -> Update:
        board = frame.board
        update: Update = {}
        if frame.gallery is not self._gallery:
            # A name may now mean another picture.
            self._gallery = frame.gallery
            self._start_board()
            update = {name: [] for name in (*self._drawings, "clips")}
        # A control out of sight is still of use to a screen reader, if it has a name.
        controls = [each for each in frame.controls if each.label or not each.visible.empty]
        patches = {
            "marks": self._marks.patch(frame.marks),
            "controls": self._controls.patch(controls),
            **(self._board(board) if board else {}),
        }
        update |= {name: patch for name, patch in patches.items() if patch is not None}
        return update | self.changes(
            size=frame.size,
            camera=board and _camera(board),
            music=frame.music and _music(frame.music),
            shaders=[backdrop.shader for backdrop in frame.backdrops],
            uniforms=list(map(_uniforms, frame.backdrops)),
            textures=[backdrop.textures for backdrop in frame.backdrops],
        )

    def changes(self, **values: Any) -> Update:
        """Those of these values that the browser does not have yet."""
        fresh = {k: v for k, v in values.items() if k not in self._values or self._values[k] != v}
        self._values |= fresh
        return fresh

    def _start_board(self) -> None:
        self._drawings = {n: Listing(self._placed) for n in ("things", "highlights", "fleeting")}
        self._last: dict[str, Drawing] = {}
        self._elapsed: dict[int, float] = {}
        self._clips = Listing(self._clip)

    def _board(self, board: BoardFrame) -> Update:
        self._elapsed = {clip.number: clip.elapsed for clip in board.clips}
        patches: Update = {
            "clips": self._clips.patch(tuple(clip._replace(elapsed=0) for clip in board.clips))
        }
        for name, listing in self._drawings.items():
            if (drawing := getattr(board, name)) is not self._last.get(name):
                self._last[name] = drawing
                patches[name] = listing.patch(tuple(_in_order(drawing)))
        if patches.get("things") is not None:
            patches["slides"] = {"done": round(board.slid, 2), "starts": _starts(board)}
        return patches

    def _placed(self, placed: Placed) -> list[Any]:
        z, thing = placed
        if isinstance(thing, Polygon):
            corners = _rounded(*itertools.chain(*thing.points))
            return ["polygon", z, corners, _hex(thing.edge), _hex(thing.middle)]
        picture, x, y, width, height, angle, colour, *_ = thing
        if isinstance(picture, str):
            place = _rounded(x, y, width, height)
            return ["sprite", z, *place, round(angle, 1), _hex(colour), self._picture(picture)]
        place = [*_rounded(x, y), float(f"{width:.4g}"), 0]
        text, font, ink, fill = picture
        return ["label", z, *place, 0, _hex(colour), [text, *font, ink, fill]]

    def _clip(self, clip: Clip) -> list[Any]:
        items = [self._placed((0, item)) for item in clip.items]
        poses = [
            [*_rounded(*pose[:5]), pose.picture and self._picture(pose.picture)]
            for pose in clip.poses
        ]
        return [items, poses, *_rounded(clip.seconds, self._elapsed[clip.number])]

    def _picture(self, name: str) -> str:
        assert self._gallery is not None
        return name if name == STROKE else address(self._gallery.file(name))


def _in_order(drawing: Drawing) -> Iterator[Placed]:
    """Polygons, sprites and then labels. The browser sorts them by `z`."""
    for group in drawing:
        for z, things in group.items():
            yield from ((z, thing) for thing in things)


def _starts(board: BoardFrame) -> list[list[Any]]:
    """For each thing that slides: its row, and the place, size and alpha that it set out with."""
    things, first_rows = board.things, {}
    row = sum(map(len, things.polygons.values()))
    for group, layers in (("sprites", things.sprites), ("labels", things.labels)):
        for z, items in layers.items():
            first_rows[group, z] = row
            row += len(items)
    return [
        [first_rows[group, z] + slot, *_rounded(*start[1:5]), start.colour[3]]
        for group, z, slot, start in board.slides
    ]


def _camera(board: BoardFrame) -> Update:
    viewport, origin, x, y, zoom = board.camera
    # As text, since it may be past JavaScript's whole numbers, and only a change matters.
    place = {"origin": str(origin), "x": round(x, 4), "y": round(y, 4), "zoom": round(zoom, 3)}
    return {"viewport": viewport, "limits": _rounded(*board.zoom_limits), **place}


def _music(music: Music) -> Update:
    piece = {"address": address(music.file), "repeats": music.repeats, "suite": music.suite}
    return piece | {"volume": music.volume}


def _uniforms(backdrop: Backdrop) -> Update:
    """The browser works out `area`, so that it keeps up with fingers."""
    return {name: value for name, value in backdrop.uniforms.items() if name != "area"}


def _mark(mark: Mark) -> list[Any]:
    look, rect, visible, area = mark
    place = rect, area or (None if visible == rect else visible)
    match look:
        case Box():
            return ["box", *place, look.fill, look.radius, look.border, look.border_width]
        case Words():
            return ["words", *place, look.text, *look.font, look.colour]
        case Art():
            return ["art", *place, address(look.file), look.tint, look.radius, look.angle]
        case Stroke():
            points = [round(length, 1) for point in look.points for length in point]
            return ["stroke", *place, points, look.colour, look.width]


def _control(control: Control) -> list[Any]:
    name = control.key if control.kind == "field" else control.label or control.tip or control.key
    visible = None if control.visible.empty else control.visible
    return [control.key, control.kind, name, visible, control.reason or "", control.text]


def _rounded(*numbers: float) -> list[float]:
    return [round(number, _DIGITS) for number in numbers]


def _hex(colour: Rgba) -> str:
    return f"#{bytes(colour).hex()}"
