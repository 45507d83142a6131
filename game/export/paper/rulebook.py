"""The rulebook in two columns, after a list of what is in the box."""

from collections.abc import Iterator

from ecs import Chapter, Entry, counted
from ecs.basics.words import listed
from ecs.core.faces import name_for
from game.export.paper.box import Box
from game.export.paper.cut_outs import USUAL_DICE, card_front
from game.export.paper.pen import FAINT, INK, MM, Pen
from game.mods.manifest import Manifest
from game.ui.faces import Faces
from game.ui.geometry import Rect
from game.ui.lettering import Font, wrap
from game.ui.pieces import Icon, icon_pieces, line_pieces

_MARGIN, _GUTTER, _PICTURE = 16 * MM, 8 * MM, 11 * MM
_TITLE, _CHAPTER = Font("display", 130), Font("display", 72)
_HEADING, _BODY = Font("bold", 44), Font("regular", 40)
_ACCENT = "#8a4a1c"


def print_rulebook(pen: Pen, box: Box, manifest: Manifest) -> None:
    world, columns = box.match.world, _Columns(pen, box.faces)
    chapters = [Chapter("In the box", list(_contents(box)))]
    chapters += [chapter for part in world.ruleset.rulebook for chapter in part(world)]
    chapters.append(Chapter("Cards that say more than fits", list(_long_cards(box))))
    credits = "\n".join([f"Version {manifest.version}", *manifest.credit_lines])
    chapters.append(Chapter("Credits", [Entry("Credits", credits)]))
    for chapter in chapters:
        for n, entry in enumerate(chapter.entries):
            columns.add(entry, "" if n else chapter.title)


def print_withdrawn(pen: Pen, box: Box, cards: list[str]) -> None:
    """After cards that changed: the old ones to take out."""
    if cards:
        _Columns(pen, box.faces).add(Entry("Take out", "\n".join(cards)), "Take out")


class _Columns:
    def __init__(self, pen: Pen, faces: Faces) -> None:
        self._pen, self._faces = pen, faces
        self._width = int(pen.width - 2 * _MARGIN - _GUTTER) // 2
        self._x = self._y = _MARGIN
        pen.page("Rules")
        self._write(pen.title, _TITLE, INK, 0, 2 * self._width + _GUTTER)
        pen.line([(_MARGIN, self._y), (pen.width - _MARGIN, self._y)], FAINT)
        self._top = self._y = self._y + 5 * MM

    def add(self, entry: Entry, chapter: str) -> None:
        indent = _PICTURE + 3 * MM if entry.sprite else 0
        width = self._width - indent
        lines = len(wrap(self._faces.wording(entry.text).text, _BODY, width))
        # A heading stays with its text, and a short entry stays whole.
        self._make_room((min(lines, 12) + 1) * _HEADING.line_height + (14 * MM if chapter else 0))
        if chapter:
            self._y += 3 * MM * (self._y > self._top)
            self._write(chapter, _CHAPTER, INK, 0, self._width)
            self._y += MM
        began = self._x, self._y
        if entry.sprite:
            square = Rect(self._x, self._y + MM // 2, _PICTURE, _PICTURE)
            self._pen.pieces(icon_pieces(Icon(entry.sprite), square, FAINT, 0))
        if entry.title != chapter:
            self._write(entry.title, _HEADING, INK if self._pen.pale else _ACCENT, indent, width)
        self._write(entry.text, _BODY, INK, indent, width)
        if entry.sprite and self._x == began[0]:
            self._y = max(self._y, began[1] + _PICTURE)
        self._y += 3 * MM

    def _write(self, words: str, font: Font, colour: str, indent: int, width: int) -> None:
        text, icons = self._faces.wording(words)
        rest = iter(icons)
        for line in wrap(text, font, width):
            self._make_room(font.line_height)
            self._pen.pieces(line_pieces(line, rest, font, colour, self._x + indent, self._y))
            self._y += font.line_height

    def _make_room(self, height: int) -> None:
        if self._y + height <= self._pen.height - _MARGIN:
            return
        if self._x == _MARGIN:
            self._x += self._width + _GUTTER
        else:
            self._pen.page("Rules")
            self._x = self._top = _MARGIN
        self._y = self._top


def _contents(box: Box) -> Iterator[Entry]:
    sizes = sorted(box.match.ruleset.table.players)
    decks = [(name_for(deck), sum(cards.values())) for deck, cards in box.decks.items()]
    dice = sorted(box.dice.items())
    lines = [
        f"For {listed(list(map(str, sizes)), 'or')} player{'s' * (sizes != [1])}.",
        *(f"{name}: {counted(n, 'card')}" if name else counted(n, "card") for name, n in decks),
        *(f"{n:,} {{{token}}} {box.faces.icon(token).name}" for token, n in box.tokens.items()),
        *(f"A track: {name_for(name)}" for name in dict.fromkeys(t.name for t in box.tracks)),
        *([f"A board, and {counted(box.board.pieces.total(), 'piece')}"] if box.board else []),
        *(
            f"Bring {counted(count, 'die', 'dice')} with {sides} sides."
            if sides in USUAL_DICE
            else f"For a die with {sides} sides, draw one of a set of d{sides} chits."
            for sides, count in dice
        ),
    ]
    yield Entry("In the box", "\n".join(lines))


def _long_cards(box: Box) -> Iterator[Entry]:
    for card, face in box.faces.by_card.items():
        if not card_front(box.faces, card, pale=False).whole:
            yield Entry(face.title, face.text or face.title)
