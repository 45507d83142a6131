"""Our fonts as TrueType, the one kind that fpdf2 embeds so that every reader follows it."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont


def as_truetype(file: Path, letters: set[str], scratch: Path) -> Path:
    """With only these letters, since redrawing them takes time."""
    if file.suffix == ".ttf":
        return file
    with TTFont(file) as font:
        names = {code: name for code, name in font.getBestCmap().items() if chr(code) in letters}
        outlines, glyphs = font.getGlyphSet(), {}
        for name in ".notdef", *names.values():
            pen = TTGlyphPen(None)
            outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
            glyphs[name] = pen.glyph()
        made = FontBuilder(font["head"].unitsPerEm)
        made.setupGlyphOrder(list(glyphs))
        made.setupCharacterMap(names)
        made.setupGlyf(glyphs)
        made.setupHorizontalMetrics(
            {n: (outlines[n].width, getattr(glyph, "xMin", 0)) for n, glyph in glyphs.items()}
        )
        made.setupHorizontalHeader(ascent=font["hhea"].ascent, descent=font["hhea"].descent)
        made.font["name"] = font["name"]
        made.setupOS2()
        made.setupPost()
        made.save(converted := scratch / f"{file.stem}.ttf")
    return converted
