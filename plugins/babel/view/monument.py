"""Babel at its full height, beside the panel, with the way still to go and God at the top."""

from collections.abc import Sequence

from ecs import Reader
from game.toolkit import Card, Column, Picture, Pin, Stack, Text, Widget, mix
from plugins.babel.api import Babel, full_height, stage_name
from plugins.babel.view.style import INK, Livery, art
from plugins.babel.view.tower_art import FOUNDATION_TOP, STOREY_BASE, STOREY_RISE, god

WIDTH = 108.0
# Three widths, and not one for each storey, keep the pictures to be scaled few.
_STAGE_WIDTHS = 98, 84, 72
_CAPTION, _HEAVEN, _MARGINS = 54, 132, 28
_SKY_BANDS = 16


def monument(world: Reader, liveries: Sequence[Livery], window_height: float) -> Widget:
    babel, full = world.one(Babel), full_height(world)
    tower = _tower(babel.pieces, full, liveries, window_height - _MARGINS - _HEAVEN)
    above = art("cloud") if world.progress.result == "won" else god(world)
    caption = Text(f"{len(babel.pieces)} of {full}", "strong", INK, "centre")
    parts = [_sky(), Pin(Picture(above, WIDTH), down="start"), *tower, Pin(caption, down="end")]
    tip = f"{stage_name(babel.stage)}. Reach Heaven, and everyone lives."
    return Pin(Card(Stack(parts), padding=0, radius=0, tip=tip, grow=1), width=WIDTH)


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
    parts, plans = [_at(Picture(art("foundation"), WIDTH), _CAPTION)], []
    crane, last = floor, -1
    while floor < summit:
        piece = int((floor - _CAPTION - FOUNDATION_TOP * WIDTH) / (summit - _CAPTION) * full)
        stage = piece * len(_STAGE_WIDTHS) // full + 1
        width = _STAGE_WIDTHS[stage - 1]
        middle, floor = floor + STOREY_BASE * width, floor + STOREY_RISE * width
        if piece < len(pieces):
            band = Picture(art(f"storey-band-{stage}"), width, liveries[pieces[piece]].colour)
            parts += [_at(Picture(art(f"storey-{stage}"), width), middle), _at(band, middle)]
            crane = floor
        elif piece != last:
            plans.append(_at(Picture(art("plan"), width, "#ffffff70"), floor))
        last = piece
    return [*plans, *parts, _at(Picture(art("crown"), 66), crane + 16)]


def _at(picture: Picture, height: float) -> Widget:
    """With its middle this far up."""
    return Pin(Column([picture, Widget()], gap=max(0, height - picture.points / 2)), down="end")
