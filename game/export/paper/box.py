"""What a game's box would hold, at its largest table."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass, field

from ecs import Dice, Match, Purse, Track
from ecs.core.boards import BoundedBoard
from ecs.turns.referee import Referee
from game.board import cells
from game.board.camera import Area, Camera, Framing
from game.board.scene import STROKE, Drawing, Item, Scene
from game.export.parcel import Parcel
from game.headless import Headless
from game.launch import MatchOptions, start_match
from game.mods.art import sprite_files
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.theme import Rgba, Theme

_MOST_MOVES, _MOST_GLANCES = 2000, 24
#: One game is a sample, so there are this many times what it needed.
_SPARE = 1.5
_FEWEST_OF_A_SUPPLY, _SMALL_BOARD = 20, 64
#: In squares. Anything smaller is a mark on a piece or on the board.
_SMALLEST_PIECE = 0.5
#: Pixels to a square when a view is asked for its board.
_DETAIL = 200


@dataclass
class Board:
    squares: BoundedBoard
    theme: Theme
    #: All that its view draws and that never moves, with the origin at the square (0, 0).
    drawing: Drawing
    #: How many there are of each sprite and tint that does move.
    pieces: Counter[tuple[str, Rgba]]


@dataclass
class Box:
    #: At its start.
    match: Match
    faces: Faces
    #: How many there are of each card, by deck.
    decks: dict[str, dict[str, int]]
    tokens: dict[str, int] = field(default_factory=dict)
    board: Board | None = None

    @property
    def tracks(self) -> list[Track]:
        return list(self.match.world.all(Track))

    @property
    def dice(self) -> Counter[int]:
        """How many of each number of sides."""
        return Counter(some.sides for some in self.match.world.all(Dice) for _ in some.faces)

    @property
    def empty(self) -> bool:
        ruleset = self.match.ruleset
        return not (self.decks or ruleset.tokens or self.tracks or ruleset.board(self.match.world))


def open_box(parcel: Parcel, *settings: str) -> Box:
    """Its tokens and its board are left to `count_parts`, which takes longer."""
    game, *mods = (mod.id for mod in parcel.catalog.with_needs(parcel.id))
    ruleset = parcel.catalog.build(game, mods)
    players, usual = max(ruleset.table.players), ruleset.table.bots[0]
    bots = [usual if usual in ruleset.bots else "random"] * players  # Search would take too long.
    options = MatchOptions(game, 1, settings=settings, players=players, bots=bots, mods=mods)
    match = start_match(parcel.catalog, options)
    folders = [(source.id, source.folder) for source in match.ruleset.sources if source.folder]
    faces = Faces(Gallery(sprite_files(folders)), match.world)
    return Box(match, faces, faces.decks())


def count_parts(box: Box, trial: Match) -> None:
    """Let bots play `trial`, to see what comes from an endless supply, and what moves."""
    squares, tokens = trial.ruleset.board(trial.world), trial.ruleset.tokens
    if not (squares or tokens):
        return
    at_first = most = _in_purses(trial)
    glances = [_glance(trial, squares)] if squares else []
    stride = 2
    for moves, _ in enumerate(itertools.islice(Referee(trial).bot_turns(), _MOST_MOVES), start=1):
        most = most | _in_purses(trial)
        if squares and (moves % stride == 0 or trial.world.progress.over):
            glances.append(_glance(trial, squares))
            stride *= 2 if len(glances) % (_MOST_GLANCES // 3) == 0 else 1
    for token in tokens:
        endless = most[token] > at_first[token] or not at_first[token]
        supply = max(_FEWEST_OF_A_SUPPLY, 5 * math.ceil(most[token] * _SPARE / 5))
        box.tokens[token] = supply if endless else at_first[token]
    if squares:
        box.board = _board(squares, glances)


def _in_purses(match: Match) -> Counter[str]:
    return sum((Counter(purse.tokens) for purse in match.world.all(Purse)), Counter())


class _BareScene(Scene):
    """Cards and tokens have pages of their own."""

    def card(self, *_: object, **__: object) -> None: ...

    def token(self, *_: object, **__: object) -> None: ...


def _glance(match: Match, squares: BoundedBoard) -> tuple[Theme, Drawing]:
    """What a watcher would see."""
    screen = Headless(match, seats=[]).screen
    (x, y), wide, high = cells.framing(squares)[:3]
    camera = Camera((1, 1))
    camera.viewport = camera.viewport._replace(width=_DETAIL, height=_DETAIL)
    camera.frame(Framing((0, 0), 1, 1))
    area = Area(*map(round, (x - wide, y - high, x + wide, y + high)))
    scene = _BareScene(camera, screen.theme, area)
    for layer in screen.layers:
        layer.board(scene)
    screen.close()
    return screen.theme, scene.drawing()


def _board(squares: BoundedBoard, glances: list[tuple[Theme, Drawing]]) -> Board:
    theme, first = glances[0]
    still = {item for item in first.items() if item.key is None}
    for _, drawing in glances:
        still.intersection_update(drawing.items())
    most: Counter[tuple[str, Rgba]] = Counter()
    for _, drawing in glances:
        most |= Counter(filter(None, (_piece(i) for i in drawing.items() if i not in still)))
    at_first = Counter(filter(None, (_piece(i) for i in first.items() if i not in still)))
    # Those that are added in play are enough to fill a small board between them.
    for piece in (added := most - at_first):
        needed = max(most[piece], min(_SMALL_BOARD, len(squares)) / len(added))
        most[piece] = math.ceil(needed * _SPARE)
    sprites, labels = (
        {z: [item for item in items if item in still] for z, items in group.items()}
        for group in (first.sprites, first.labels)
    )
    return Board(squares, theme, Drawing(first.polygons, sprites, labels), most)


def _piece(item: Item) -> tuple[str, Rgba] | None:
    solid = item.colour[3] == 255 and item.width >= _SMALLEST_PIECE and item.picture != STROKE
    return (item.picture, item.colour) if solid and isinstance(item.picture, str) else None
