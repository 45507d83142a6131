"""Pages of things to cut out, each followed by a page of their backs."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.export.paper.box import Box
from game.export.paper.pen import FAINT, INK, MM, RULE, Pen
from game.ui import marks
from game.ui.face_layout import Laid, deep, lay_out
from game.ui.faces import Faces, colour_at
from game.ui.geometry import Rect
from game.ui.lettering import Font, letters_fitting
from game.ui.pieces import Icon, Piece, Sprite, centred, icon_pieces

#: A poker card's size, which sleeves fit.
CARD = 63 * MM, 88 * MM
COUNTER = 20 * MM
#: Dice that people have. Any other is printed as chits to draw.
USUAL_DICE = 4, 6, 8, 10, 12, 20, 100
#: About 6 points, and where that will not do, about 4.
_LEAST_SIZES = 25, 17
_MARGINS = 9 * MM, 7.5 * MM
#: A back's colour runs on this far, since no printer lines up two sides exactly.
_BLEED = 1.5 * MM
_MOST_SINGLES = 60
_NOTE = "Print at 100%, two-sided, flipped on the long edge."


class CutOut(NamedTuple):
    front: Sequence[Piece]
    back: Sequence[Piece]
    #: The colour round its back.
    bleed: str = ""


def card_front(faces: Faces, card: str, *, pale: bool) -> Laid:
    design = faces.design(card)
    if isinstance(design, str):  # Its picture of a card is too coarse for paper.
        frame = Rect(0, 0, *CARD)
        outline = (marks.Box(RULE, 50), frame), (marks.Box("#ffffff", 46), frame.inset(4))
        return Laid((*outline, *lay_out(design, *CARD, 0, pale=True).pieces))
    tries = [lay_out(design, *CARD, least, pale=pale) for least in _LEAST_SIZES]
    return next((laid for laid in tries if laid.whole), tries[0])


def cards(faces: Faces, decks: dict[str, dict[str, int]], *, pale: bool) -> Iterator[CutOut]:
    for deck, copies in decks.items():
        design = faces.back(deck)
        back = lay_out(design, *CARD, _LEAST_SIZES[0], pale=pale).pieces
        bleed = "" if pale else deep(design.colour)
        for card, count in copies.items():
            yield from [CutOut(card_front(faces, card, pale=pale).pieces, back, bleed)] * count


def counters(box: Box) -> Iterator[CutOut]:
    """Tokens, a marker for each track, and chits in place of unusual dice."""
    world = box.match.world
    for token, count in box.tokens.items():
        icon = box.faces.icon(token)
        for worth, many in denominations(count).items():
            yield from [_counter(icon, icon.name, worth if worth > 1 else None)] * many
    for track in box.tracks:
        name = track.name if track.seat is None else world.names[track.seat]
        colour = colour_at(len(world.names) if track.seat is None else track.seat)
        yield _counter(Icon("face/token-drop", colour, name[:1].upper()), name)
    for sides, count in box.dice.items():
        for face in range(1, sides + 1) if sides not in USUAL_DICE else ():
            yield from [_counter(Icon("face/token-square", "#ffffff"), f"d{sides}", face)] * count


def pieces(box: Box, side: int) -> Iterator[CutOut]:
    """What moves on the board, on its colour, so that a white piece shows."""
    whole = Rect(0, 0, side, side)
    for (sprite, tint), count in box.board.pieces.items() if box.board else ():
        picture = Sprite(sprite, f"#{bytes(tint).hex()}"), whole.inset(side // 10)
        ground = [(marks.Box("#55656b", side // 6), whole.inset(side // 20))] * (min(tint) > 200)
        yield from [CutOut([*ground, picture], [*ground, picture])] * count


def denominations(count: int) -> dict[int, int]:
    """How many tokens of each worth make up at least `count`.

    >>> denominations(24), denominations(200)
    ({1: 24}, {1: 30, 5: 20, 25: 3})
    """
    if count <= _MOST_SINGLES:
        return {1: count}
    made, worth = {1: 30}, 5
    while (left := count - sum(each * many for each, many in made.items())) > 0:
        made[worth] = min(20, -(-left // worth))
        worth = {5: 25, 25: 100}.get(worth, worth * 10)
    return made


def print_cut_outs(
    pen: Pen,
    section: str,
    things: Sequence[CutOut],
    size: tuple[int, int],
    progress: Callable[[float], None],
) -> None:
    """The grid is in the middle of the page, so that a mirrored one lies exactly behind it."""
    wide, high = size
    columns = int((pen.width - 2 * _MARGINS[0]) // wide)
    rows = int((pen.height - 2 * _MARGINS[1] - (high < CARD[1]) * 10 * MM) // high)
    left, top = (pen.width - columns * wide) / 2, (pen.height - rows * high) / 2
    for first in range(0, len(things), columns * rows):
        progress(first / len(things))
        sheet = things[first : first + columns * rows]
        places = [(left + n % columns * wide, top + n // columns * high) for n in range(len(sheet))]
        pen.page(section, _NOTE)
        for thing, (x, y) in zip(sheet, places, strict=True):
            pen.pieces(thing.front, x, y)
        across = [left + n * wide for n in range(min(columns, len(sheet)) + 1)]
        down = [top + n * high for n in range(-(-len(sheet) // columns) + 1)]
        _cut_marks(pen, across, down, through=high < CARD[1])
        pen.page(section, "Backs")
        behind = [(pen.width - x - wide, y) for x, y in places]
        for spread in _BLEED, 0:
            for thing, (x, y) in zip(sheet, behind, strict=True):
                if thing.bleed:
                    pen.box(
                        x - spread, y - spread, wide + 2 * spread, high + 2 * spread, thing.bleed
                    )
        for thing, (x, y) in zip(sheet, behind, strict=True):
            pen.pieces(thing.back, x, y)


def _cut_marks(pen: Pen, across: list[float], down: list[float], *, through: bool) -> None:
    """Small things have lines between them too, for scissors."""
    for x in across:
        pen.line([(x, down[0] - 5 * MM), (x, down[0] - MM / 2)], INK)
        pen.line([(x, down[-1] + MM / 2), (x, min(down[-1] + 5 * MM, pen.height - 5 * MM))], INK)
    for y in down:
        pen.line([(across[0] - 5 * MM, y), (across[0] - MM / 2, y)], INK)
        pen.line([(across[-1] + MM / 2, y), (across[-1] + 5 * MM, y)], INK)
    if through:
        for x in across:
            pen.line([(x, down[0]), (x, down[-1])], width=1)
        for y in down:
            pen.line([(across[0], y), (across[-1], y)], width=1)


def _counter(icon: Icon, name: str, figure: int | None = None) -> CutOut:
    font, side = Font("regular", 26), 14 * MM
    picture = icon_pieces(icon, Rect((COUNTER - side) // 2, 18, side, side), INK, 0, figure)
    name = name[: letters_fitting(name, font, COUNTER - 2 * MM)]
    both = [*picture, centred(name, font, FAINT, Rect(0, side + 18, COUNTER, 36))]
    return CutOut(both, both)
