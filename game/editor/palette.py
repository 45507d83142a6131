"""The palette, and the marks by which the board shows what the game's own view cannot."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ecs import Brush, Square
from game.board.effects import ABOVE_ALL
from game.board.scene import Scene
from game.editor.draft import Draft
from game.editor.painting import brushes_of, has_marks_of, things
from game.play.view import GameView
from game.ui.containers import Card, Column, Grid
from game.ui.layout import Widget
from game.ui.widgets import Picture, Text, section

SELECT = Brush("Select", "", {}, "ui/corners", tint="accent")
ERASE = Brush("Erase", "", {}, "ui/trash", tint="bad")

_Z = ABOVE_ALL - 2


def palette(brushes: Sequence[Brush], held: Brush, take: Callable[[Brush], object]) -> Widget:
    def swatch(brush: Brush, group: str) -> Widget:
        picture = Picture(brush.sprite, 32, brush.tint, angle=brush.angle)
        is_held = brush == held
        return Card(
            Column([picture, Text(brush.label, "tiny", align="centre")], gap=1),
            fill="control" if is_held else "card",
            border="accent" if is_held else "",
            padding=3,
            radius=8,
            press=partial(take, brush),
            key=f"{group}: {brush.label}",
        )

    groups: dict[str, list[Widget]] = {}
    for brush in brushes:
        name = brush.group or brush.key.capitalize()
        groups.setdefault(name, []).append(swatch(brush, name))
    grids = [
        section(name, Grid(group, columns=5 if len(group) % 6 else 6, least_width=56, gap=4))
        for name, group in groups.items()
    ]
    return Column(grids, gap=10)


def draw_brush(
    scene: Scene, view: GameView, brush: Brush, square: Square, opacity: float = 1
) -> None:
    size = 0.86 if brush.names is None and brush.key else 0.4
    at, tint = view.centre_of(square), brush.tint or "#ffffff"
    scene.sprite(brush.sprite, at, size, z=_Z, angle=brush.angle, tint=tint, opacity=opacity)


def draw_unpreviewed(scene: Scene, view: GameView, draft: Draft) -> None:
    """The view shows the last position that was possible. This is all that has changed since."""
    brushes = brushes_of(draft)

    def strokes(entries: Mapping[str, Any] | None) -> list[tuple[Square, Brush]]:
        return [
            (thing.square, brush)
            for thing in things(draft, entries)
            if scene.area.holds(thing.square)
            for brush in brushes
            if brush.key == thing.route[0] and has_marks_of(thing.entry, brush)
        ]

    now, shown = strokes(None), strokes(draft.granted)
    occupied = {(square, brush.key) for square, brush in now}
    for square, brush in shown:
        if (square, brush.key) not in occupied and brush.names is None:
            scene.sprite("ui/cross", view.centre_of(square), 0.8, z=_Z, tint="bad")
    for square, brush in now:
        if (square, brush) not in shown:
            draw_brush(scene, view, brush, square)


def draw_fault(scene: Scene, view: GameView, square: Square) -> None:
    at = view.centre_of(square)
    scene.sprite("ui/frame", at, 1.05, z=_Z, tint="bad")
    scene.sprite("ui/disc", at, 0.5, z=_Z, offset=(0.36, 0.36), tint="background")
    scene.sprite("ui/warning", at, 0.34, z=_Z, offset=(0.36, 0.38), tint="bad")
