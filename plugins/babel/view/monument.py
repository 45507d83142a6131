"""Babel at its full height, beside the panel, with the way still to go and God at the top."""

import math
from collections.abc import Sequence

from ecs import Reader
from game.toolkit import Card, Column, Picture, Pin, Stack, Text, Widget, mix
from plugins.babel.api import Babel, full_height
from plugins.babel.view.style import INK, Livery, art
from plugins.babel.view.tower_art import FOUNDATION_TOP, STOREY_BASE, STOREY_RISE, god

WIDTH, GAP = 108.0, 10
# Three widths, and not one for each storey, keep the pictures to be scaled few.
_STAGE_WIDTHS = 98, 84, 72
_CAPTION, _HEAVEN, _MARGINS = 54, 146, 28
_SKY_BANDS, _MOST_PLANS = 16, 24


def monument(world: Reader, liveries: Sequence[Livery], window_height: float) -> Widget:
    babel, full = world.one(Babel), full_height(world)
    tower = _tower(babel.pieces, full, liveries, window_height - _MARGINS - _HEAVEN)
    above = art("cloud") if world.progress.result == "won" else god(world)
    caption = Text(f"{len(babel.pieces)} of {full}", "strong", INK, "centre")
    parts = [_sky(), Pin(Picture(above, WIDTH), down="start"), *tower, Pin(caption, down="end")]
    return Pin(Card(Stack(parts), padding=0, radius=0, grow=1), width=WIDTH)


def _sky() -> Widget:
    shades = [_shade(n / (_SKY_BANDS - 1)) for n in range(_SKY_BANDS)]
    bands = [Card(Widget(), fill=shade, padding=0, radius=0, grow=1) for shade in shades]
    return Stack([Card(Widget(), fill=shades[-1], radius=0), Column(bands, gap=0)])


def _shade(down: float) -> str:
    high, middle, low = "#35205e", "#9a5fa8", "#ffc27a"
    return mix(high, middle, down * 2) if down < 0.5 else mix(middle, low, down * 2 - 1)


def _tower(
    pieces: Sequence[int], full: int, liveries: Sequence[Livery], summit: float
) -> list[Widget]:
    floor = _CAPTION + FOUNDATION_TOP * WIDTH
    base, rise = floor, max(1.0, summit - floor) / full
    plans = [
        _at(Picture(art("plan"), _width(piece, full), "#ffffff70"), base + rise * (piece + 1))
        for piece in range(len(pieces), full, math.ceil(full / _MOST_PLANS))
    ]
    parts = [_at(Picture(art("foundation"), WIDTH), _CAPTION)]
    while (piece := int((floor - base) / rise)) < len(pieces):
        stage, width = piece * len(_STAGE_WIDTHS) // full + 1, _width(piece, full)
        middle, floor = floor + STOREY_BASE * width, floor + STOREY_RISE * width
        band = Picture(art(f"storey-band-{stage}"), width, liveries[pieces[piece]].colour)
        parts += [_at(Picture(art(f"storey-{stage}"), width), middle), _at(band, middle)]
    return [*plans, *parts, _at(Picture(art("crown"), 66), floor + 16)]


def _width(piece: int, full: int) -> float:
    return _STAGE_WIDTHS[piece * len(_STAGE_WIDTHS) // full]


def _at(picture: Picture, height: float) -> Widget:
    """With its middle this far up."""
    return Pin(Column([picture, Widget()], gap=max(0, height - picture.points / 2)), down="end")
