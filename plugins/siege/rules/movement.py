"""How pieces move and what they attack, worked out from the offsets in `rules.toml`."""

from collections.abc import Callable, Container, Iterable, Set
from functools import partial
from itertools import takewhile

from ecs import Index, Reader, Square, rule
from plugins.siege.board import Board
from plugins.siege.values import Kind, Values

_NOWHERE: Set[Square] = frozenset()


#: The offsets in one direction, nearest first; whether a piece may move there; and may capture.
#: A plain tuple, because Python unpacks a named one several times slower.
Line = tuple[tuple[Square, ...], bool, bool]
Slide = Iterable[Square]
#: One offset; whether a piece may move there; and may capture.
Hop = tuple[int, int, bool, bool]


class Lines(Index):
    """Each kind's lines, and the same lines as seen from the square under attack."""

    def __init__(self, world: Reader) -> None:
        values = world.values(Values)
        self.of = {name: _lines_of(kind, values.slide) for name, kind in values.pieces.items()}
        #: The same, with the lines of one square set apart: they are far quicker without a loop.
        self.moving = {name: _slides_and_hops(lines) for name, lines in self.of.items()}
        #: Kinds that have two ways to one square, as a mod's rook that also leaps might.
        self.overlapping = {name for name, lines in self.of.items() if _overlap(lines)}
        capturers: dict[Square, dict[Square, set[str]]] = {}
        for name, lines in self.of.items():
            for offsets in (offsets for offsets, _, may_capture in lines if may_capture):
                for offset in offsets:
                    capturers.setdefault(offsets[0], {}).setdefault(offset, set()).add(name)
        #: For each direction: each offset along it, with the kinds that capture from there.
        self.inward = [
            [(dx, dy, kinds) for (dx, dy), kinds in line.items()] for line in capturers.values()
        ]


def _lines_of(kind: Kind, slide: int) -> list[Line]:
    ways = (
        (kind.slides, slide, True, True),
        (kind.leaps, 1, True, True),
        (kind.steps, 1, True, False),
        (kind.strikes, 1, False, True),
    )
    return [
        (tuple((dx * n, dy * n) for n in range(1, length + 1)), may_move, may_capture)
        for offsets, length, may_move, may_capture in ways
        for dx, dy in _every_way(offsets)
    ]


def _slides_and_hops(lines: list[Line]) -> tuple[list[Slide], list[Hop]]:
    return (
        [offsets for offsets, _, _ in lines if len(offsets) > 1],
        [(*offsets[0], move, capture) for offsets, move, capture in lines if len(offsets) == 1],
    )


def _overlap(lines: list[Line]) -> bool:
    offsets = [offset for line, _, _ in lines for offset in line]
    return len(set(offsets)) < len(offsets)


def _every_way(offsets: tuple[Square, ...]) -> list[Square]:
    turned = [*offsets, *((y, x) for x, y in offsets)]
    return sorted({(x * i, y * j) for x, y in turned for i in (1, -1) for j in (1, -1)})


@rule
def obstacles(world: Reader) -> Set[Square]:
    """Squares that no piece may stand on or slide across. The plain game has none."""
    return _NOWHERE


@rule
def perils(world: Reader) -> Set[Square]:
    """Squares where a piece will not survive the end of its turn. The plain game has none."""
    return _NOWHERE


@rule
def moves(world: Reader, at: Square) -> list[Square]:
    """Where the piece on `at` can go, whoever's turn it is and whether or not it has moved."""
    return _moves(world.index(Board), world.index(Lines), obstacles(world), at)


def moves_now(world: Reader) -> Callable[[Square], list[Square]]:
    """`moves` for this position, which is quicker to ask of a whole army."""
    if moves in world.ruleset.wrapped:
        return partial(moves, world)
    return partial(_moves, world.index(Board), world.index(Lines), obstacles(world))


def _moves(board: Board, lines: Lines, blocked: Set[Square], at: Square) -> list[Square]:
    pieces, (x, y) = board.pieces, at
    piece = pieces[at]
    own, found = board.armies[piece.side], []
    slides, hops = lines.moving[piece.kind]
    if blocked or board.vision:
        slides, hops = _in_the_open(slides, hops, at, board.vision.get(piece.side), blocked)
    for offsets in slides:
        for dx, dy in offsets:
            if (square := (x + dx, y + dy)) in pieces:
                if square not in own:
                    found.append(square)
                break
            found.append(square)
    for dx, dy, may_move, may_capture in hops:
        square = x + dx, y + dy
        if (may_capture and square not in own) if square in pieces else may_move:
            found.append(square)
    return list(dict.fromkeys(found)) if piece.kind in lines.overlapping else found


def _in_the_open(
    slides: list[Slide],
    hops: list[Hop],
    at: Square,
    seen: Container[Square] | None,
    blocked: Set[Square],
) -> tuple[list[Slide], list[Hop]]:
    """The same ways, cut short by fog and obstacles."""

    def is_open(way: Square | Hop) -> bool:
        square = at[0] + way[0], at[1] + way[1]
        return (seen is None or square in seen) and square not in blocked

    return [takewhile(is_open, slide) for slide in slides], list(filter(is_open, hops))


@rule
def attacks(world: Reader, kind: str, at: Square) -> list[Square]:
    """The squares on which a `kind` standing on `at` could capture, if its side saw them."""
    pieces, blocked, (x, y) = world.index(Board).pieces, obstacles(world), at
    found = []
    for offsets, _, may_capture in world.index(Lines).of[kind]:
        for dx, dy in offsets if may_capture else ():
            square = x + dx, y + dy
            if blocked and square in blocked:
                break
            found.append(square)
            if square in pieces:
                break
    return found


@rule
def attackers(world: Reader, square: Square, vacated: Square | None = None) -> list[Square]:
    """Where the pieces of either side that attack `square` stand, were `vacated` empty."""
    piece_on, blocked, (x, y) = world.index(Board).pieces.get, obstacles(world), square
    found = []
    for line in world.index(Lines).inward:
        for dx, dy, kinds in line:
            at = x + dx, y + dy
            if (piece := piece_on(at)) is not None and at != vacated:
                if piece.kind in kinds and at not in found:
                    found.append(at)
                break
            if blocked and at in blocked:
                break
    return found
