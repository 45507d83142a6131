"""Buying pieces, and the limits that Kings set on the army."""

import math
from collections.abc import Iterable
from operator import itemgetter
from typing import Self

from ecs import Figure, Reader, Square, World, counted, in_force, rule, unknown
from plugins.siege.board import MOST_PIECES, Board, add_piece
from plugins.siege.commanders import (
    acting,
    army,
    as_commander,
    in_the_fight,
    kings,
    landlord,
    purse,
    signed,
)
from plugins.siege.components import Piece, Tally, allied, side_to_move
from plugins.siege.rules.fog import Deed, Order, particulars
from plugins.siege.rules.movement import obstacles
from plugins.siege.squares import around, distance, spelled
from plugins.siege.values import KING, Values


class Buy(Order, frozen=True):
    form = "buy {kind} {at}"
    kind: str
    at: Square

    def giver(self, world: Reader) -> int | None:
        return landlord(world, self.at)

    def refusal(self, world: Reader) -> str | None:
        buyer = as_commander(world, self.giver(world))
        return shop_refusal(buyer, self.kind) or no_room(buyer, self.at)

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        if world.seat is None and allied(world):
            return [c for seat in in_the_fight(world) for c in cls.legal(as_commander(world, seat))]
        affordable = _costing(world, purse(world).points)
        kinds = [kind for kind in affordable if shop_refusal(world, kind) is None]
        squares = placements(world) if kinds else ()
        return [cls(kind, at) for kind in kinds for at in squares]


class Bought(Deed, frozen=True):
    tone = "good"
    sound = "coin"
    kind: str
    at: Square
    points: int

    @property
    def story_weight(self) -> int:  # type: ignore[override]
        return {KING: 6, "queen": 4}.get(self.kind, 0)

    def describe(self, world: Reader) -> str:
        return f"A new {self.kind} takes the field on {spelled(self.at)}, for {self.points} points."

    def describe_on_board(self, world: Reader) -> str:
        return f"A new {self.kind} takes the field, for {counted(self.points, 'point')}."

    def figures(self) -> Iterable[Figure]:
        return Figure("Pieces bought", self.kind), Figure("Points spent", self.kind, self.points)


@rule
def price(world: Reader, kind: str) -> int | None:
    """None for a kind that is not sold."""
    return world.values(Values).pieces[kind].price


@rule
def limit(world: Reader, kind: str) -> int | None:
    """How many of `kind` the Kings now alive allow, or None for any number."""
    for_each_king = world.values(Values).pieces[kind].limit
    return None if for_each_king is None else for_each_king * len(kings(world))


def count(world: Reader, kind: str) -> int:
    """How many of `kind` white has, or in an ally's view that commander."""
    if acting(world) is None:
        return world.index(Board).counts[kind]
    return sum(piece.kind == kind for piece in army(world).values())


def for_sale(world: Reader) -> dict[str, int]:
    """Each kind in the shop and its price, cheapest first."""
    return _costing(world, math.inf)


def _costing(world: Reader, most: float) -> dict[str, int]:
    price_of, sold = in_force(world, price), []
    for kind in world.values(Values).pieces:
        if (points := price_of(world, kind)) is not None and points <= most:
            sold.append((kind, points))
    return dict(sorted(sold, key=itemgetter(1))) if sold else {}


def at_limit(world: Reader, kind: str) -> str | None:
    most = limit(world, kind)
    if most is not None and count(world, kind) >= most:
        return f"The {kind} limit is {most}; another King raises it."
    return None


def shop_refusal(world: Reader, kind: str) -> str | None:
    """Why `kind` cannot be bought now, wherever it were to go."""
    kinds = world.values(Values).pieces
    if kind not in kinds:
        return unknown("piece", kind, kinds)
    if side_to_move(world) != "white":
        return "The shop is shut while the enemy moves."
    points, held = price(world, kind), purse(world).points
    if points is None:
        return f"The {kind} is not for sale."
    if reason := at_limit(world, kind):
        return reason
    if held < points:
        return f"The {kind} costs {points} points, and you have {held}."
    if len(world.index(Board).armies["white"]) >= MOST_PIECES:
        return "The army can grow no larger."
    return None


def placements(world: Reader) -> list[Square]:
    """The squares on which a bought piece may go."""
    reach = world.values(Values).placement
    near = {at for king in kings(world) for at in around(king, reach)}
    if (seat := acting(world)) is not None:
        near = {at for at in near if landlord(world, at) == seat}
    return sorted(at for at in near if _free(world, at))


def no_room(world: Reader, at: Square) -> str | None:
    """Why a new piece cannot go on `at`."""
    reach = world.values(Values).placement
    if all(distance(at, king) > reach for king in kings(world)):
        return f"A new piece goes within {reach} of a King."
    return None if _free(world, at) else f"{spelled(at)} is not free."


def _free(world: Reader, at: Square) -> bool:
    board = world.index(Board)
    return board.sees("white", at) and at not in board.pieces and at not in obstacles(world)


def buy(world: World, command: Buy) -> None:
    kind, at, seat = command.kind, command.at, command.giver(world)
    buyer, piece = as_commander(world, seat), Piece("white", kind, True, commander=signed(seat))
    points = price(buyer, kind) or 0
    enlist(world, at, piece, buyer, points)
    world.emit(Bought(kind, at, points, **particulars(world, piece, at)))


def enlist(world: World, at: Square, piece: Piece, buyer: Reader, points: int) -> None:
    tally = world.one(Tally)
    add_piece(world, at, piece)
    purse(buyer).points -= points
    tally.purchased += 1
    tally.largest_army = max(tally.largest_army, len(world.index(Board).armies["white"]))
