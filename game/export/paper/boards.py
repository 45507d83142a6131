"""The board, on as many pages as it needs, and the tracks."""

import itertools
import math

from ecs import HexBoard, Track
from ecs.core.faces import name_for
from game.board import cells
from game.board.camera import Framing
from game.board.scene import STROKE, Caption, Item
from game.export.paper.box import Board
from game.export.paper.cut_outs import COUNTER
from game.export.paper.pen import FAINT, INK, MM, Pen, Point
from game.ui.geometry import Rect
from game.ui.lettering import Font, width_of
from game.ui.pieces import centred
from game.ui.theme import Rgba, mix

_MARGIN = 12 * MM
_SMALLEST_SQUARE, _LARGEST_SQUARE = 16 * MM, 40 * MM
_MOST_PAGES_A_SIDE = 5
#: In squares. To save ink, a plain shape of this size is taken for the ground and left out.
_GROUND = 0.9


def square_size(pen: Pen, board: Board) -> int:
    """As large as one page allows, or else the smallest that is good to play on."""
    fits = min(side / span for side, span in zip(_room(pen), _framing(board)[1:3], strict=True))
    return int(min(_LARGEST_SQUARE, max(fits, min(_SMALLEST_SQUARE, fits * _MOST_PAGES_A_SIDE))))


def print_board(pen: Pen, board: Board) -> None:
    (middle_x, middle_y), wide, high = _framing(board)[:3]
    side, room = square_size(pen, board), _room(pen)
    columns, rows = math.ceil(wide * side / room[0]), math.ceil(high * side / room[1])
    part = wide * side / columns, high * side / rows
    left, top = (pen.width - part[0]) / 2, (pen.height - part[1]) / 2
    for row, column in itertools.product(range(rows), range(columns)):
        joined = f"Row {row + 1}, column {column + 1}. Trim and join." if columns * rows > 1 else ""
        pen.page("Board", joined)
        x = left - column * part[0] + (wide / 2 - middle_x) * side
        y = top - row * part[1] + (high / 2 + middle_y) * side
        with pen.within(left, top, *part):
            if not pen.pale:
                pen.box(left, top, *part, mix(board.theme.background, board.theme.glow, 0.6))
            _draw(pen, board, (x, y), side)
        right, bottom = left + part[0], top + part[1]
        pen.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], width=1)
        pen.blank_side()


def print_tracks(pen: Pen, tracks: list[Track]) -> None:
    """Seats' tracks of one name are one."""
    lengths = {track.name: track.length for track in sorted(tracks, key=lambda one: one.length)}
    side, heading = COUNTER + 2 * MM, Font("display", 76)
    across, y = int(_room(pen)[0] // side), math.inf
    left = (pen.width - across * side) / 2
    for name, length in lengths.items():
        starts = {track.at for track in tracks if track.name == name}
        for first in range(0, length + 1, across):
            if y + side + (0 if first else 14 * MM) > pen.height - _MARGIN:
                if y != math.inf:
                    pen.blank_side()
                pen.page("Tracks")
                y = _MARGIN
            if not first:
                pen.words(name_for(name), heading, INK, left, y + 4 * MM)
                y += 14 * MM
            for space in range(first, min(first + across, length + 1)):
                _space(pen, left + (space - first) * side, y, side, space, length, space in starts)
            y += side
    if lengths:
        pen.blank_side()


def _space(pen: Pen, x: float, y: float, side: int, space: int, last: int, start: bool) -> None:
    fill = "#ffffff" if pen.pale else "#f3d9a0" if space == last else "#fbf4e2"
    pen.box(x + 4, y + 4, side - 8, side - 8, INK if space == last else FAINT, 28)
    edge = 14 if space == last else 7
    pen.box(x + edge, y + edge, side - 2 * edge, side - 2 * edge, fill, 32 - edge)
    word = "Start" if start else "End" if space == last else ""
    figure = centred(str(space), Font("bold", 84), INK, Rect(0, 0, side, side))
    under = centred(word, Font("regular", 30), FAINT, Rect(0, side - 70, side, 40))
    pen.pieces([figure, under], x, y)


def _framing(board: Board) -> Framing:
    """With room for the points of hexes."""
    framing = cells.framing(board.squares)
    return framing._replace(height=framing.height + 0.2 * isinstance(board.squares, HexBoard))


def _room(pen: Pen) -> Point:
    return pen.width - 2 * _MARGIN, pen.height - 2 * _MARGIN


def _draw(pen: Pen, board: Board, origin: Point, side: int) -> None:
    def place(x: float, y: float) -> Point:
        return origin[0] + x * side, origin[1] - y * side

    def on_the_page(at: Point, reach: float = 1) -> bool:
        reach *= side
        return -reach < at[0] < pen.width + reach and -reach < at[1] < pen.height + reach

    polygons, sprites, labels = board.drawing
    for z in sorted({*polygons, *sprites, *labels}):
        for corners, edge, middle in polygons.get(z, ()):
            points = [place(*corner) for corner in corners]
            if pen.pale:
                pen.line([*points, points[0]], FAINT)
            else:
                pen.polygon(points, mix(_hex(edge), _hex(middle), 0.5))
        for item in (*sprites.get(z, ()), *labels.get(z, ())):
            if on_the_page(at := place(item.x, item.y), max(2, item.width, item.height)):
                _item(pen, item, at, side)
    if pen.pale or not any(sprites.values()):  # A view may have left the ground to a shader.
        hexes = isinstance(board.squares, HexBoard)
        sides, reach = (6, side / math.sqrt(3)) if hexes else (4, side / math.sqrt(2))
        turns = [(n + 0.5) * math.tau / sides for n in range(sides + 1)]
        for x, y in (place(*cells.centre_of(board.squares, square)) for square in board.squares):
            if on_the_page((x, y)):
                corners = tuple((x + reach * math.cos(a), y + reach * math.sin(a)) for a in turns)
                pen.line(corners, FAINT, 3)


def _item(pen: Pen, item: Item, at: Point, side: int) -> None:
    picture, (x, y), tint = item.picture, at, _hex(item.colour)
    if isinstance(picture, Caption):
        font = picture.font._replace(pixels=picture.font.pixels * item.width * side)
        wide, high = float(width_of(picture.text, font)), float(font.line_height)
        if picture.fill and not pen.pale:
            pen.box(x - (wide + high) / 2, y - high / 2, wide + high, high, picture.fill, high / 2)
        ink = INK if pen.pale else picture.colour
        pen.words(picture.text, font, ink, x - wide / 2, y - high / 2)
        return
    if pen.pale and picture in ("ui/square", "ui/hex") and item.width >= _GROUND:
        return
    if pen.pale and (picture == STROKE or picture.startswith("ui/")):
        tint = mix(tint, INK, 0.3 if min(item.colour[:3]) < 200 else 0.6)
    shape = 1 if picture == STROKE else pen.gallery.shape(picture)
    wide, high = abs(item.width) * side, abs(item.height or item.width * shape) * side
    with pen.pdf.rotation(-item.angle, x, y):
        if picture in (STROKE, "ui/square"):
            high /= 2 if picture == STROKE else 1
            pen.box(x - wide / 2, y - high / 2, wide, high, tint)
        else:
            pen.picture(picture, tint, x - wide / 2, y - high / 2, wide, high)


def _hex(colour: Rgba) -> str:
    return f"#{bytes(colour).hex()}"
