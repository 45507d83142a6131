"""Decks as Tabletop Simulator imports them: sheets of faces, and a picture of the back."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

from game.desktop.painting import paint
from game.export.paper.box import Box
from game.export.paper.cut_outs import CARD, card_front
from game.ui.face_layout import deep, lay_out
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.marks import Mark
from game.ui.pieces import Piece, as_look

#: Ten by seven of these stay within the 4096 pixels a side that it recommends.
_CARD = 408, 570
_COLUMNS, _ROWS = 10, 7
_HOW = """In Tabletop Simulator, choose Objects, Components, Cards, Custom Deck.
Import each sheet with these settings, and leave the rest as they are.
"""


def write_decks(box: Box, folder: Path, progress: Callable[[float], None]) -> None:
    faces, notes, done = box.faces, [_HOW], 0
    kinds = sum(map(len, box.decks.values()))
    for number, (deck, copies) in enumerate(box.decks.items(), start=1):
        name = "-".join([str(number), *(re.findall("[a-z0-9]+", deck.lower()[:40]) or ["cards"])])
        design = faces.back(deck)
        back = _picture(lay_out(design, *CARD, 0).pieces, faces.gallery, deep(design.colour))
        back.save(folder / f"{name}-back.png")
        pictures = []
        for card, count in copies.items():
            progress((done := done + 1) / kinds)
            front = card_front(faces, card, pale=False).pieces
            edge = deep(d.colour) if not isinstance(d := faces.design(card), str) else "#ffffff"
            pictures += [_picture(front, faces.gallery, edge)] * count
        most = _COLUMNS * _ROWS - 1
        for first in range(0, len(pictures), most):
            some, file = pictures[first : first + most], f"{name}-faces-{first // most + 1}.png"
            columns, rows = _write_sheet(some, back, folder / file)
            settings = f"Width {columns}, Height {rows}, Number {len(some)}"
            notes.append(f"Face {file}, Back {name}-back.png, {settings}")
    (folder / "README.txt").write_text("\n".join(notes) + "\n", encoding="utf-8")


def _write_sheet(cards: Sequence[Image.Image], back: Image.Image, file: Path) -> tuple[int, int]:
    """Its last place holds what others see of a card in a hand. It needs two of each side."""
    columns = min(_COLUMNS, max(2, math.ceil((len(cards) + 1) / 2)))
    rows = max(2, math.ceil((len(cards) + 1) / columns))
    sheet = Image.new("RGB", (columns * _CARD[0], rows * _CARD[1]))
    for place, card in (*enumerate(cards), (columns * rows - 1, back)):
        sheet.paste(card, (place % columns * _CARD[0], place // columns * _CARD[1]))
    sheet.save(file, compress_level=3)
    return columns, rows


def _picture(pieces: Sequence[Piece], gallery: Gallery, edge: str) -> Image.Image:
    """It rounds the corners itself."""
    # A line's mark is a pixel wider than its letters.
    rects = [at._replace(width=at.width + 1) for _, at in pieces]
    marks = [Mark(as_look(p[0], gallery), at, at) for p, at in zip(pieces, rects, strict=True)]
    card = Image.new("RGBA", CARD, edge)
    card.alpha_composite(paint(marks, Rect(0, 0, *CARD)).convert("RGBA"))
    return card.convert("RGB").resize(_CARD, Image.Resampling.LANCZOS)
