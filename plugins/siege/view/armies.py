"""Drawing what stands on the board: pieces, the enemy's last moves and the squares it attacks."""

import math
from collections.abc import Iterable

from ecs import Square
from game.toolkit import Point, Scene, faded
from plugins.siege.appearance import sprite
from plugins.siege.commanders import commander_of
from plugins.siege.components import Piece, allied
from plugins.siege.rules.fog import visible
from plugins.siege.rules.moving import last_moves
from plugins.siege.values import KING
from plugins.siege.view.motion import Tokens
from plugins.siege.view.style import (
    ATTACKS,
    BADGES,
    BORDERS,
    LIVERIES,
    PIECE_SIZE,
    PIECES,
    THEME,
    TRAILS,
)
from plugins.siege.view.survey import Survey

_SHADE = "#070b12a0"


def draw_armies(scene: Scene, survey: Survey, tokens: Tokens, *, colour_blind: bool) -> None:
    area = scene.area
    for at, piece in sorted(survey.board.within(area[:2], area[2:])):
        picture = sprite(survey.world, piece.side, piece.kind)
        key = tokens.of(at), picture
        if piece.side == "white":
            _draw_defender(scene, survey, at, piece, key)
        else:
            # Red is dim to some eyes, so for them the square behind it is lit.
            _border(scene, at, key, faded(THEME.bad, 0.7), "#ffc48ae0" if colour_blind else _SHADE)
            scene.sprite(picture, at, PIECE_SIZE, z=PIECES, key=key, entrance="fade")


def draw_trails(scene: Scene, survey: Survey) -> None:
    """A line from where each enemy stood. With an end under the fog, only the other is marked."""
    holds, red = scene.area.holds, survey.board.armies["red"]
    for trail in last_moves(survey.world):
        start, to = trail.start, trail.to
        if start is None or not (holds(start) or (to and holds(to))) or (to and to not in red):
            continue
        scene.sprite("ui/ring", start, 0.26, z=TRAILS, tint="bad", opacity=0.45)
        if to is not None:
            link(scene, start, to, "bad", 0.06, z=TRAILS, opacity=0.3, gaps=(0.15, 0.45))


def draw_attacked(scene: Scene, survey: Survey, squares: Iterable[Square]) -> None:
    for at in sorted(squares):
        if visible(survey.world, at):
            scene.sprite("ui/hatch", at, z=ATTACKS, tint="bad", opacity=0.25)


def link(
    scene: Scene,
    start: Square,
    to: Square,
    colour: str,
    width: float,
    *,
    z: float,
    opacity: float,
    gaps: Point,
) -> None:
    """A line between two squares, which stops short of their centres by `gaps`."""
    dx, dy = to[0] - start[0], to[1] - start[1]
    length = math.hypot(dx, dy)
    ends = [(dx * part, dy * part) for part in (gaps[0] / length, 1 - gaps[1] / length)]
    scene.line(ends, colour, width, z=z, at=start, opacity=opacity)


def _draw_defender(
    scene: Scene, survey: Survey, at: Square, piece: Piece, key: tuple[object, str]
) -> None:
    def badge(name: str, size: float, offset: Point, tint: str = "#ffffff") -> None:
        scene.sprite(
            name, at, size, z=BADGES, offset=offset, tint=tint, key=(key, name), entrance="grow"
        )

    colour, fill = THEME.hint if piece.kind == KING else THEME.accent, _SHADE
    if allied(survey.world):
        colour, emblem = LIVERIES[commander_of(piece)]
        fill = faded(colour, 0.2)
        badge(emblem, 0.24, (-0.33, -0.33), colour)
    if piece.moved:
        _border(scene, at, key, faded(colour, 0.25), "#00000000")
        badge("ui/check", 0.38, (0.3, -0.3), "text")
    else:
        _border(scene, at, key, faded(colour, 0.9 if piece.kind == KING else 0.5), fill)
    opacity = 0.55 if piece.moved or commander_of(piece) in survey.fallen else 1
    scene.sprite(key[1], at, PIECE_SIZE, z=PIECES, opacity=opacity, key=key, entrance="drop")
    if at in survey.veterans:
        badge("ui/star", 0.4, (-0.3, 0.3), "hint")
    if at in survey.threatened:
        badge("siege/threat", 0.54, (0.32, 0.32))
        if piece.kind == KING:
            scene.sprite("ui/glow", at, 3, z=TRAILS, tint="#ff3a30")


def _border(scene: Scene, at: Square, key: object, line: str, fill: str) -> None:
    for name, size, tint in (("ui/square", 0.92, fill), ("ui/frame", 1, line)):
        scene.sprite(name, at, size, z=BORDERS, tint=tint, key=(key, name), entrance="fade")
