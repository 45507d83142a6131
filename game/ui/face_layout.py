"""Where everything goes on a card of any size. Screens, boards and paper all draw this."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecs.kit.cards import HIDDEN, card_label, has_suit
from game.ui.faces import Back, Design
from game.ui.geometry import Rect
from game.ui.lettering import Font, letters_fitting, width_of, wrap
from game.ui.marks import Box
from game.ui.pieces import (
    DARK,
    GAP,
    LIGHT,
    Piece,
    Sprite,
    Wording,
    centred,
    icon_pieces,
    is_sign,
    line_pieces,
    moved,
)
from game.ui.theme import Face, brightness, mix

#: Height over width.
CARD_SHAPE = 1.4
#: Pixels: the smallest text on a card that is pointed at with a mouse.
LEAST_ON_A_CARD = 10
_SOFT = "#6b5f52"
_GOLD, _WHITE, _BLACK, _RED = "#ffd970", "#ffffff", "#1b2430", "#c22f36"
#: An icon, with the figure or the sign that it goes with.
_FIGURED_ICON = re.compile(rf"((?:[+×−-]?\d{{1,9}} ?)?{GAP})")


class Laid(NamedTuple):
    pieces: tuple[Piece, ...]
    #: Whether all that the face says is there to be read.
    whole: bool = True


class _Block(NamedTuple):
    """Pieces from a top left of (0, 0)."""

    pieces: Sequence[Piece] = ()
    height: int = 0
    whole: bool = True


@functools.lru_cache(maxsize=512)
def lay_out(
    card: Design | Back | str, width: int, height: int, least: int, *, pale: bool = False
) -> Laid:
    """No text is under `least` pixels: what would be is left out. `pale` saves a printer's ink."""
    rect = Rect(0, 0, max(8, width), max(8, height))
    if isinstance(card, str):
        return Laid(tuple(_faceless(card, rect, pale=pale)))
    if isinstance(card, Back):
        return Laid(tuple(_back(card, rect, least, pale=pale)))
    return _Front(card, rect, least, pale=pale).laid()


def deep(colour: str) -> str:
    """The colour, dark enough for light words to be read on it."""
    return mix(colour, "#14100e", max(0.3, 1 - 68 / max(1, brightness(colour))))


class _Front:
    """From the top: the title, the art with the value on it, the text and the cost.

    One that is much wider than it is high has its art at the left.
    """

    def __init__(self, design: Design, rect: Rect, least: int, *, pale: bool) -> None:
        self._design, self._rect, self._least, self._pale = design, rect, least, pale
        self._deep = deep(design.colour)
        self._wide = rect.width > 1.8 * rect.height
        self._unit = round(rect.height * 1.4) if self._wide else min(rect.width, rect.height)
        self._pad = max(1, self._share(0.03))
        #: Over and under the value and the cost.
        self._margin = self._pad if self._unit > 9 * least else 1
        self._seal = max(round(least * 1.5), self._share(0.21))
        inner = rect.inset(max(1, self._share(0.035)))
        self._beside = inner._replace(width=min(inner.height, inner.width // 4) * self._wide)
        #: Where the words go.
        self._inner = inner._replace(x=self._beside.right, width=inner.right - self._beside.right)

    def laid(self) -> Laid:
        design, inner = self._design, self._inner
        least_art = self._seal + 2 * self._margin if design.value and not self._wide else 0
        cost = self._cost()
        if least_art + cost.height + self._least > inner.height:
            cost = _Block(whole=not design.cost)
        title = self._title(inner.bottom - least_art - cost.height)
        room = inner.bottom - title.height - cost.height
        # Without its cost, a text's figures would be taken for that.
        text = self._text(room, least_art) if cost.whole else _Block(whole=False)
        # Cards of one deck look alike when their art ends at the same place.
        foot = round(self._rect.height * (0.57 if design.cost else 0.64))
        usual = foot - title.height if text.height else room
        high = 0 if self._wide else max(min(least_art, room), min(usual, room - text.height), 0)
        art = self._beside if self._wide else inner._replace(y=title.height, height=high)
        paper = inner._replace(y=title.height + high, height=room - high + cost.height)
        pieces = [
            *self._frame(paper),
            *title.pieces,
            *self._art(art),
            *self._corners(art),
            *moved(text.pieces, inner.x, paper.y + (room - high - text.height) // 2),
            *moved(cost.pieces, inner.x, paper.bottom - cost.height),
        ]
        value_shown = not design.value or self._value_font(art) is not None
        return Laid(tuple(pieces), title.whole and text.whole and cost.whole and value_shown)

    def _share(self, fraction: float) -> int:
        return round(self._unit * fraction)

    def _frame(self, paper: Rect) -> Iterator[Piece]:
        rect, colour, radius = self._rect, self._design.colour, self._share(0.065)
        line = max(1, self._share(0.008))
        if self._pale:
            yield Box(colour, radius), rect
            yield Box(_WHITE, radius - line), rect.inset(line)
            yield Box(colour), paper._replace(height=line)
            return
        yield Box(mix(self._deep, colour, 0.6), radius), rect
        yield Box(self._deep, radius - line), rect.inset(line)
        if not paper.empty:
            yield Box(mix("#fbf4e2", colour, 0.07)), paper

    def _title(self, room: int) -> _Block:
        design, least, top = self._design, self._least, self._pad
        width = self._inner.width - self._pad // 2 * 2
        if width < 4.2 * least or room < least:
            return _Block(height=self._inner.y, whole=False)
        ink = self._deep if self._pale else LIGHT
        kind = Font("bold", max(least, self._share(0.052)))
        has_kind = bool(design.kind) and kind.pixels <= self._share(0.09) and room > 5 * least
        under = round(kind.pixels * 1.25) if has_kind else 0
        band = min(room - under - top, max(round(least * 1.3), self._share(0.16)))
        words = Wording(design.title)
        title = _fitted(words, "display", self._share(0.115), least, width, band, ink)
        if title is None:
            most = min(room - under - top, max(round(least * 3.5), self._share(0.26)))
            title = _fitted(words, "display", self._share(0.08), least, width, most, ink)
            title = title or _cut(words, Font("display", least), width, most, ink)
        band = max(band, title.height)
        left = self._inner.x + self._pad // 2
        pieces = moved(title.pieces, left, top + (band - title.height) // 2)
        whole = title.whole and has_kind == bool(design.kind)
        if has_kind:
            soft = ink if self._pale else mix(design.colour, _WHITE, 0.68)
            line = _cut(Wording(design.kind), kind, width, under, soft)
            pieces += moved(line.pieces, left, top + band - top // 3)
            whole &= line.whole
        return _Block(pieces, top + band + under + top // 2, whole)

    def _text(self, room: int, least_art: int) -> _Block:
        """At a good size if it can be, then smaller, then in place of the art, then in part."""
        words, least, pad = self._design.text, self._least, self._pad
        flavour = Wording(self._design.flavour)
        if not words.text and not flavour.text:
            return _Block()
        width, size = self._inner.width - 2 * pad, self._share(0.075)
        some, good = (max(least_art, self._share(s)) * (not self._wide) for s in (0.22, 0.42))
        for art, smallest in (
            (good, max(least, self._share(0.06))),
            (some, least),
            (least_art, least),
        ):
            high = room - art - 2 * pad
            if text := _fitted(words, "regular", size, smallest, width, high, DARK):
                small, high = self._share(0.056), high - text.height - pad
                aside = _fitted(flavour, "regular", small, max(least, small), width, high, _SOFT)
                under = text.height + pad if aside and aside.pieces and words.text else 0
                pieces = [*text.pieces, *moved(aside.pieces, 0, under)] if aside else text.pieces
                height = max(text.height, under + aside.height if aside else 0)
                return _Block(moved(pieces, pad, pad), height and height + 2 * pad)
        if width >= 10 * least:
            text = _cut(words, Font("regular", least), width, room - least_art - 2 * pad, DARK)
        else:  # A word or two of a sentence say less than its icons, or the picture.
            width, high, pad = self._inner.width, room - least_art - 2, 1
            tries = (_fitted(g, "regular", least, least, width, high, DARK) for g in gists(words))
            text = next(filter(None, tries), None)
        if not (text and text.pieces):
            return _Block(whole=False)
        left = (self._inner.width - width) // 2
        return _Block(moved(text.pieces, left, pad), text.height + 2 * pad, whole=False)

    def _cost(self) -> _Block:
        cost, width, pad = self._design.cost, self._inner.width, self._pad
        if not cost:
            return _Block()
        smallest = round(self._least * 1.5)
        sizes = [(side, cost) for side in range(max(smallest, self._share(0.19)), smallest - 1, -1)]
        # Sooner than take another row, a token gives up its sign for its figure.
        blanks = tuple(
            (icon._replace(mark="") if "/" in icon.mark else icon, n) for icon, n in cost
        )
        for side, cost in [*sizes, (smallest, blanks)]:
            font = Font("bold", max(self._least, round(side * 0.54)))
            beside = [0 if i.blank and n < 10 else width_of(str(n), font) + 1 for i, n in cost]
            cells = [side + figure + pad // 2 for figure in beside]
            if sum(cells) <= width:
                break
        if max(cells) > width:
            return _Block(whole=False)
        across = len(cost) if sum(cells) <= width else width // max(cells)
        height = -(-len(cost) // across) * side + 2 * self._margin
        strip = Box(mix("#efe3c6", self._design.colour, 0.2)), Rect(0, 0, width, height)
        pieces: list[Piece] = [] if self._pale else [strip]
        for place, ((icon, count), figure) in enumerate(zip(cost, beside, strict=True)):
            row, column = divmod(place, across)
            beside_it = cells[row * across :][:across]
            x = (width - sum(beside_it) + pad // 2) // 2 + sum(beside_it[:column])
            token = Rect(x + figure, self._margin + row * side, side, side)
            if figure:
                pieces.append(centred(str(count), font, DARK, token._replace(x=x, width=figure)))
            pieces += icon_pieces(icon, token, DARK, self._least, None if figure else count)
        return _Block(pieces, height)

    def _art(self, rect: Rect) -> Iterator[Piece]:
        design, pale = self._design, self._pale
        if rect.height < 3:
            return
        if not pale:
            yield Sprite(design.ground, mix(design.colour, _WHITE, 0.14), covers=True), rect
        if design.art and not is_sign(design.art):
            # An illustration goes to the edges, and a square icon keeps clear of them.
            room = rect if design.art_shape < 0.9 else rect.inset(self._pad)
            wide = min(room.width, round(room.height / design.art_shape))
            picture = room.centred(wide, round(wide * design.art_shape))
            if not picture.empty:
                yield Sprite(design.art), picture
            return
        side = min(round(min(rect.height, rect.width) * 0.84), self._share(0.46))
        crowded = self._seal > self._share(0.24) and rect.height < side + self._seal
        if side < self._least or (crowded and (design.value or design.badge)):
            return
        crest = rect.centred(side, side)
        soft = mix(design.colour, _WHITE, 0.45 if pale else 0.62)
        if 2 * side <= rect.width + 2:
            yield Sprite(design.wreath, soft), rect.centred(2 * side, side)
        yield Sprite(design.crest, "" if pale else "#fbf4e2"), crest
        if design.art:
            yield Sprite(design.art, self._deep), crest.inset(round(side * 0.22))
        elif (letter := design.title[:1].upper()) and (size := round(side * 0.54)) >= self._least:
            yield centred(letter, Font("display", size), self._deep, crest)

    def _corners(self, art: Rect) -> Iterator[Piece]:
        design, side, pad = self._design, self._seal, self._pad
        small = round(side * 0.72)
        if design.badge and art.height >= small + 2 and art.width >= small + side + 2 * pad:
            top = art.y + min(self._margin + (side - small) // 2, (art.height - small) // 2)
            yield from icon_pieces(
                design.badge, Rect(art.x + pad, top, small, small), DARK, self._least
            )
        if not design.value or (font := self._value_font(art)) is None:
            return
        wide = width_of(design.value, font)
        seal = Rect(art.right - pad - side, art.y + self._margin, side, side)
        if wide <= side * 0.85:
            yield Sprite("face/token-burst", _WHITE if self._pale else _GOLD), seal.inset(-pad // 2)
        else:
            high = round(font.pixels * 1.4)
            seal = Rect(seal.right - wide - 2 * pad, seal.y, wide + 2 * pad, high)
            yield Box(_WHITE if self._pale else _GOLD, pad), seal
        yield centred(design.value, font, DARK, seal)

    def _value_font(self, art: Rect) -> Font | None:
        value = self._design.value
        font = Font("bold", max(self._least, round(self._seal * (0.4 if value[2:] else 0.54))))
        wide = max(width_of(value, font) + 2 * self._pad, self._seal) + self._pad
        return font if wide <= art.width and self._seal + self._margin <= art.height else None


def gists(words: Wording) -> Iterator[Wording]:
    """Its icons and their figures, with a mark for the words between; then ever less of that."""
    parts = _FIGURED_ICON.split(words.text)[1:-1]
    text = "".join(
        p if p.endswith(GAP) else "… " if re.search(r"[^\W\d]|…", p) else " " for p in parts
    )
    while text:
        yield Wording(text, words.icons[-text.count(GAP) :])
        text = text.partition("… ")[2]


def _fitted(
    words: Wording, face: Face, largest: int, least: int, width: int, height: int, ink: str
) -> _Block | None:
    """In the largest size that fits, and that breaks no word unless it is the least."""
    if not words.text:
        return _Block()
    size = max(largest, least)
    while True:
        font = Font(face, size)
        lines = wrap(_hyphenated(words.text, font, width), font, width)
        unbroken = size <= least or _hyphenated(words.text, font, width) == words.text
        if unbroken and len(lines) * _leading(font) <= height:
            return _lines(lines, words, font, width, ink)
        if size <= least:
            return None
        size = max(least, size - max(1, size // 16))


def _cut(words: Wording, font: Font, width: int, height: int, ink: str) -> _Block:
    """As many lines as there is room for."""
    lines = wrap(_hyphenated(words.text, font, width), font, width)
    kept = list(lines[: max(0, height // _leading(font))])
    if whole := len(kept) == len(lines):
        return _lines(kept, words, font, width, ink)
    if kept:
        fits = letters_fitting(kept[-1], font, width - width_of("…", font))
        kept[-1] = kept[-1][:fits].rstrip(" -") + "…"
    return _lines(kept, words, font, width, ink)._replace(whole=whole)


def _lines(lines: Sequence[str], words: Wording, font: Font, width: int, ink: str) -> _Block:
    icons, leading = iter(words.icons), _leading(font)
    pieces: list[Piece] = []
    for n, line in enumerate(lines):
        x, y = (width - width_of(line, font)) // 2, n * leading + (leading - font.line_height) // 2
        pieces += line_pieces(line, icons, font, ink, x, y)
    return _Block(pieces, len(lines) * leading)


def _leading(font: Font) -> int:
    return round(font.pixels * (1.06 if font.face == "display" else 1.25))


def _hyphenated(text: str, font: Font, width: int) -> str:
    """Scripts that are written with no spaces are left to break anywhere."""

    def split(found: re.Match[str]) -> str:
        word, parts = found[0], []
        while width_of(word, font) > width and len(word) > 3:
            fits = letters_fitting(word, font, width - width_of("-", font))
            parts.append(word[: (fits := min(fits, max(2, len(word) - 3)))])
            word = word[fits:]
        return "- ".join([*parts, word])

    return re.sub(r"[!-\u08ff]+", split, text)


def _back(back: Back, rect: Rect, least: int, *, pale: bool) -> Iterator[Piece]:
    width, colour = rect.width, deep(back.colour)
    radius, border = round(width * 0.065), max(2, round(width * 0.06))
    if not pale:
        yield Box(colour, radius), rect
        yield Box(_GOLD), rect.inset(border - max(1, border // 6))
        yield Sprite("face/back", mix(back.colour, colour, 0.35), covers=True), rect.inset(border)
    side = min(round(width * 0.66), round(rect.height * 0.8))
    crest = rect.centred(side, side)
    yield Sprite("face/crest-rose", "" if pale else "#fbf4e2"), crest
    room = crest.inset(round(side * 0.15), round(side * 0.24))
    words, size = Wording(back.title), round(side * 0.18)
    name = _fitted(words, "display", size, least, room.width, room.height, colour)
    if name and name.height > side * 0.42:  # The crest is round, so a tall block must be narrower.
        room = crest.inset(round(side * 0.21), round(side * 0.26))
        name = _fitted(words, "display", size, least, room.width, room.height, colour)
    if name and _hyphenated(back.title, Font("display", least), room.width) == back.title:
        yield from moved(name.pieces, room.x, room.y + (room.height - name.height) // 2)
    elif back.title and side // 2 >= least:
        yield centred(back.title[0].upper(), Font("display", side // 2), colour, crest)


def _faceless(card: str, rect: Rect, *, pale: bool) -> Iterator[Piece]:
    """A rank and a suit, or the words of its id."""
    if not pale:
        yield Sprite("ui/card-back" if card == HIDDEN else "ui/card-face"), rect
    label, width = card_label(card), min(rect.width, rect.height / CARD_SHAPE)

    def line(text: str, size: float, x: float, y: float, ink: str = _BLACK) -> Piece:
        middle = rect._replace(x=round(x * width), y=round(y * width))
        return centred(text, Font("bold", max(1, round(size * width))), ink, middle)

    if has_suit(card):
        ink = _RED if card[-1] in "hd" else _BLACK
        yield line(label[:-1], 0.46, -0.22 if len(label) == 2 else -0.13, -0.38, ink)
        yield line(label[-1], 0.78, 0.08, 0.2, ink)
    elif card != HIDDEN and (words := label.replace("-", " ").split()[:4]):
        size = 86 / max(1, *(width_of(word, Font("bold", 100)) for word in words))
        size = min(0.5, size, 1 / len(words))
        for n, word in enumerate(words):
            yield line(word, size, 0, (n - (len(words) - 1) / 2) * size * 1.2)
