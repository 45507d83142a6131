"""Where the squares or hexes of a bounded board lie on screen. With no board, they never end."""

import math

from ecs import HexBoard, Square
from ecs.core.boards import BoundedBoard
from game.board.camera import Framing, Point
from game.board.scene import Scene
from game.ui.theme import Theme, mix

#: Hexes are one unit from flat side to flat side, so their rows are this far apart.
_ROW = math.sqrt(3) / 2
#: The hex sprites are square, and a hex is this much taller than wide.
_TALL = 1 / _ROW
_GROUND_Z = -10


def centre_of(board: BoundedBoard | None, square: Square) -> Point:
    x, y = square
    return (x + y / 2, y * _ROW) if isinstance(board, HexBoard) else square


def pick(board: BoundedBoard | None, square: Square, within: Point) -> Square | None:
    if isinstance(board, HexBoard):
        point = x, y = square[0] + within[0], square[1] + within[1]
        rows = math.floor(y / _ROW), math.ceil(y / _ROW)
        nearby = [(round(x - row / 2), row) for row in rows]
        square = min(nearby, key=lambda near: math.dist(centre_of(board, near), point))
    return square if board is None or square in board else None


def step(board: BoundedBoard | None, square: Square, dx: int, dy: int) -> Square:
    x, y = square
    ways = [(x + dx, y + dy)]
    if board is None:
        return ways[0]
    if square not in board:
        return min(board, key=lambda near: math.dist(near, square))
    if dy and isinstance(board, HexBoard):
        # No hex lies straight above another, so the cursor zigzags, and comes back the same way.
        ways.insert(0 if y % 2 == (dy > 0) else 1, (x - dy, y + dy))
    return next((way for way in ways if way in board), square)


def framing(board: BoundedBoard) -> Framing:
    across, up = zip(*(centre_of(board, square) for square in board), strict=True)
    centre = (min(across) + max(across)) / 2, (min(up) + max(up)) / 2
    width, height = (max(axis) - min(axis) + 1.5 for axis in (across, up))
    return Framing(centre, width, height, clear_of_hud=True)


def in_sight(scene: Scene, board: BoundedBoard | None, square: Square) -> bool:
    x, y = centre_of(board, square)
    return scene.area.holds((round(x), round(y)))


def mark(
    scene: Scene,
    board: BoundedBoard | None,
    square: Square,
    sprite: str,
    size: float,
    z: float,
    tint: str = "#ffffff",
    opacity: float = 1,
) -> None:
    """Draw `ui/square` or `ui/frame`, or on hexes, its six-sided twin."""
    if isinstance(board, HexBoard):
        sprite, size = "ui/hex" if sprite == "ui/square" else "ui/hex-frame", size * _TALL
    scene.sprite(sprite, centre_of(board, square), size, z=z, tint=tint, opacity=opacity)


def draw_ground(scene: Scene, board: BoundedBoard, theme: Theme) -> None:
    """Shaded so that no two neighbours match, on a rim that shows where the board ends."""
    hexes = isinstance(board, HexBoard)
    shades = [mix(theme.glow, theme.muted, amount) for amount in (0.1, 0.2, 0.15)]
    rim, gap = mix(theme.glow, theme.muted, 0.55), mix(theme.background, theme.glow, 0.45)
    for square in board:
        if in_sight(scene, board, square):
            if len(board.neighbours(square)) < len(board.directions):
                mark(scene, board, square, "ui/square", 1.22, _GROUND_Z - 2, rim)
            mark(scene, board, square, "ui/square", 1.12, _GROUND_Z - 1, gap)
            shade = shades[(square[0] - square[1]) % (3 if hexes else 2)]
            mark(scene, board, square, "ui/square", 0.95, _GROUND_Z, shade)
