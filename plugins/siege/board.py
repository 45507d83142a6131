"""The pieces by square, and what each side knows of them."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import final

from ecs import Challenge, Index, Position, Reader, Square, World, rule
from plugins.siege.components import SIDES, Piece, Side, allied, side_of
from plugins.siege.country import foggy
from plugins.siege.squares import around, around_only
from plugins.siege.values import KING, Values

#: For each side. Waves and purchases stop here, so that the game can always be saved.
MOST_PIECES = 25_000
_CHUNK = 16


@final
class Board(Index, follows=(Piece, Position)):
    """Read it freely; it hears of new and lost pieces, and of `move_piece` and `change_piece`.

    Under fog it keeps a smaller board for each side, of only what that side knows, and a seat's
    view is given that one. The order within its tables depends on history, so rules sort them.
    """

    def __init__(self, world: Reader, *, blank: bool = False) -> None:
        self.pieces: dict[Square, Piece] = {}
        self.armies: dict[Side, dict[Square, Piece]] = {side: {} for side in SIDES}
        self.kings: set[Square] = set()
        #: White's pieces, by kind.
        self.counts: Counter[str] = Counter()
        #: How many of a side's pieces see each square that any does. No entry means no fog.
        self.vision: dict[Side, dict[Square, int]] = {}
        self._entities: dict[Square, int] = {}
        self._chunks: dict[Square, dict[Square, Piece]] = {}
        self._known: dict[Side, Board] = {}
        self._kinds = world.values(Values).pieces
        if blank:
            return
        for side in SIDES if foggy(world) else ():
            known = self._known[side] = Board(world, blank=True)
            known.vision[side] = self.vision[side] = {}
        for entity, piece, position in world.pairs(Piece, Position):
            self._put(position.at, piece, entity)

    def spawned(self, world: Reader, entity: int) -> None:
        self._put(world.get(entity, Position).at, world.get(entity, Piece), entity)

    def despawning(self, world: Reader, entity: int) -> None:
        at = world.get(entity, Position).at
        if self._entities.get(at) == entity:
            self._lift(at)

    def seen_by(self, world: World, seat: int) -> "Board":
        return self._known.get(side_of(world, seat), self) if self._known else self

    def sees(self, side: Side, square: Square) -> bool:
        return side not in self.vision or square in self.vision[side]

    def knows(self, side: Side, square: Square, piece: Piece) -> bool:
        """Whether `side` would know of `piece` on `square`. Everyone knows where the Kings are."""
        return piece.side == side or piece.kind == KING or self.sees(side, square)

    def within(self, low: Square, high: Square) -> Iterator[tuple[Square, Piece]]:
        """The pieces from the south-west corner to the north-east one, both included."""
        (west, south), (east, north) = low, high
        columns = range(west // _CHUNK, east // _CHUNK + 1)
        rows = range(south // _CHUNK, north // _CHUNK + 1)
        few = len(columns) * len(rows) < len(self._chunks)
        for chunk in itertools.product(columns, rows) if few else self._chunks:
            for at, piece in self._chunks.get(chunk, {}).items():
                if west <= at[0] <= east and south <= at[1] <= north:
                    yield at, piece

    def _put(self, at: Square, piece: Piece, entity: int, start: Square | None = None) -> None:
        self._entities[at] = entity
        self._list(at, piece)
        for side, known in self._known.items():
            if self.knows(side, at, piece):
                known._list(at, piece)
        if self.vision:
            self._open_eyes(at, piece, start)

    def _lift(self, at: Square, to: Square | None = None) -> int:
        piece = self.pieces[at]
        for board in (self, *self._known.values()):
            if at in board.pieces:
                board._unlist(at)
        if self.vision:
            self._close_eyes(at, piece, to)
        return self._entities.pop(at)

    def _open_eyes(self, at: Square, piece: Piece, start: Square | None) -> None:
        watchers, known = self.vision[piece.side], self._known[piece.side]
        for square in around_only(at, self._kinds[piece.kind].sight, start):
            count = watchers[square] = watchers.get(square, 0) + 1
            if count == 1 and square in self.pieces and square not in known.pieces:
                known._list(square, self.pieces[square])

    def _close_eyes(self, at: Square, piece: Piece, to: Square | None) -> None:
        watchers, known = self.vision[piece.side], self._known[piece.side]
        for square in around_only(at, self._kinds[piece.kind].sight, to):
            if count := watchers[square] - 1:
                watchers[square] = count
                continue
            del watchers[square]
            if (other := known.pieces.get(square)) and not self.knows(piece.side, square, other):
                known._unlist(square)

    def _list(self, at: Square, piece: Piece) -> None:
        self.pieces[at] = self.armies[piece.side][at] = piece
        self._chunks.setdefault((at[0] // _CHUNK, at[1] // _CHUNK), {})[at] = piece
        if piece.side == "white":
            self.counts[piece.kind] += 1
            if piece.kind == KING:
                self.kings.add(at)

    def _unlist(self, at: Square) -> None:
        piece, chunk = self.pieces.pop(at), (at[0] // _CHUNK, at[1] // _CHUNK)
        del self.armies[piece.side][at], self._chunks[chunk][at]
        if not self._chunks[chunk]:
            del self._chunks[chunk]
        if piece.side == "white":
            self.counts[piece.kind] -= 1
            self.kings.discard(at)


@rule
def free_scouting(world: Reader) -> bool:
    """Whether undo may take back a command that uncovered a square under the fog."""
    return not (allied(world) or world.each(Challenge))


def _scout(world: World, side: Side, kind: str, at: Square) -> None:
    """A piece is about to look round from `at`."""
    if side == "white" and not free_scouting(world):
        seen, sight = world.index(Board).vision[side], world.values(Values).pieces[kind].sight
        if not all(square in seen for square in around(at, sight)):
            world.seal()


def add_piece(world: World, at: Square, piece: Piece) -> None:
    """Put a new piece on an empty square."""
    if world.index(Board).vision:
        _scout(world, piece.side, piece.kind, at)
    world.spawn(piece, Position(at))


def move_piece(world: World, start: Square, to: Square) -> None:
    """Carry a piece to an empty square."""
    board = world.index(Board)
    if board.vision:
        _scout(world, board.pieces[start].side, board.pieces[start].kind, to)
    # Each end is told of the other, so that vision changes only where the two differ.
    board._put(to, board.pieces[start], board._entities[start], start)
    world.get(board._lift(start, to), Position).at = to


def change_piece(world: World, at: Square, kind: str) -> None:
    """Turn a piece into another kind, keeping its entity."""
    board = world.index(Board)
    if board.vision:
        _scout(world, board.pieces[at].side, kind, at)
    piece, entity = board.pieces[at], board._lift(at)
    piece.kind = kind
    board._put(at, piece, entity)


def remove_piece(world: World, at: Square) -> Piece:
    board = world.index(Board)
    piece = board.pieces[at]
    world.despawn(board._entities[at])
    return piece
