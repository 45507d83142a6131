"""Drawing what may happen next: a piece's moves, where a new one may go, and who would attack."""

import math

from ecs import Square
from game.toolkit import Scene
from plugins.siege.appearance import sprite
from plugins.siege.rules.movement import attacks
from plugins.siege.view.armies import draw_attacked, link
from plugins.siege.view.style import BADGES, MARKS, PIECE_SIZE, WASH
from plugins.siege.view.survey import Survey


def draw_selection(scene: Scene, survey: Survey, start: Square, cursor: Square | None) -> None:
    pieces, moves = survey.board.pieces, survey.moves(start)
    scene.sprite("ui/square", start, z=WASH, tint="accent", opacity=0.35)
    scene.sprite("ui/frame", start, 1.12, z=MARKS)
    for to in moves:
        if to in pieces:
            _draw_capture(scene, to, unsafe=survey.unsafe(to, start))
        else:
            _draw_destination(scene, to, "ui/disc", 0.3, unsafe=survey.unsafe(to, start))
    if cursor is not None and cursor in moves:
        _draw_preview(scene, survey, pieces[start].kind, cursor, start)
    elif cursor is not None:
        draw_pointed(scene, survey, cursor)


def draw_placements(scene: Scene, survey: Survey, kind: str, cursor: Square | None) -> None:
    for at in filter(scene.area.holds, survey.placements):
        _draw_destination(scene, at, "ui/plus", 0.55, unsafe=survey.unsafe(at))
    if cursor is not None and cursor in survey.placements:
        _draw_preview(scene, survey, kind, cursor, None)


def draw_pointed(scene: Scene, survey: Survey, at: Square) -> None:
    """An enemy shows what it attacks, and a defender who attacks it."""
    piece = survey.board.pieces.get(at)
    scene.sprite("ui/square", at, z=WASH, opacity=0.12 if piece else 0.05)
    if piece and piece.side == "red":
        draw_attacked(scene, survey, attacks(survey.world, piece.kind, at))
    elif piece:
        _draw_assaults(scene, survey, at, None)


def _draw_destination(scene: Scene, at: Square, mark: str, size: float, *, unsafe: bool) -> None:
    scene.sprite("ui/square", at, 0.94, z=WASH, tint="good", opacity=0.15)
    if unsafe:
        scene.sprite("ui/warning", at, 0.6, z=MARKS, tint="hint")
    else:
        scene.sprite(mark, at, size, z=MARKS, tint="good")


def _draw_capture(scene: Scene, at: Square, *, unsafe: bool) -> None:
    scene.sprite("ui/disc", at, 1.16, z=MARKS, tint="#0a1a14")
    scene.sprite("ui/ring", at, 1.24, z=MARKS, tint="good")
    if unsafe:
        scene.sprite("ui/disc", at, 0.6, z=BADGES, offset=(0.4, 0.38), tint="background")
        scene.sprite("ui/warning", at, 0.48, z=BADGES, offset=(0.4, 0.42), tint="hint")


def _draw_preview(
    scene: Scene, survey: Survey, kind: str, at: Square, vacated: Square | None
) -> None:
    scene.sprite("ui/square", at, z=WASH, tint="good", opacity=0.3)
    if at not in survey.board.pieces:
        scene.sprite(sprite(survey.world, "white", kind), at, PIECE_SIZE, z=MARKS, opacity=0.75)
    _draw_assaults(scene, survey, at, vacated)


def _draw_assaults(scene: Scene, survey: Survey, at: Square, vacated: Square | None) -> None:
    for enemy in survey.assailants(at, vacated):
        link(scene, enemy, at, "bad", 0.09, z=BADGES, opacity=0.9, gaps=(0.4, 0.55))
        dx, dy = enemy[0] - at[0], enemy[1] - at[1]
        part = 0.58 / math.hypot(dx, dy)
        angle = math.degrees(math.atan2(dy, -dx))
        scene.sprite(
            "ui/arrow", at, 0.42, z=BADGES, offset=(dx * part, dy * part), angle=angle, tint="bad"
        )
