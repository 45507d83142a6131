"""An ally buys a fallen commander a new King."""

from collections.abc import Iterable
from typing import Self

from ecs import Figure, Reader, Square, World
from plugins.siege.commanders import as_commander, called, in_the_fight, landlord, purse
from plugins.siege.components import Commander, Piece, side_to_move
from plugins.siege.rules.fog import Deed, Order, particulars
from plugins.siege.rules.shop import enlist, no_room, placements, price
from plugins.siege.squares import spelled
from plugins.siege.values import KING


class Rally(Order, frozen=True):
    form = "rally {seat} {at}"
    seat: int
    at: Square

    def giver(self, world: Reader) -> int | None:
        return landlord(world, self.at)

    def refusal(self, world: Reader) -> str | None:
        payer = as_commander(world, self.giver(world))
        return rally_refusal(payer, self.seat) or no_room(payer, self.at)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return [cls(seat, at) for seat in fallen(world) for at in placements(world)]


class Rallied(Deed, frozen=True):
    tone = "good"
    sound = "fanfare"
    story_weight = 8
    payer: int
    at: Square
    points: int

    def describe(self, world: Reader) -> str:
        return f"{self.describe_on_board(world).removesuffix('.')}, on {spelled(self.at)}."

    def describe_on_board(self, world: Reader) -> str:
        payer, saved = called(world, self.payer), world.names[self.commander or 0]
        return f"{payer} buys {saved} a new King for {self.points} points."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Points spent", "a King for an ally", self.points, self.payer),)


def fallen(world: Reader) -> list[int]:
    seats = range(len(world.each(Commander)))
    return sorted(set(seats).difference(in_the_fight(world))) if seats else []


def rally_refusal(payer: Reader, seat: int) -> str | None:
    """Why this commander cannot be given a King now, wherever it were to go."""
    points, held = price(payer, KING), purse(payer).points
    if side_to_move(payer) != "white":
        return "The shop is shut while the enemy moves."
    if seat not in fallen(payer):
        return "Only a commander who has lost every King is rallied."
    if points is None:
        return "The king is not for sale."
    return f"A King costs {points} points, and you have {held}." if held < points else None


def rally(world: World, command: Rally) -> None:
    seat, at = command.giver(world) or 0, command.at
    payer = as_commander(world, seat)
    points, king = price(payer, KING) or 0, Piece("white", KING, moved=True, commander=command.seat)
    enlist(world, at, king, payer, points)
    world.emit(Rallied(seat, at, points, **particulars(world, king, at)))
