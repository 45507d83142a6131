"""Write assets/fonts/Suits.otf, with the four suits that the other fonts lack.

Usage: python build/make_suits_font.py
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.svgLib.path import parse_path

FONT = Path(__file__).resolve().parent.parent / "assets" / "fonts" / "Suits.otf"
ADVANCE = 820
#: SVG paths, in thousandths of an em from the baseline, with y growing upwards.
OUTLINES = {
    "♠": "M410 770C330 630 70 490 70 300C70 130 280 80 378 210C370 110 340 40 280 -20H540"
    "C480 40 450 110 442 210C540 80 750 130 750 300C750 490 490 630 410 770Z",
    "♥": "M410 -20C490 140 760 320 760 540C760 780 480 810 410 590C340 810 60 780 60 540"
    "C60 320 330 140 410 -20Z",
    "♦": "M410 780Q280 560 100 370Q280 180 410 -40Q540 180 720 370Q540 560 410 780Z",
    "♣": "M410 760C250 760 190 590 300 450C170 510 50 420 50 295C50 120 290 70 380 230"
    "C372 120 340 40 280 -20H540C480 40 448 120 440 230C530 70 770 120 770 295"
    "C770 420 650 510 520 450C630 590 570 760 410 760Z",
}


def main() -> None:
    names = {ord(suit): f"uni{ord(suit):04X}" for suit in OUTLINES}
    glyphs = {}
    for name, outline in zip([".notdef", *names.values()], ["", *OUTLINES.values()], strict=True):
        pen = T2CharStringPen(ADVANCE, None)
        parse_path(outline, pen)
        glyphs[name] = pen.getCharString()
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupCFF("TilewrightSuits", {}, glyphs, {})
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (ADVANCE, 50)))
    font.setupHorizontalHeader(ascent=970, descent=-240)
    font.setupNameTable({"familyName": "Tilewright Suits", "styleName": "Regular"})
    font.setupOS2(usWinAscent=970, usWinDescent=240)
    font.setupPost()
    font.save(FONT)


if __name__ == "__main__":
    main()
