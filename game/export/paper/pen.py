"""Drawing on the pages of a PDF, in units of which twelve make a millimetre."""

import functools
import io
import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF
from PIL import Image, ImageChops

from game.export.paper.fonts import as_truetype
from game.mods.pictures import decode_picture
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import (
    FONT_FILES,
    Font,
    advance,
    font_file,
    font_for,
    letters_fitting,
    width_of,
)
from game.ui.marks import Box, Words
from game.ui.pieces import Piece
from game.ui.theme import rgba

MM = 12
INK, FAINT, RULE = "#1f1a17", "#6b6b6b", "#a0a0a0"
#: In millimetres.
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
_CAPTION = Font("regular", 28)

Point = tuple[float, float]
_Clip = tuple[float, float, float, float]


class _Run(NamedTuple):
    """Letters of one font, from the left of their baseline."""

    page: int
    clip: _Clip
    text: str
    file: Path
    pixels: float
    colour: str
    at: Point
    width: float


class Pen:
    def __init__(self, title: str, paper: str, gallery: Gallery, *, pale: bool) -> None:
        self.title, self.gallery, self.pale = title, gallery, pale
        self.width, self.height = (side * MM for side in PAPERS[paper])
        self.pdf = FPDF(unit=72 / 25.4 / MM, format=(self.width, self.height))
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title(title)
        self.pdf.set_creator("Tilewright")
        self._picture = functools.cache(self._tinted)
        self._runs: list[_Run] = []
        self._clip: _Clip = 0, 0, self.width, self.height
        self._section = ""

    def page(self, section: str, note: str = "") -> None:
        self.pdf.add_page()
        if section != self._section:
            self.pdf.start_section(section)
        self._section = section
        # Each lies between two of the cards' cut marks.
        fits, y = letters_fitting(self.title, _CAPTION, 32 * MM), self.height - 7 * MM
        title = self.title[:fits] + "…" * (fits < len(self.title))
        self.words(f"{title} · {section} · {self.pdf.page}", _CAPTION, FAINT, 16 * MM, y)
        self.words(note, _CAPTION, FAINT, (self.width - width_of(note, _CAPTION)) / 2, y)

    def finished(self, metadata: str) -> bytes:
        """The words go on last, when it is known which letters each font needs."""
        letters: defaultdict[Path, set[str]] = defaultdict(set)
        for run in self._runs:
            letters[run.file].update(run.text)
        self.pdf.set_xmp_metadata(metadata)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for file, used in letters.items():
                self.pdf.add_font(file.stem, fname=as_truetype(file, used, Path(scratch)))
            for (page, clip), runs in itertools.groupby(self._runs, lambda run: run[:2]):
                self.pdf.page = page
                with self.within(*clip):
                    for run in runs:
                        self._write(run)
            return bytes(self.pdf.output())

    def blank_side(self) -> None:
        """So that nothing is printed behind what will be cut out."""
        self.page(self._section, "This side is left blank.")

    def pieces(self, pieces: Iterable[Piece], x: float = 0, y: float = 0) -> None:
        for look, at in pieces:
            if isinstance(look, Words):
                self.words(look.text, look.font, look.colour, x + at.x, y + at.y)
            elif isinstance(look, Box):
                self.box(x + at.x, y + at.y, at.width, at.height, look.fill, look.radius)
            else:
                self._sprite(look.name, look.tint, x, y, at, covers=look.covers)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0
    ) -> None:
        with self._filling(fill):
            radius = min(radius, width / 2 - 1, height / 2 - 1)
            self.pdf.rect(x, y, width, height, "F", radius > 0, max(0, radius))

    def polygon(self, corners: Iterable[Point], fill: str) -> None:
        with self._filling(fill):
            self.pdf.polygon(list(corners), style="F")

    def line(self, points: Iterable[Point], colour: str = RULE, width: float = 2) -> None:
        self.pdf.set_draw_color(*rgba(colour)[:3])
        self.pdf.set_line_width(width)
        self.pdf.polyline(list(points))

    def words(self, text: str, font: Font, colour: str, x: float, y: float) -> None:
        """One line from its top left, as real text in the fonts that it was measured in."""
        for (file, pixels), letters in itertools.groupby(text, lambda one: _font_of(one, font)):
            run, at = "".join(letters), (x, y + font.pixels * 1.04)
            wide = sum(advance(letter, font) for letter in run)
            self._runs.append(_Run(self.pdf.page, self._clip, run, file, pixels, colour, at, wide))
            x += wide

    def picture(self, name: str, tint: str, x: float, y: float, wide: float, high: float) -> None:
        self.pdf.image(io.BytesIO(self._picture(name, tint)), x, y, wide, high)

    @contextmanager
    def within(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        # The context tells the library that colours and fonts are as they were before the clip.
        with self.pdf.local_context(), self.pdf.rect_clip(x, y, width, height):
            outer, self._clip = self._clip, (x, y, width, height)
            yield
            self._clip = outer

    def _write(self, run: _Run) -> None:
        self.pdf.set_text_color(*rgba(run.colour)[:3])
        self.pdf.set_font(run.file.stem, size=run.pixels * self.pdf.k)
        # A font that stands in may be wider than was allowed for.
        self.pdf.set_stretching(100)
        if run.file not in FONT_FILES.values() and run.width:
            wide = max(run.width, self.pdf.get_string_width(run.text))
            self.pdf.set_stretching(100 * run.width / wide)
        self.pdf.text(*run.at, run.text)

    def _sprite(self, name: str, tint: str, x: float, y: float, at: Rect, *, covers: bool) -> None:
        shape = self.gallery.shape(name)
        wide = (max if covers else min)(at.width, at.height / shape)
        left, top = x + at.centre[0] - wide / 2, y + at.centre[1] - wide * shape / 2
        with self.within(x + at.x, y + at.y, at.width, at.height):
            self.picture(name, tint, left, top, wide, wide * shape)

    @contextmanager
    def _filling(self, colour: str) -> Iterator[None]:
        *solid, alpha = rgba(colour)
        with self.pdf.local_context(fill_color=tuple(solid), fill_opacity=alpha / 255):
            yield

    def _tinted(self, name: str, tint: str) -> bytes:
        picture, file = decode_picture(self.gallery.file(name)), io.BytesIO()
        if tint:
            picture = ImageChops.multiply(picture, Image.new("RGBA", picture.size, rgba(tint)))
        picture.save(file, "PNG", compress_level=1)
        return file.getvalue()


def _font_of(letter: str, font: Font) -> tuple[Path, float]:
    return font_file(letter, font), font_for(letter, font).pixels
