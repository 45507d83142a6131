"""Buying pieces, and the limits that Kings set on the army."""

import math
from collections.abc import Iterable
from operator import itemgetter
from typing import Self

from ecs import Figure, Reader, Square, World, in_force, rule, unknown
from plugins.siege.board import MOST_PIECES, Board, add_piece
from plugins.siege.components import Piece, Tally, side_to_move
from plugins.siege.rules.fog import Deed, Order, unseen
from plugins.siege.rules.movement import obstacles
from plugins.siege.squares import around, counted, distance, spelled
from plugins.siege.values import KING, Values


class Buy(Order, frozen=True):
    form = "buy {kind} {at}"
    kind: str
    at: Square

    def refusal(self, world: Reader) -> str | None:
        if reason := shop_refusal(world, self.kind):
            return reason
        reach = world.values(Values).placement
        if all(distance(self.at, king) > reach for king in world.index(Board).kings):
            return f"A new piece goes within {reach} of a King."
        return None if _free(world, self.at) else f"{spelled(self.at)} is not free."

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        affordable = _costing(world, world.one(Tally).points)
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
    return None if for_each_king is None else for_each_king * len(world.index(Board).kings)


def count(world: Reader, kind: str) -> int:
    """How many of `kind` white has."""
    return world.index(Board).counts[kind]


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
    points, held = price(world, kind), world.one(Tally).points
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
    near = {at for king in world.index(Board).kings for at in around(king, reach)}
    return sorted(at for at in near if _free(world, at))


def _free(world: Reader, at: Square) -> bool:
    board = world.index(Board)
    return board.sees("white", at) and at not in board.pieces and at not in obstacles(world)


def buy(world: World, command: Buy) -> None:
    kind, at, tally = command.kind, command.at, world.one(Tally)
    points, piece = price(world, kind) or 0, Piece("white", kind, moved=True)
    add_piece(world, at, piece)
    tally.points -= points
    tally.purchased += 1
    tally.largest_army = max(tally.largest_army, len(world.index(Board).armies["white"]))
    world.emit(Bought(kind, at, points, side="white", hidden=unseen(world, piece, at)))
